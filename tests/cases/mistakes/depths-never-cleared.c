#include <GL/glut.h>
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT); // expect: depth-test
  glutSolidCube(0.5);
  glutSwapBuffers();
}
int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
  glutCreateWindow("x");
  glEnable(GL_DEPTH_TEST);
  glutDisplayFunc(display);
  glutMainLoop();
}
