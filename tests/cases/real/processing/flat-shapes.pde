// In the default renderer a shape's moves multiply on the right.
PShape body, plain, blade, sail, skewed, leaf;

void setup() {
  size(240, 240);
  noStroke();
  fill(40, 120, 60);
  body = createShape(GROUP);
  PShape elbow = createShape(GROUP), fore = createShape(RECT, 0, -5, 40, 10);
  fore.setFill(color(255, 0, 0));
  fore.setName("fore");
  elbow.addChild(fore);
  elbow.translate(50, 0);
  elbow.rotate(1.0);
  body.addChild(createShape(RECT, 0, -5, 50, 10));
  body.addChild(elbow);
  body.translate(20, 20);

  plain = createShape(RECT, 0, 0, 30, 30);
  plain.disableStyle();

  blade = createShape(RECT, 0, -5, 60, 10);
  blade.translate(200, 20);
  for (int i = 0; i < 1500; i++) blade.rotate(HALF_PI / 1500);

  sail = createShape();
  sail.beginShape();
  sail.fill(0, 0, 255);
  sail.vertex(0, 0); sail.vertex(41, 0); sail.vertex(20, 30);
  sail.endShape(CLOSE);
  sail.setFill(color(255, 160, 0));
  sail.fill(0);
  sail.setVertex(0, 0, 10);

  skewed = createShape(ELLIPSE, 0, 0, 50, 30);
  skewed.applyMatrix(1, 0.8, 170, 0, 1, 130);
  leaf = createShape();
  leaf.beginShape();
  leaf.vertex(100, 90);
  leaf.bezierVertex(150, 60, 140, 110, 110, 120);
  leaf.endShape();
  println(sail.width / 2, sail.getHeight(), sail.getVertexCount(), sail.getVertex(1).x, sail.getVertexY(0));
  println(body.getChildCount(), body.getChild("fore") == fore, body.getChild("tail") == null, plain.getWidth());
}

void draw() {
  background(230);
  rectMode(CENTER);
  shapeMode(CORNER);
  shape(body);
  shape(blade);
  shape(skewed);
  shape(leaf);
  fill(0, 0, 255);
  shape(plain, 20, 90);
  shape(sail, 20, 150, 82, 60);
  shapeMode(CENTER);
  shape(sail, 170, 200);
}
