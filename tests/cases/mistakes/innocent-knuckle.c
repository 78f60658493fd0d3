#include <GL/glut.h>
int curl = 0, lean = 0;
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT); glLoadIdentity(); glScalef(.3, .3, .3);
  glRotatef(lean, 0, 0, 1);
  glPushMatrix(); glScalef(.4, 2, .4); glutSolidCube(1); glPopMatrix();
  glPushMatrix(); glTranslatef(0, 1, 0); glutSolidSphere(.3, 9, 9); glPopMatrix();
  glTranslatef(-.6, 1, 0); glRotatef(curl, 1, 0, 0); glTranslatef(.6, .45, -.2);
  glScalef(.2, 1, .2); glutSolidCube(1); glFlush();
}
int main(int c, char **v) { glutInit(&c, v); glutCreateWindow("t"); glutDisplayFunc(display); glutMainLoop(); }
