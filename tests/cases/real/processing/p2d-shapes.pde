// In P2D a shape's moves multiply on the left, a group hands its style on, and a shape has the size of its vertices.
PShape arm, pair, tile;

void setup() {
  size(240, 240, P2D);
  noStroke();
  fill(40, 120, 60);
  arm = createShape(RECT, 0, -8, 70, 16);
  arm.translate(60, 0);
  arm.rotate(0.5);

  pair = createShape(GROUP);
  pair.addChild(createShape(RECT, 0, 0, 20, 20));
  pair.addChild(createShape(ELLIPSE, 50, 10, 20, 20));
  pair.setFill(color(200, 0, 0));
  pair.scale(1.5);
  pair.translate(130, 20);

  tile = createShape(RECT, 0, 0, 20, 10);
  println(tile.getWidth(), tile.getHeight(), arm.getWidth());
}

void draw() {
  background(230);
  shape(arm);
  shape(pair);
  shape(tile, 20, 130, 120, 60);
  beginShape(TRIANGLES);
  fill(255, 0, 0);
  vertex(160, 100); vertex(230, 100); vertex(190, 150);
  fill(0, 0, 255);
  vertex(160, 170); vertex(230, 170); vertex(190, 220);
  endShape();
}
