ctx.translate(300, 400);
shape("#7cc495", "M-240 2 H200 V12 H-240 Z"); // @part ground
shape("#3d4358", "M-3 -14 h6 v40 h-6 Z M-20 3 h40 v6 h-40 Z"); // @part cross
shape("#e8806a44", "M122 -120 a28 28 0 1 1 0 1 Z"); // @part before

ctx.save();
intoBarrow();
shape("#7fb5e6", "M-90 -50 H-76 V-8 H76 V-50 H90 V12 H-90 Z"); // @part barrow
shape("#3d4358", "M-30 32 a30 30 0 1 1 0 1 Z"); // @part wheel
ctx.restore();

intoBarrow();
ctx.translate(150, -120);
ball();

function intoBarrow() {
  ctx.translate(-130, -60);
  ctx.rotate(-0.5);
}

function ball() {
  shape("#e8806a", "M-28 0 a28 28 0 1 1 0 1 Z"); // @part ball
}

function shape(colour, outline) {
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(outline));
}
