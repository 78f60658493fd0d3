// A tree of nodes with quaternions, in a class whose loop lies in an overriding method.
#include "common.h"
#include <GLFW/glfw3.h>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <memory>
#include <stack>

struct Node {
  glm::vec3 offset{1, 0, 0};
  float bend = 0.5f;
  std::vector<std::shared_ptr<Node>> children;
};

struct Application {
  virtual ~Application() = default;
  virtual int run() = 0;
};

class Viewer : public Application {
  GLFWwindow *window;
  GLuint program;
  int count;
  std::stack<glm::mat4> stack;

  void send(const std::string &name, const glm::mat4 &m) {
    glUniformMatrix4fv(glGetUniformLocation(program, name.c_str()), 1, GL_FALSE, &m[0][0]);
  }

  void draw(const Node &node, float sway) {
    stack.push(stack.top());
    stack.top() *= glm::translate(glm::mat4(1), node.offset);
    stack.top() = stack.top() * glm::mat4_cast(glm::angleAxis(node.bend, glm::vec3(0, 0, 1)) * glm::quat(glm::vec3(sway, 0, 0)));
    send("model", glm::scale(stack.top(), glm::vec3(1, 0.8f, 1.5f)));
    glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, 0);
    for (const auto &child : node.children) draw(*child, sway);
    stack.pop();
  }

  void frame(const Node &root) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw(root, 3 * glfwGetTime());
    glfwSwapBuffers(window);
  }

public:
  Viewer() {
    glfwInit();
    window = glfwCreateWindow(400, 300, "Tree", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    glewInit();
    program = makeProgram();
    count = uploadWedge();
    stack.push(glm::mat4(1));
  }
  ~Viewer() override { glfwTerminate(); }

  int run() override {
    Node root;
    root.offset = glm::vec3(-1.5f, -0.8f, 0);
    for (float bend : {0.7f, -0.9f}) {
      auto limb = std::make_shared<Node>();
      limb->bend = bend;
      limb->children.push_back(std::make_shared<Node>());
      root.children.push_back(limb);
    }
    send("projection", glm::perspective(0.8f, 4.0f / 3, 1.0f, 20.0f));
    send("view", glm::inverse(glm::translate(glm::mat4(1), glm::vec3(0, 0.2f, 5))));
    do {
      frame(root);
      glfwPollEvents();
    } while (!glfwWindowShouldClose(window));
    return 0;
  }
};

int main() {
  std::unique_ptr<Application> application(new Viewer);
  return application->run();
}
