// Two boxes with a shoulder and an elbow.
#include <GL/glut.h>
int shoulder=0, elbow=0;
void display(){ glClear(GL_COLOR_BUFFER_BIT); glPushMatrix(); glTranslatef(-1,0,0); glRotatef(shoulder,0,0,1); glTranslatef(1,0,0); glPushMatrix(); glScalef(2,.4,1); glutWireCube(1); glPopMatrix(); glTranslatef(1,0,0); glRotatef(elbow,0,0,1); glTranslatef(1,0,0); glPushMatrix(); glScalef(2,.4,1); glutWireCube(1); glPopMatrix(); glPopMatrix(); glutSwapBuffers(); }
void reshape(int w,int h){ glViewport(0,0,w,h); glMatrixMode(GL_PROJECTION); glLoadIdentity(); gluPerspective(65,(float)w/h,1,20); glMatrixMode(GL_MODELVIEW); glLoadIdentity(); glTranslatef(0,0,-5); }
int main(int c,char**v){ glutInit(&c,v); glutCreateWindow("r"); glutDisplayFunc(display); glutReshapeFunc(reshape); glutMainLoop(); }
