#include <cstdio>
#include <functional>
#include <memory>
#include <vector>

struct Loud {
  int id;
  Loud(int id) : id(id) { printf("+%d ", id); }
  Loud(const Loud &other) : id(other.id + 100) { printf("copy%d ", id); }
  Loud &operator=(const Loud &other) { id = other.id + 1000; return *this; }
  ~Loud() { printf("-%d ", id); }
  int twice() const { return 2 * id; }
};
struct Counted {
  int copies = 0;
  Counted() {}
  Counted(const Counted &other) : copies(other.copies + 1) {}
};
struct Plain { int n; Plain(int n) : n(n) {} Plain(const Plain &) = default; Plain &operator=(const Plain &) = default; };
struct Arm { Loud hand{1}; Counted fingers[2]; Plain plain{7}; };
struct Handle {
  int id = 5;
  Handle() {}
  Handle(Handle &&other) : id(other.id) { other.id = 0; }
  Handle(const Handle &other) : id(other.id) {}
  Handle &operator=(Handle &&other) { id = other.id; other.id = 0; return *this; }
  Handle &operator=(const Handle &) = default;
};
struct Grip { Handle handle; };
struct Child : Counted { int own = 3; };

int look(const Loud &loud) { return loud.id; }
int take(Loud loud) { return loud.id; }

void temporaries() {
  Loud{2};
  printf("%d ", look(Loud(3)));
  int sum = Loud(4).twice() + 1;
  if (look(5) == 5) printf("then%d ", sum);
  Loud kept(6);
  take(kept);
  kept = Loud(7);
}

void owners() {
  { auto one = std::make_unique<Loud>(8); printf("%d ", one->id); }
  std::shared_ptr<Loud> two(new Loud(9));
  printf("%d ", (*two).id);
}

void members() {
  Arm first;
  Arm second = first;
  printf("%d %d %d ", second.hand.id, second.fingers[1].copies, second.plain.n);
  second = first;
  Grip grip;
  Grip other = grip;
  other = grip;
  printf("%d %d ", grip.handle.id, other.handle.id);
  Child child;
  Child twin = child;
  printf("%d %d %d ", second.hand.id, twin.copies, twin.own);
}

void captures() {
  static int shared = 0;
  std::vector<std::function<int()>> legs;
  int angle = 0, live = 0;
  int &alias = angle;
  std::vector<int> sizes = {1};
  for (int i = 0; i < 3; i++, angle += 30) legs.push_back([=, &live]() { return angle + i + live + shared; });
  legs.push_back([&, alias, sizes]() { return alias + angle + sizes[0]; });
  legs.push_back([count = angle * 2]() mutable { return ++count; });
  angle = 5, live = 1000, shared = 10000, sizes[0] = 7;
  for (auto &leg : legs) printf("%d ", leg());
  printf("%d ", legs.back()());
}

int main() {
  temporaries(); puts("");
  owners(); puts("");
  members(); puts("");
  captures(); puts("");
}
