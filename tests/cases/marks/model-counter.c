// short on:
#include <GL/glut.h>
#include <math.h>
float t=0;
void box(float w,float h){ glPushMatrix(); glTranslatef(w/2,0,0); glScalef(w,h,h); glutSolidCube(1); glPopMatrix(); }
void arm(float s){ glPushMatrix(); glScalef(s,1,1); glTranslatef(.5,.4,0); glRotatef(30*sin(t),0,0,1); box(1,.25); glTranslatef(1,0,0); glRotatef(30*sin(2*t),0,0,1); box(.8,.2); glTranslatef(.8,0,0); glRotatef(30*sin(3*t),0,0,1); box(.3,.3); glPopMatrix(); }
void display(){ glClear(GL_COLOR_BUFFER_BIT); glLoadIdentity(); gluLookAt(0,0,8,0,0,0,0,1,0); glRotatef(10*sin(t),0,0,1); glutSolidCube(1); arm(1); arm(-1); glutSwapBuffers(); }
void idle(){ t+=0.02; glutPostRedisplay(); }
int main(int c,char**v){ glutInit(&c,v); glutCreateWindow("r"); glMatrixMode(GL_PROJECTION); gluPerspective(45,1,1,50); glMatrixMode(GL_MODELVIEW); glutDisplayFunc(display); glutIdleFunc(idle); glutMainLoop(); }
