#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { REST, WALK, RUN, JUMP } Gait;
struct Flags { unsigned phase : 2; int lean : 3; unsigned red : 8; Gait gait : 2; unsigned wide : 31; };

int main(void) {
  uint64_t hash = 14695981039346656037ULL;
  for (const char *at = "elbow"; *at; at++) hash = (hash ^ *at) * 1099511628211ULL;
  printf("%lu %lx %lu %lu %.6e\n", hash, hash, hash >> 40, hash % 1000, (double) hash);
  long long seed = 42;
  for (int i = 0; i < 3; i++) {
    seed = (long long) ((unsigned long long) seed * 6364136223846793005ULL + 1442695040888963407ULL);
    printf("%lld %d %lld %lld %lld %d\n", seed, (int) seed, seed / 7, seed >> 33, llabs(seed), seed < 0);
  }
  size_t none = 0;
  printf("%zu %zu %.1f %d\n", none - 1, (none - 1) / 2, (double) (none - 1), none - 1 > 5);
  printf("%lld %lld %lld %lld\n", LLONG_MAX, (1LL << 62) + 1, ~(1LL << 60), (long long) 1e18 + 1);

  struct Flags flags = {7, 3, 300, JUMP, 5};
  printf("%d %d %d %d %zu\n", flags.phase, flags.lean, flags.red, flags.gait, sizeof flags);
  flags.phase++;
  flags.lean += 2;
  flags.wide -= 6;
  printf("%d %d %d %d %d\n", flags.phase, flags.lean, flags.wide, flags.phase - 1 < 0, flags.red = 257);
}
