// `drawingContext` shares the sketch's matrix and stack, and always turns in radians.
function setup() {
  createCanvas(240, 200);
  pixelDensity(1);
  angleMode(DEGREES);
  noStroke();
}

function draw() {
  background(230);
  fill("seagreen");
  drawingContext.save();
  translate(100, 60);
  drawingContext.rotate(0.5);
  rect(0, -4, 60, 8);
  drawingContext.translate(60, 0);
  const tip = drawingContext.getTransform();
  drawingContext.restore();
  fill("crimson");
  circle(tip.e, tip.f, 14);
  ellipseMode(CORNER);
  ellipse(20, 120, -60, -40);
  drawingContext.setTransform(tip.translate(30, 40));
  rect(0, 0, 40, 10);
}
