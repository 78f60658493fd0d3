// Included ahead of a program for GLFW, or for GLUT with shaders. In frame FRAME it prints each draw's matrix from
// vertices to clip space, writes the pixels to frame.rgba, and ends the program.

#include <GL/glew.h>
#include <GL/freeglut.h>
#include <GLFW/glfw3.h>
#include <glm/glm.hpp>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

static int watched_frames;

static void watch(const char *call) {
  glm::mat4 product(1), factor;
  GLint program;
  glGetIntegerv(GL_CURRENT_PROGRAM, &program);
  if (program) {
    for (const char *name : {"projection", "view", "model"}) {
      glGetUniformfv(program, glGetUniformLocation(program, name), &factor[0][0]);
      product *= factor;
    }
  } else {
    for (GLenum name : {GL_PROJECTION_MATRIX, GL_MODELVIEW_MATRIX}) {
      glGetFloatv(name, &factor[0][0]);
      product *= factor;
    }
  }
  if (watched_frames != FRAME) return;
  printf("@ {\"call\": \"%s\"", call);
  for (int at = 0; at < 16; at++) printf("%s%.9g", at ? ", " : ", \"matrix\": [", product[at / 4][at % 4]);
  printf("]}\n");
}

static void watch_swap() {
  if (watched_frames++ < FRAME) return;
  GLint box[4];
  glGetIntegerv(GL_VIEWPORT, box);
  void *pixels = malloc(4 * box[2] * box[3]);
  glReadPixels(0, 0, box[2], box[3], GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  fwrite(pixels, 4, box[2] * box[3], fopen("frame.rgba", "wb"));
  printf("@ {\"width\": %d, \"height\": %d}\n", box[2], box[3]);
  exit(0);
}

#define glfwSwapBuffers(window) watch_swap()
#define glutSwapBuffers() watch_swap()
#define glfwGetTime() (watched_frames / 60.0)
#define glDrawArrays(...) (glDrawArrays(__VA_ARGS__), watch("drawArrays"))
#define glDrawElements(...) (glDrawElements(__VA_ARGS__), watch("drawElements"))
#define glRectf(...) (glRectf(__VA_ARGS__), watch("glRectf"))
