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

glTranslatef(0, 0.5, 0);
glRotatef(aim, 0, 1, 0);
camera(); // @part camera

function ball(radius, red, green, blue) {
  glColor3f(red, green, blue);
  glutSolidSphere(radius, 48, 24);
}

// It looks along its own −z.
function camera() {
  glColor3f(0.93, 0.55, 0.46);
  glutSolidCube(0.36);
  glPushMatrix();
  glTranslatef(0, 0, -0.5);
  glutSolidCone(0.2, 0.5, 24, 1); // @part lens
  glPopMatrix();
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
  for (let i = 0; i < 400; i++) {
    glVertex3f(8 * Math.cos(2.4 * i), 3 * Math.sin(i * i), 8 * Math.sin(2.4 * i));
  }
  glEnd();
}

// @joint year -180..180 = -40
// @joint month -180..180 = 25
// @joint aim -180..180 = 90
