// Reading from texts, raw strings, tuples and the other C++ that loaders of shaders and models use.
#include <cstddef>
#include <cstdio>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

struct Part : std::enable_shared_from_this<Part> {
  char mark;
  [[nodiscard]] std::shared_ptr<Part> self() { return shared_from_this(); }
  virtual int sides() { return 0; }
};
struct Square : Part { int sides() override { return 4; } };
struct Vertex { char mark; double weight; float place[3]; short bone; };

struct Outer {
  int size() { Inner *inner = new Inner(); return inner->size; }
  struct Inner { int size = 7; };
};

struct Metres { explicit Metres(float) {} };
const char *kind(Metres) { return "metres"; }
const char *kind(std::string) { return "text"; }
const char *kind(long) { return "number"; }

int main() {
  std::cout << R"(a "b" \n
#c)" << R"end(x)"y)end" << "\n";

  std::istringstream in("v 1.5e1 -2 .25\nf 3/4//5 name\n\nlast");
  std::string word, line;
  float x, y, z;
  int a, b, c;
  char slash, name[8];
  in >> word >> x >> y >> z >> word >> a >> slash >> b >> slash >> slash >> c >> name;
  std::cout << x << " " << y << " " << z << " " << a << b << c << slash << name << " " << in.tellg() << "\n";
  while (std::getline(in, line)) std::cout << "[" << line << "]" << in.eof();
  in.clear();
  in.seekg(2);
  in.ignore(100, 'e');
  std::cout << (char) in.get() << (char) in.peek() << bool(in >> word >> a) << bool(in >> a) << bool(in >> a) << "\n";

  std::istringstream whole("one\ntwo");
  std::stringstream copy;
  copy << whole.rdbuf();
  std::string room(5, '-');
  copy.read(&room[0], 3);
  std::cout << copy.str() << room << room.find_first_not_of("no") << "\n";

  char rest[16];
  int count = sscanf("12 ab,c 0x1f 2.5 skip z", "%d %15[^,],%*c %x %f %*s %c", &a, rest, &b, &x, &slash);
  printf("%d %d %s %d %g %c %d\n", count, a, rest, b, x, slash, sscanf("7/", "%d/%d", &c, &c));

  std::map<std::tuple<int, int, int>, int> seen;
  seen[std::make_tuple(1, 2, 3)] = 4;
  seen[std::make_tuple(1, 2, 0)] = 5;
  for (auto &entry : seen) std::cout << std::get<2>(entry.first) << entry.second;
  std::cout << seen.erase(std::make_tuple(1, 2, 3));
  std::cout << seen.erase(std::make_tuple(9, 9, 9)) << seen.size() << "\n";

  std::vector<float> numbers = {1, 5};
  numbers.insert(numbers.begin() + 1, {2, 3, 4});
  for (float number : numbers) std::cout << number;
  std::shared_ptr<Part> part = std::make_shared<Square>();
  std::cout << std::dynamic_pointer_cast<Square>(part->self())->sides() << Outer().size() << kind(1.5f) << "\n";
  std::cout << offsetof(Vertex, weight) << " " << offsetof(Vertex, bone) << " " << sizeof(Vertex) << "\n";
}
