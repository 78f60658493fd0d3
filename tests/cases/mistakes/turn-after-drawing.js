function setup() { createCanvas(200, 200); }
function draw() {
  background(220);
  push();
  translate(100, 100);
  rect(0, 0, 60, 8);
  rotate(0.5); // expect: unused-transform
  scale(2);
  pop();
  rect(0, 0, 20, 20);
  translate(50, 50); // expect: unused-transform
}
