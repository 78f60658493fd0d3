let layer;
function setup() {
  createCanvas(200, 200);
  layer = createGraphics(200, 200);
  layer.translate(100, 100);
}
function draw() {
  background(220);
  layer.clear();
  layer.rotate(0.3); // expect: frame-drift
  layer.rect(0, 0, 80, 8);
  image(layer, 0, 0);
}
