#include <GL/freeglut.h>
#include <stdio.h>

void display(void) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity(); glTranslatef(0, 0, -6); glColor3f(1, 0, 0); glutSolidCube(1); glTranslatef(0, 0, -4); glColor3f(0, 0, 1); glutSolidCube(4); printf("depth bits %d\n", glutGet(GLUT_WINDOW_DEPTH_SIZE));
  glutSwapBuffers();
}
int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | 0); // expect: depth-test
  glutInitWindowSize(200, 200);
  glutCreateWindow("test");
  glMatrixMode(GL_PROJECTION); gluPerspective(50, 1, 1, 50); glMatrixMode(GL_MODELVIEW); glEnable(GL_DEPTH_TEST);
  glutDisplayFunc(display);
  glutMainLoop();
  return 0;
}
