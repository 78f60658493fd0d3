#include <GL/glut.h>

GLubyte grid[32][32][3];
GLubyte four[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 0};
GLuint names[3];
GLUquadric *quadric;

void square(float repeats) {
  glBegin(GL_QUADS);
  glTexCoord2f(0, 0); glVertex2f(-0.8f, -0.8f);
  glTexCoord2f(repeats, 0); glVertex2f(0.8f, -0.8f);
  glTexCoord2f(repeats, repeats); glVertex2f(0.8f, 0.8f);
  glTexCoord2f(0, repeats); glVertex2f(-0.8f, 0.8f);
  glEnd();
}

void place(int cell) {
  glLoadIdentity();
  glTranslatef(cell % 4 * 2 - 3, 2 - cell / 4 * 2, 0);
  glRotatef(-50, 1, 0.3f, 0);
}

void display(void) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBindTexture(GL_TEXTURE_2D, names[0]);
  place(0); gluSphere(quadric, 0.9, 24, 16);
  place(1); gluCylinder(quadric, 0.7, 0.7, 0.9, 24, 2);
  place(2); gluDisk(quadric, 0.2, 0.9, 24, 2);
  glColor3f(1, 0.5f, 0.5f);
  place(3); square(1);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
  place(4); square(1);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
  glColor3f(1, 1, 1);
  glBindTexture(GL_TEXTURE_2D, names[1]);
  place(5); square(2);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  place(6); square(1);
  glDisable(GL_BLEND);
  glTexCoord2f(0.7f, 0.2f);
  place(7); glutSolidCube(1);
  /* It has no mipmaps, and the usual filter needs them. */
  glBindTexture(GL_TEXTURE_2D, names[2]);
  place(8); square(1);
  glBindTexture(GL_TEXTURE_2D, names[0]);
  glMatrixMode(GL_TEXTURE);
  glTranslatef(0.25f, 0, 0);
  glMatrixMode(GL_MODELVIEW);
  place(9); square(1);
  glLoadIdentity();
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  place(10); gluSphere(quadric, 0.9, 32, 32);
  glutSwapBuffers();
}

int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
  glutInitWindowSize(480, 360);
  glutCreateWindow("Textures");
  for (int y = 0; y < 32; y++) {
    for (int x = 0; x < 32; x++) {
      grid[y][x][0] = x / 8 * 80;
      grid[y][x][1] = y / 8 * 80;
      grid[y][x][2] = (x / 8 + y / 8) % 2 ? 220 : 40;
    }
  }
  glGenTextures(3, names);
  glBindTexture(GL_TEXTURE_2D, names[0]);
  gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 32, 32, GL_RGB, GL_UNSIGNED_BYTE, grid);
  glBindTexture(GL_TEXTURE_2D, names[1]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, four);
  glBindTexture(GL_TEXTURE_2D, names[2]);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, four);
  quadric = gluNewQuadric();
  gluQuadricTexture(quadric, GL_TRUE);
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_DEPTH_TEST);
  glClearColor(0.3f, 0.3f, 0.35f, 1);
  glMatrixMode(GL_PROJECTION);
  glOrtho(-4, 4, -3, 3, -5, 5);
  glMatrixMode(GL_MODELVIEW);
  glutDisplayFunc(display);
  glutMainLoop();
}
