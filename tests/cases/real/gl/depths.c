#include <GL/freeglut.h>

void display(void) {
  glEnable(GL_DEPTH_TEST);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  // In one plane the first stays under GL_LESS, and the last under GL_LEQUAL.
  glColor3f(1, 0, 0); glRectf(-4, 2, -2, 4);
  glColor3f(0, 1, 0); glRectf(-3, 2, -1, 3);
  glDepthFunc(GL_LEQUAL);
  glColor3f(1, 0, 0); glRectf(0, 2, 2, 4);
  glColor3f(0, 1, 0); glRectf(1, 2, 3, 3);
  glDepthFunc(GL_LESS);

  glColor3f(0, 0, 1); glutSolidCube(3);
  glClear(GL_DEPTH_BUFFER_BIT);
  glColor3f(1, 0, 0); glutSolidCube(2);
  glColor3f(0, 1, 0); glutSolidCube(1);

  // The far plane cuts with the test off too.
  glDisable(GL_DEPTH_TEST);
  glTranslatef(0, -3, -4);
  glRotatef(45, 0, 1, 0);
  glColor3f(1, 1, 0); glRectf(-3, -0.5, 3, 0.5);
  glutSwapBuffers();
}

int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
  glutInitWindowSize(240, 240);
  glutCreateWindow("test");
  glMatrixMode(GL_PROJECTION);
  glOrtho(-4, 4, -4, 4, -4, 4);
  glMatrixMode(GL_MODELVIEW);
  glutDisplayFunc(display);
  glutMainLoop();
  return 0;
}
