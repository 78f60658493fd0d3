// tree: cab(boom(jib))
// folded: 3
#include <GL/glut.h>
float swing = 0, lift = 0;
void drawBoom(void) { glRectf(0, 0, .4, .1); }
void drawJib(void) { glRectf(.4, 0, .8, .05); }
void drawCab(void) { glRectf(-.3, -.3, 0, .2); }
void warmUp(void) { drawCab(); drawBoom(); drawJib(); glutSwapBuffers(); }
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT); glLoadIdentity(); drawCab();
  glRotatef(swing, 0, 0, 1); drawBoom();
  glTranslatef(.4, 0, 0); glRotatef(lift, 0, 0, 1); glTranslatef(-.4, 0, 0); drawJib();
  glutSwapBuffers();
}
int main(int c, char **v) { glutInit(&c, v); glutCreateWindow("t"); warmUp(); glutDisplayFunc(display); glutIdleFunc(display); glutMainLoop(); }
