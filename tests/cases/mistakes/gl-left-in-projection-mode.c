#include <GL/freeglut.h>
float elbow = 30;
void reshape(int w, int h) { glViewport(0, 0, w, h); glMatrixMode(GL_PROJECTION); glLoadIdentity(); gluPerspective(50, 1, 1, 50); } // expect: wrong-matrix-mode
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity(); glTranslatef(0, 0, -6); glutWireCube(1); glTranslatef(1, 0, 0); glRotatef(elbow, 0, 0, 1); glutWireCube(1);
  glutSwapBuffers();
}
int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
  glutInitWindowSize(200, 200);
  glutCreateWindow("test");
  glutReshapeFunc(reshape);
  glutDisplayFunc(display);
  glutMainLoop();
  return 0;
}
