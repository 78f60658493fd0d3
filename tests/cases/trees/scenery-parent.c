// tree: moon barn mast(vane)
// folded: 4
#include <GL/glut.h>
float spin = 0;
void slab(float x, float y, float w, float h) { glRectf(x, y, x + w, y + h); }
void drawBarn(void) { slab(0.4, -0.8, 0.3, 0.3); }
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT);
  // moon
  slab(-0.9, 0.7, 0.2, 0.2);
  drawBarn();
  // mast
  slab(-0.02, -0.8, 0.04, 0.9);
  glPushMatrix(); glTranslatef(0, 0.1, 0); glRotatef(spin, 0, 0, 1);
  // vane
  slab(0, -0.02, 0.4, 0.04);
  glPopMatrix(); glFlush();
}
int main(int c, char **v) { glutInit(&c, v); glutCreateWindow("t"); glutDisplayFunc(display); glutMainLoop(); }
