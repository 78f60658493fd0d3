// tree: sun(comet)
// folded: 2
#include <GL/glut.h>
int lap = 0, twirl = 0;
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT);
  glPushMatrix();
  glutWireSphere(0.3, 9, 9);    /* draw sun */
  glRotatef(lap, 0, 1, 0); glTranslatef(0.7, 0, 0); glRotatef(twirl, 0, 1, 0);
  glutWireSphere(0.1, 9, 9);    /* draw comet */
  glPopMatrix(); glFlush();
}
int main(int c, char **v) { glutInit(&c, v); glutCreateWindow("t"); glutDisplayFunc(display); glutMainLoop(); }
