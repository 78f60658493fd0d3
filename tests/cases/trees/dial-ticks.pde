// tree: ellipse(longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch longNotch shortNotch shortNotch shortNotch shortNotch line)
// folded: 4
void setup() { size(400, 400); }
void longNotch() { line(90, 0, 180, 0); }
void shortNotch() { line(160, 0, 170, 0); }
void draw() {
  translate(200, 200); ellipse(0, 0, 360, 360);
  pushMatrix();
  for (int k = 0; k < 60; k++) {
    if (k % 5 == 0) longNotch(); else shortNotch();
    rotate(TWO_PI / 60);
  }
  popMatrix();
  rotate(second() / 10.0); line(0, 0, 150, 0);
}
