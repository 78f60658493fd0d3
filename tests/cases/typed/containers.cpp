#include <algorithm>
#include <array>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <vector>

struct Node {
    std::string name;
    int angle;
    std::vector<Node> children;
};

int count(const Node &node) {
    int total = 1;
    for (const auto &child : node.children) total += count(child);
    return total;
}

int main() {
    Node root = { "body", 0, { { "arm", 10, {} }, { "leg", 20 } } }, copy = root;
    copy.children[0].children.push_back(root);
    std::cout << count(root) << " " << count(copy) << " " << copy.children.back().name << "\n";

    std::vector<int> angles{ 30, 10, 20 };
    for (int &angle : angles) angle += 1;
    std::sort(angles.begin(), angles.end(), [](int a, int b) { return a > b; });
    angles.erase(angles.begin());
    angles.insert(angles.end(), 5);
    std::swap(angles[0], angles.back());
    for (std::vector<int>::iterator it = angles.begin(); it != angles.end(); ++it) std::cout << *it << ' ';
    std::vector<std::vector<float>> grid(2, std::vector<float>(3, 0.5f));
    grid[0][1] = std::max(1.25f, grid[1][2]);
    std::cout << grid[0][1] << grid[1][1] << grid.size() << std::endl;

    std::stack<std::array<float, 2>> stack;
    std::array<float, 2> top = { 1, 2 };
    stack.push(top);
    top[0] = 9;
    stack.push(top);
    stack.pop();
    std::map<std::string, int> joints = { { "wrist", 3 } };
    joints["elbow"] += 2;
    for (auto &joint : joints) std::cout << joint.first << "=" << joint.second << " ";
    std::pair<int, char> pair = std::make_pair(1, 'x');
    std::cout << stack.top()[0] << joints.count("knee") << pair.second << std::endl;

    std::string text = "arm";
    text += "s";
    text[0] = 'A';
    text.append(std::to_string(2));
    std::ostringstream out;
    out << std::fixed << std::setprecision(2) << 3.14159 << std::setw(4) << 7;
    std::cout << text << text.substr(1, 2) << text.size() << (text == "Arms2") << out.str() << std::endl;
    auto owned = std::make_unique<Node>();
    owned->angle = 4;
    try {
        angles.at(owned->angle) = 1;
    } catch (const std::out_of_range &) {
        std::cout << "out of range" << std::endl;
    }

    int raw[] = { 5, 6, 7 };
    std::initializer_list<int> more = { 8, 9 };
    std::vector<int> few(9, 1), many(70000, 2);
    few.assign(raw + 1, raw + 3);
    few.insert(few.begin() + 1, more);
    few.insert(few.end(), many.begin(), many.end());
    many.swap(few);
    std::cout << many[0] << many[1] << many[3] << many[4] << " " << many.size() << " " << few.size() << std::endl;
}
