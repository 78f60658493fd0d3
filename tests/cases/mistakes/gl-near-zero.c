#include <GL/freeglut.h>

void display(void) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity(); glTranslatef(0, 0, -6); glColor3f(1, 0, 0); glutSolidCube(2);
  glutSwapBuffers();
}
int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
  glutInitWindowSize(200, 200);
  glutCreateWindow("test");
  glMatrixMode(GL_PROJECTION); gluPerspective(50, 1, 0, 50); glMatrixMode(GL_MODELVIEW); glEnable(GL_DEPTH_TEST); // expect: depth-test
  glutDisplayFunc(display);
  glutMainLoop();
  return 0;
}
