// GLFW with the fixed pipeline.
#include <GLFW/glfw3.h>

static void bar(float red) {
  glColor3f(red, 0.6f, 0.3f);
  glRectf(0, -0.1f, 0.6f, 0.1f);
}

int main() {
  if (!glfwInit()) return 1;
  GLFWwindow *window = glfwCreateWindow(300, 300, "Bars", NULL, NULL);
  glfwMakeContextCurrent(window);
  float elbow = 40;
  int width, height;
  for (int frame = 0; !glfwWindowShouldClose(window); frame++) {
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    glPushMatrix();
    glRotatef(100 * glfwGetTime() + frame, 0, 0, 1);
    bar(1);
    glTranslatef(0.6f, 0, 0);
    glRotatef(elbow, 0, 0, 1);
    bar(0.2f);
    glPopMatrix();
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
}
