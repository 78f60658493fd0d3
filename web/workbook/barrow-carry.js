// The barrow and the ball in the world, at the moment of the grasp.
const barrowThen = new DOMMatrix().translate(200, 330).rotate(-30);
const ballThen = new DOMMatrix().translate(180, 298);
const local = barrowThen.inverse().multiply(ballThen);

shape("#7cc495", "M60 392 H540 V402 H60 Z"); // @part ground
ctx.translate(200 + travel, 330);
ctx.rotate(tip);
shape("#7fb5e6", "M-90 -50 H-76 V-8 H76 V-50 H90 V12 H-90 Z"); // @part barrow
shape("#3d4358", "M-30 32 a30 30 0 1 1 0 1 Z"); // @part wheel

ctx.transform(local.a, local.b, local.c, local.d, local.e, local.f);
shape("#e8806a", "M-28 0 a28 28 0 1 1 0 1 Z"); // @part ball

function shape(colour, outline) {
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(outline));
}

// @joint travel 0..240 = 0
// @joint tip -0.6..0.6 = -0.5236
