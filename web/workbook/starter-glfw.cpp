#include <GL/glew.h>
#include <GLFW/glfw3.h>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

float turn = 30;     // @joint turn -180..180
float shoulder = 50; // @joint shoulder 0..120
float elbow = -80;   // @joint elbow -150..0

const char *VERTEX = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform mat4 projection, view, model;
out vec3 facing;
void main() {
  facing = mat3(transpose(inverse(model))) * normal;
  gl_Position = projection * view * model * vec4(position, 1.0);
})";

const char *FRAGMENT = R"(#version 330 core
uniform vec3 paint;
in vec3 facing;
out vec4 colour;
void main() {
  float light = max(dot(normalize(facing), normalize(vec3(1, 3, 2))), 0.0);
  colour = vec4(paint * (0.4 + 0.6 * light), 1.0);
})";

GLuint program;

void send(const char *name, const glm::mat4 &matrix) {
  glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, glm::value_ptr(matrix));
}

// A box that lies along x from the origin of `axes`.
void box(const glm::mat4 &axes, glm::vec3 size, glm::vec3 paint) {
  glm::mat4 model = glm::translate(axes, glm::vec3(size.x / 2, 0, 0));
  model = glm::scale(model, size);
  send("model", model);
  glUniform3fv(glGetUniformLocation(program, "paint"), 1, glm::value_ptr(paint));
  glDrawArrays(GL_TRIANGLES, 0, 36);
}

void drawArm() {
  glm::mat4 base = glm::rotate(glm::mat4(1), glm::radians(turn), glm::vec3(0, 1, 0));
  box(base, {1.2, 0.4, 1.2}, {0.6, 0.64, 0.7}); // @part base

  glm::mat4 upper = glm::translate(base, glm::vec3(0.6, 0.2, 0));
  upper = glm::rotate(upper, glm::radians(shoulder), glm::vec3(0, 0, 1));
  box(upper, {2, 0.3, 0.4}, {0.5, 0.71, 0.9}); // @part upper arm

  glm::mat4 lower = glm::translate(upper, glm::vec3(2, 0, 0));
  lower = glm::rotate(lower, glm::radians(elbow), glm::vec3(0, 0, 1));
  box(lower, {1.5, 0.25, 0.3}, {0.84, 0.57, 0.83}); // @part forearm
}

// Each corner of each triangle has a position and then a normal.
void uploadCube() {
  std::vector<glm::vec3> data;
  for (int face = 0; face < 6; face++) {
    glm::vec3 out(0), across(0);
    out[face % 3] = face < 3 ? 1 : -1;
    across[(face + 1) % 3] = 1;
    glm::vec3 up = glm::cross(out, across);
    for (glm::vec3 corner : {-across - up, across - up, across + up, -across - up, across + up, up - across}) {
      data.push_back(0.5f * (out + corner));
      data.push_back(out);
    }
  }
  GLuint array, buffer;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, data.size() * sizeof(glm::vec3), data.data(), GL_STATIC_DRAW);
  for (int at = 0; at < 2; at++) {
    glVertexAttribPointer(at, 3, GL_FLOAT, GL_FALSE, 2 * sizeof(glm::vec3), (void *) (at * sizeof(glm::vec3)));
    glEnableVertexAttribArray(at);
  }
}

void attach(GLenum type, const char *text) {
  GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

int main() {
  glfwInit();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow *window = glfwCreateWindow(640, 480, "Arm", nullptr, nullptr);
  glfwMakeContextCurrent(window);
  glewInit();

  program = glCreateProgram();
  attach(GL_VERTEX_SHADER, VERTEX);
  attach(GL_FRAGMENT_SHADER, FRAGMENT);
  glLinkProgram(program);
  glUseProgram(program);
  uploadCube();
  send("projection", glm::perspective(glm::radians(40.0f), 640.0f / 480, 0.5f, 50.0f));
  send("view", glm::lookAt(glm::vec3(2, 3, 7), glm::vec3(1, 0.8, 0), glm::vec3(0, 1, 0)));
  glEnable(GL_DEPTH_TEST);
  glClearColor(0.1, 0.11, 0.14, 1);

  while (!glfwWindowShouldClose(window)) {
    if (glfwGetKey(window, GLFW_KEY_LEFT) == GLFW_PRESS) turn += 2;
    if (glfwGetKey(window, GLFW_KEY_RIGHT) == GLFW_PRESS) turn -= 2;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    drawArm();
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
  glfwTerminate();
}
