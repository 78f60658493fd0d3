stand();
glRotatef(yaw, 0, 1, 0);
ring(2.2, [0.49, 0.77, 0.58], [0, 0, 1]); // @part outer

glRotatef(pitch, 1, 0, 0);
ring(1.9, [0.93, 0.55, 0.46], [1, 0, 0]); // @part middle

glRotatef(roll, 0, 0, 1);
ring(1.6, [0.5, 0.71, 0.9], [0, 1, 0]); // @part inner
hand();

// A hoop, with a pin on each side for it to turn on.
function ring(radius, colour, axis) {
  glPushMatrix();
  glColor3f(...colour);
  glRotatef(90, ...axis);
  glutSolidTorus(0.075, radius, 16, 96);
  for (const side of [-1, 1]) {
    blob(side * (radius + 0.15), 0, 0, 0.26, 0.11, 0.11); // @part pin
  }
  glPopMatrix();
}

function stand() {
  glMatrixMode(GL_PROJECTION);
  gluPerspective(29, 1, 1, 30);
  glMatrixMode(GL_MODELVIEW);
  gluLookAt(5, 3.5, 10, 0, -0.2, 0, 0, 1, 0);
  glColor3f(0.58, 0.61, 0.68);
  blob(0, -2.62, 0, 1, 0.14, 1); // @part stand
}

// A left hand, palm down, with its fingers along z and its thumb towards −x.
function hand() {
  glColor3f(0.95, 0.74, 0.45);
  blob(0, 0, 0.4, 0.4, 0.15, 0.48); // @part palm
  for (const x of [-0.27, -0.09, 0.09, 0.27]) {
    blob(x, 0, 0.98 - x * x * 1.5, 0.095, 0.095, 0.4); // @part finger
  }
  glColor3f(0.84, 0.57, 0.83);
  blob(-0.5, 0, 0.42, 0.3, 0.11, 0.12); // @part thumb
  glColor3f(0.6, 0.58, 0.88);
  blob(0, 0, 0, 0.26, 0.26, 0.26); // @part wrist
}

function blob(x, y, z, width, height, depth) {
  glPushMatrix();
  glTranslatef(x, y, z);
  glScalef(width, height, depth);
  glutSolidSphere(1, 24, 16);
  glPopMatrix();
}

// @joint yaw -180..180 = -10
// @joint pitch -180..180 = 25
// @joint roll -180..180 = -30
