// sliders: tilt
#include <GL/glut.h>
GLUquadricObj *pipe; GLuint big, small; float tilt = 0;
GLuint ball(float r) { GLuint id = glGenLists(1); glNewList(id, GL_COMPILE); glutSolidSphere(r, 9, 9); glEndList(); return id; }
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT); glLoadIdentity(); glCallList(big);
  glRotatef(tilt, 0, 0, 1); gluCylinder(pipe, .1, .1, .5, 8, 1);
  glTranslatef(.6, 0, 0); glCallList(small); glFlush();
}
int main(int c, char **v) {
  glutInit(&c, v); glutCreateWindow("t");
  pipe = gluNewQuadric(); gluQuadricDrawStyle(pipe, GLU_LINE); big = ball(.3); small = ball(.1);
  glutDisplayFunc(display); glutMainLoop();
}
