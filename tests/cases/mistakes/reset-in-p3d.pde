void setup() { size(200, 200, P3D); }
void draw() {
  background(200);
  translate(40, 40);
  rect(0, 0, 70, 70);
  pushMatrix();
  resetMatrix(); // expect: parent-discarded
  translate(100, 100);
  fill(255, 0, 0);
  ellipse(0, 0, 50, 30);
  popMatrix();
}
