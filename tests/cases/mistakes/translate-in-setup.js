function setup() {
  createCanvas(200, 200);
  fill("red");
  translate(100, 100); // expect: unused-transform
}
function draw() {
  background(220);
  rect(-20, -20, 40, 40);
}
