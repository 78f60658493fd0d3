// Included ahead of a GLUT program. It prints the modelview matrix at each draw of the first frame,
// writes that frame's pixels to frame.rgba, and ends the program.

#include <GL/freeglut.h>
#include <stdio.h>
#include <stdlib.h>

static void (*watched_display)(void);

// A draw that goes into a display list has no matrix yet, so only its line is printed.
static void watch(const char *call, int line) {
  GLdouble matrix[16];
  GLint list;
  glGetIntegerv(GL_LIST_INDEX, &list);
  glGetDoublev(GL_MODELVIEW_MATRIX, matrix);
  printf("@ {\"call\": \"%s\", \"line\": %d", call, line);
  for (int at = 0; at < 16 && !list; at++) printf("%s%.9g", at ? ", " : ", \"matrix\": [", matrix[at]);
  printf(list ? "}\n" : "]}\n");
}

static void watch_frame(void) {
  int width = glutGet(GLUT_WINDOW_WIDTH), height = glutGet(GLUT_WINDOW_HEIGHT);
  void *pixels = malloc(4 * width * height);
  FILE *file = fopen("frame.rgba", "wb");
  watched_display();
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  fwrite(pixels, 4, width * height, file);
  printf("@ {\"width\": %d, \"height\": %d}\n", width, height);
  exit(0);
}

#define glutDisplayFunc(display) (watched_display = display, glutDisplayFunc(watch_frame))
#define glutSwapBuffers() glFinish()
#define glutGet(what) ((what) == GLUT_ELAPSED_TIME ? 0 : glutGet(what))

#define WATCHED(call, ...) ((call)(__VA_ARGS__), watch(#call, __LINE__))
#define glEnd(...) WATCHED(glEnd, __VA_ARGS__)
#define glDrawArrays(...) WATCHED(glDrawArrays, __VA_ARGS__)
#define glRectf(...) WATCHED(glRectf, __VA_ARGS__)
#define gluSphere(...) WATCHED(gluSphere, __VA_ARGS__)
#define gluCylinder(...) WATCHED(gluCylinder, __VA_ARGS__)
#define gluDisk(...) WATCHED(gluDisk, __VA_ARGS__)
#define gluPartialDisk(...) WATCHED(gluPartialDisk, __VA_ARGS__)
#define glutSolidCube(...) WATCHED(glutSolidCube, __VA_ARGS__)
#define glutSolidSphere(...) WATCHED(glutSolidSphere, __VA_ARGS__)
#define glutSolidCone(...) WATCHED(glutSolidCone, __VA_ARGS__)
#define glutSolidCylinder(...) WATCHED(glutSolidCylinder, __VA_ARGS__)
#define glutSolidTorus(...) WATCHED(glutSolidTorus, __VA_ARGS__)
#define glutSolidTeapot(...) WATCHED(glutSolidTeapot, __VA_ARGS__)
#define glutSolidTetrahedron(...) WATCHED(glutSolidTetrahedron, __VA_ARGS__)
#define glutSolidOctahedron(...) WATCHED(glutSolidOctahedron, __VA_ARGS__)
#define glutSolidDodecahedron(...) WATCHED(glutSolidDodecahedron, __VA_ARGS__)
#define glutSolidIcosahedron(...) WATCHED(glutSolidIcosahedron, __VA_ARGS__)
#define glutSolidRhombicDodecahedron(...) WATCHED(glutSolidRhombicDodecahedron, __VA_ARGS__)
#define glutWireCube(...) WATCHED(glutWireCube, __VA_ARGS__)
#define glutWireSphere(...) WATCHED(glutWireSphere, __VA_ARGS__)
#define glutWireCone(...) WATCHED(glutWireCone, __VA_ARGS__)
#define glutWireCylinder(...) WATCHED(glutWireCylinder, __VA_ARGS__)
#define glutWireTorus(...) WATCHED(glutWireTorus, __VA_ARGS__)
#define glutWireTeapot(...) WATCHED(glutWireTeapot, __VA_ARGS__)
#define glutWireTetrahedron(...) WATCHED(glutWireTetrahedron, __VA_ARGS__)
#define glutWireOctahedron(...) WATCHED(glutWireOctahedron, __VA_ARGS__)
#define glutWireDodecahedron(...) WATCHED(glutWireDodecahedron, __VA_ARGS__)
#define glutWireIcosahedron(...) WATCHED(glutWireIcosahedron, __VA_ARGS__)
#define glutWireRhombicDodecahedron(...) WATCHED(glutWireRhombicDodecahedron, __VA_ARGS__)
