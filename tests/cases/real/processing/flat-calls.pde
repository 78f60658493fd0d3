// The default renderer ignores calls with a z, and draws each face of a kind as soon as it has its vertices.
void setup() { size(240, 240); }

void draw() {
  background(230);
  noStroke();
  pushMatrix();
  translate(100, 100, 0);
  rotateZ(0.5);
  rotate(0.5, 0, 0, 1);
  scale(2, 2, 2);
  camera();
  lights();
  box(50);
  fill(40, 120, 60);
  rect(10, 10, 50, 20);
  translate(30, 40);
  println(screenX(1, 2), screenY(1, 2), screenX(1, 2, 3), modelX(0, 0, 0), modelY(0, 0, 0));
  PMatrix2D moved = getMatrix(new PMatrix2D());
  println(moved.m02, moved.m12);
  applyMatrix(new PMatrix3D(2, 0, 0, 9, 0, 2, 0, 9, 0, 0, 1, 0, 0, 0, 0, 1));
  applyMatrix(moved);
  rect(0, -30, 30, 10);
  popMatrix();

  beginShape(TRIANGLES);
  fill(255, 0, 0);
  vertex(130, 10); vertex(200, 10); vertex(160, 60);
  vertex(130, 70); vertex(200, 70);
  fill(0, 0, 255);
  vertex(160, 120);
  endShape();

  ellipseMode(CORNER);
  ellipse(230, 230, -60, -40);

  stroke(0);
  strokeWeight(6);
  line(0, 0, 0, 200, 200, 0);
  translate(80, 160);
  beginShape(LINES);
  for (int i = 0; i < 5; i++) {
    vertex(15, 0);
    vertex(60, 0);
    rotate(TWO_PI / 5);
  }
  endShape();
}
