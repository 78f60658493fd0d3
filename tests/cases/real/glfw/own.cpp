// A matrix type of the program's own, kept by rows, in a window of GLUT's.
#include "common.h"
#include <GL/freeglut.h>
#include <cmath>

struct Table { float cell[16]; };

Table unit() { return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}; }
Table shift(float x, float y, float z) { Table t = unit(); t.cell[3] = x; t.cell[7] = y; t.cell[11] = z; return t; }
Table swing(float degrees) {
  Table t = unit();
  t.cell[0] = t.cell[5] = cos(degrees * M_PI / 180);
  t.cell[1] = -(t.cell[4] = sin(degrees * M_PI / 180));
  return t;
}
Table operator*(const Table &a, const Table &b) {
  Table t = {};
  for (int at = 0; at < 16; at++) for (int k = 0; k < 4; k++) t.cell[at] += a.cell[at / 4 * 4 + k] * b.cell[4 * k + at % 4];
  return t;
}

GLuint program;
int count;
float hip = 20, knee = 0;

void send(const char *name, Table t) { glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_TRUE, t.cell); }

void display() {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  Table axes = shift(-0.9f, -0.4f, 0) * swing(hip);
  send("model", axes);
  glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, nullptr);
  axes = axes * shift(0.9f, 0, 0) * swing(knee);
  send("model", axes);
  glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, nullptr);
  glutSwapBuffers();
}

int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  glutInitWindowSize(300, 300);
  glutCreateWindow("Leg");
  glewInit();
  program = makeProgram();
  count = uploadWedge();
  send("projection", unit());
  send("view", unit());
  glutDisplayFunc(display);
  glutMainLoop();
}
