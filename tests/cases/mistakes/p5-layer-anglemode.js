let layer;
function setup() {
  createCanvas(200, 200);
  angleMode(DEGREES);
  layer = createGraphics(200, 200);
}
function draw() {
  background(220);
  layer.clear();
  layer.push();
  layer.translate(100, 100);
  layer.rotate(90); // expect: degrees-as-radians
  layer.rect(0, 0, 80, 8);
  layer.pop();
  image(layer, 0, 0);
}
