// Off-screen buffers: one drawn once, one drawn at every frame, and one within another.

let swing = 0.3;
let badge, limb, poster;

function setup() {
  createCanvas(480, 360);
  badge = createGraphics(80, 80);
  badge.background(40, 90, 200);
  badge.noStroke();
  badge.fill("gold");
  badge.circle(70, 40, 60);
  limb = createGraphics(200, 160);
  poster = createGraphics(160, 100);
  poster.background("pink");
  poster.angleMode(DEGREES);
  poster.rotate(12);
  poster.image(badge, 50, 0, 60, 60);
}

function drawLimb() {
  limb.clear();
  limb.push();
  limb.rectMode(CENTER);
  limb.translate(40, 40);
  for (const colour of ["teal", "orange", "crimson"]) {
    limb.rotate(swing + frameCount / 50);
    limb.fill(colour);
    limb.rect(30, 0, 60, 20);
    limb.translate(60, 0);
  }
  limb.pop();
}

function draw() {
  background(245);
  fill("green");
  strokeWeight(4);
  drawLimb();
  image(limb, 10, 10);
  image(badge, 240, 20);
  image(badge, 360, 20, 100, 60, 40, 0, 40, 40);
  image(poster, 20, 230);
  push();
  translate(300, 230);
  rotate(swing);
  imageMode(CENTER);
  image(limb, 0, 0, 150, 120);
  pop();
  rect(400, 290, 50, 40);
}
