#include <GL/freeglut.h>
float yaw = 20;
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(0, 8, 0, 0, 0, 0, 0, 1, 0); // expect: bad-camera
  glutWireCube(2);
  glRotatef(yaw, 0, 1, 0);
  glTranslatef(2, 0, 0);
  glutWireCube(1);
  glutSwapBuffers();
}
int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
  glutInitWindowSize(200, 200);
  glutCreateWindow("test");
  glMatrixMode(GL_PROJECTION); gluPerspective(50, 1, 1, 50); glMatrixMode(GL_MODELVIEW);
  glutDisplayFunc(display);
  glutMainLoop();
  return 0;
}
