// The algorithms that call back, or copy elements. An iterator is a pointer.
namespace std {
#define OVER(result, name) template <class T, class F> result name(T *at, T *end, F f)
#define EACH for (; at != end; at++)
OVER(void, for_each) { EACH f(*at); }
OVER(T *, find_if) { EACH if (f(*at)) break; return at; }
OVER(long, count_if) { long n = 0; EACH if (f(*at)) n++; return n; }
OVER(long, count) { long n = 0; EACH if (*at == f) n++; return n; }
OVER(bool, any_of) { EACH if (f(*at)) return true; return false; }
OVER(bool, none_of) { EACH if (f(*at)) return false; return true; }
OVER(bool, all_of) { EACH if (!f(*at)) return false; return true; }
OVER(T *, remove_if) { T *to = at; EACH if (!f(*at)) *to++ = *at; return to; }
OVER(T *, remove) { T *to = at; EACH if (!(*at == f)) *to++ = *at; return to; }
OVER(void, iota) { EACH *at = f++; }
OVER(void, shuffle) { EACH swap(*at, at[rand() % (end - at)]); }
template <class T> void random_shuffle(T *at, T *end) { shuffle(at, end, 0); }
template <class T> long distance(T *at, T *end) { return end - at; }
float *copy(float *, float *, float *) __native $cCopyNumbers;
template <class T, class U> U *copy(T *at, T *end, U *to) { EACH *to++ = *at; return to; }
template <class T, class U, class F> U *transform(T *at, T *end, U *to, F f) { EACH *to++ = f(*at); return to; }
}
