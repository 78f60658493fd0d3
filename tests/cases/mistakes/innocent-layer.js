// Correct: one layer is reset, and the other takes back its turn.
let reset, undone;
function setup() {
  createCanvas(200, 200);
  [reset, undone] = [createGraphics(200, 200), createGraphics(200, 200)];
  undone.translate(100, 100);
}
function draw() {
  background(220);
  reset.resetMatrix();
  for (let i = 0; i < frameCount; i++) {
    reset.translate(10, 10);
    reset.rect(0, 0, 8, 8);
  }
  undone.rotate(0.3);
  undone.rect(0, 0, 80, 8);
  undone.rotate(-0.3);
  image(reset, 0, 0);
  image(undone, 0, 0);
}
