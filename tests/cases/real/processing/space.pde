// The camera is part of the matrix: `endCamera` keeps it, and a pop brings it back.
void setup() {
  size(240, 240, P3D);
  beginCamera();
  camera(0, 0, 2500, 0, 0, 0, 0, 1, 0);
  translate(20, -10, 0);
  rotateY(0.5);
  rotateZ(0.4);
  endCamera();
  ortho();
}

void draw() {
  background(230);
  noStroke();
  fill(200, 40, 40);
  box(120, 30, 30);
  translate(-40, 60, 10);
  println(modelX(1, 2, 3), modelY(1, 2, 3), modelZ(1, 2, 3), screenX(1, 2, 3), screenY(1, 2, 3));
  pushMatrix();
  scale(6);
  stroke(0, 0, 200);
  strokeCap(PROJECT);
  line(0, 0, 0, 15, 0, 0);
  popMatrix();

  pushMatrix();
  camera();
  println(modelX(1, 2, 3));
  noStroke();
  fill(40, 120, 60);
  rect(10, 10, 40, 30);
  popMatrix();
  println(modelX(0, 0, 0));
}
