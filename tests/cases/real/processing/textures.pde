PImage map;
PShape globe, crate;

void setup() {
  size(480, 320, P3D);
  map = loadImage("map.png");
  noStroke();
  globe = createShape(SPHERE, 60);
  globe.setTexture(map);
  crate = createShape(BOX, 70);
  crate.setTexture(map);
  println(map.width);
}

void put(PShape kept, float x, float y, float tilt, float turn) {
  pushMatrix();
  translate(x, y);
  rotateX(tilt);
  rotateY(turn);
  shape(kept);
  popMatrix();
}

void draw() {
  background(250);
  put(globe, 90, 85, 0.3, 0.5);
  put(crate, 240, 85, -0.7, 0.7);
  put(crate, 390, 85, 0.5, 3.9);
  textureMode(NORMAL);
  fill(255, 0, 0);
  beginShape();
  texture(map);
  vertex(30, 190, 0, 0, 0);
  vertex(150, 190, 0, 1, 0);
  vertex(150, 290, -40, 1, 1);
  vertex(30, 290, -40, 0, 1);
  endShape();
  image(map, 190, 200, 110, 70);
  lights();
  put(globe, 390, 235, 0, 2.5);
}
