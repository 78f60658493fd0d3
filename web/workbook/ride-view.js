glMatrixMode(GL_PROJECTION);
gluPerspective(60, 1, 0.6, 60);
glMatrixMode(GL_MODELVIEW);

// The view: the camera's chain, undone.
glRotatef(-aim, 0, 1, 0);
glTranslatef(0, -0.5, 0);
glTranslatef(-2, 0, 0);
glRotatef(-month - 30 * time, 0, 1, 0);
glTranslatef(-5, 0, 0);
glRotatef(-year - 12 * time, 0, 1, 0);

glClearColor(0.08, 0.1, 0.18, 1);
glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
stars(); // @part stars
ring(5); // @part orbit
ball(1.3, 1, 0.78, 0.33); // @part sun

glRotatef(year + 12 * time, 0, 1, 0);
glTranslatef(5, 0, 0);
ball(0.55, 0.42, 0.66, 0.9); // @part planet

glRotatef(month + 30 * time, 0, 1, 0);
glTranslatef(2, 0, 0);
ball(0.3, 0.75, 0.66, 0.86); // @part moon

function ball(radius, red, green, blue) {
  glColor3f(red, green, blue);
  glutSolidSphere(radius, 48, 24);
}

function ring(radius) {
  glPushMatrix();
  glRotatef(90, 1, 0, 0);
  glColor3f(0.5, 0.55, 0.7);
  glutSolidTorus(0.015, radius, 8, 96);
  glPopMatrix();
}

function stars() {
  glColor3f(0.85, 0.88, 1);
  glPointSize(2);
  glBegin(GL_POINTS);
  for (let i = 0; i < 600; i++) {
    const y = 22 * Math.sin(i * i), r = Math.sqrt(30 * 30 - y * y);
    glVertex3f(r * Math.cos(2.4 * i), y, r * Math.sin(2.4 * i));
  }
  glEnd();
}

// @joint year -180..180 = -75
// @joint month -180..180 = 25
// @joint aim -180..180 = 90
