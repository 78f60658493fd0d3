// tree: q[0](Left upper arm begin(Left lower arm begin))
// folded: 3
#include <GL/glut.h>
float q[3]; int pick = 0;
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT); glPushMatrix();
  glRotatef(q[0], 1, 0, 0); glutWireCube(0.4);
  // Left upper arm begin.
  glTranslatef(0.3, 0.2, 0); glRotatef(q[1], 1, 0, 0);
  glPushMatrix();
  glutWireCube(0.2);
  glPopMatrix();
  if (pick) glColor3f(1, 1, 1);
  // Left upper arm end.

  // Left lower arm begin.
  if (pick == 2) glColor3f(1, 0, 0);
  glTranslatef(0.2, 0, 0);
  glRotatef(q[2], 1, 0, 0);
  glPushMatrix();
  glutWireCube(0.2);
  glPopMatrix();
  glPopMatrix(); glFlush();
}
int main(int c, char **v) { glutInit(&c, v); glutCreateWindow("t"); glutDisplayFunc(display); glutMainLoop(); }
