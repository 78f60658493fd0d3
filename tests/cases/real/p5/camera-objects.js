// Two camera objects. The one in use is placed, moved along its own axes and turned, and a sign faces it.

let first, second;

function setup() {
  createCanvas(480, 360, WEBGL);
  angleMode(DEGREES);
  first = createCamera();
  second = createCamera();
  first.perspective(40, width / height, 50, 2000);
  first.setPosition(200, -160, 420);
  first.lookAt(0, -20, 0);
  setCamera(first);
  first.move(40, -30, 60);
  first.pan(6);
  first.tilt(4);
  second.setPosition(0, 900, 0);
}

function draw() {
  background(240);
  noStroke();
  fill("teal");
  box(160, 20, 120);
  translate(first.centerX / 2, -70, 0);
  rotateY(atan2(first.eyeX, first.eyeZ));
  fill("crimson");
  box(90, 70, 6);
}
