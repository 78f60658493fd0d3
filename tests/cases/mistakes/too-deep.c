#include <GL/freeglut.h>
void bead(int n) {
  if (!n) return;
  glPushMatrix(); // expect: stack-overflow
  glTranslatef(.15, 0, 0);
  glRotatef(9, 0, 0, 1);
  glutWireCube(.1);
  bead(n - 1);
  glPopMatrix();
}
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  glTranslatef(0, -1, -4);
  bead(36);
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
