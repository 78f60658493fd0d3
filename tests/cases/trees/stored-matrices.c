// tree: pedestal(boom(knuckle(jib)))
// folded: 4
#include <GL/glut.h>
typedef struct Link { GLfloat m[16]; void (*paint)(void); struct Link *next, *inner; } Link;
Link a, b, c, d; GLfloat bend[3] = {0, 180, 0}, view = 0;
void pedestal(void) { glPushMatrix(); glRotatef(-90, 1, 0, 0); gluCylinder(gluNewQuadric(), .2, .2, .3, 8, 1); glPopMatrix(); }
void boom(void) { glPushMatrix(); glRotatef(-90, 1, 0, 0); gluCylinder(gluNewQuadric(), .05, .05, .3, 8, 1); glPopMatrix(); }
void knuckle(void) { glPushMatrix(); glutSolidSphere(.07, 8, 8); glPopMatrix(); }
void jib(void) { glPushMatrix(); glRotatef(-90, 1, 0, 0); gluCylinder(gluNewQuadric(), .03, .03, .2, 8, 1); glPopMatrix(); }
void walk(Link *n) { if (!n) return; glPushMatrix(); glMultMatrixf(n->m); n->paint(); walk(n->inner); glPopMatrix(); walk(n->next); }
#define KEEP(n, up, turn) glLoadIdentity(); glTranslatef(0, up, 0); glRotatef(turn, 1, 0, 0); glGetFloatv(GL_MODELVIEW_MATRIX, n.m)
void display(void) { glClear(GL_COLOR_BUFFER_BIT); glLoadIdentity(); glRotatef(view, 0, 1, 0); walk(&a); glFlush(); }
int main(int n, char **v) {
  glutInit(&n, v); glutCreateWindow("t");
  KEEP(a, 0, bend[0]); KEEP(b, .3, bend[1]); KEEP(c, .3, bend[2]); KEEP(d, .03, bend[2]); glLoadIdentity();
  a.paint = pedestal; b.paint = boom; c.paint = knuckle; d.paint = jib; a.inner = &b; b.inner = &c; c.inner = &d;
  glutDisplayFunc(display); glutMainLoop();
}
