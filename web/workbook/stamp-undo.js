ctx.translate(200, 100);
ctx.rotate(turn);
ctx.scale(2, 1);
stamp();

ctx.scale(1 / 2, 1);
ctx.rotate(-turn);
ctx.translate(-200, -100);
stamp();

// A postage stamp, 100 by 100, with a corner at the origin.
function stamp() {
  patch("#8fc3ea", "M0 0 H100 V100 H0 Z"); // @part stamp
  patch("#f2c14e", "M12 24 a11 11 0 1 1 0 1 Z"); // @part sun
  patch("#4c86c6", "M0 76 q12 -8 25 0 t25 0 t25 0 t25 0 V100 H0 Z"); // @part sea
  patch("#ffffff", "M56 14 V62 H88 Z M52 30 V62 H36 Z"); // @part sails
  patch("#e8806a", "M30 66 H92 L80 82 H40 Z"); // @part hull
}

function patch(colour, outline) {
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(outline));
}

// @canvas 480 400
// @joint turn -3.1416..3.1416 = 1.5708
