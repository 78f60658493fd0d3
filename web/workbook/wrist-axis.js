glPushMatrix();
forearm(-1.3);
glRotatef(90 * t, 0, 1, 0);
glRotatef(-90 * t, 1, 0, 0);
hand();
glPopMatrix();

glPushMatrix();
forearm(1.3);
glRotatef(120 * t, -1, 1, 1);
hand();
glPopMatrix();

// An arm that ends at the wrist.
function forearm(x) {
  glTranslatef(x, 0, 0);
  glColor3f(0.5, 0.71, 0.9);
  blob(0, 0, -0.8, 0.3, 0.28, 0.8); // @part forearm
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

// @joint t 0..1 = 1 plain
