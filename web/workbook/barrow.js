const barrowX = 300, ballX = 340, ballY = 150;
shape("#7cc495", "M60 392 H540 V402 H60 Z"); // @part ground

ctx.save();
ctx.translate(barrowX, 330);
ctx.rotate(tip);
shape("#7fb5e6", "M-90 -50 H-76 V-8 H76 V-50 H90 V12 H-90 Z"); // @part barrow
shape("#3d4358", "M-30 32 a30 30 0 1 1 0 1 Z"); // @part wheel
ctx.restore();

ctx.translate(ballX, ballY);
shape("#e8806a", "M-28 0 a28 28 0 1 1 0 1 Z"); // @part ball

function shape(colour, outline) {
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(outline));
}

// @joint tip -1.6..1.6 = 0
