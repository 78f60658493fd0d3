const from = (-30 * Math.PI) / 180;
const to = (-150 * Math.PI) / 180;

// Mix the angles, and then make the matrix.
ctx.save();
shoulder(220);
ctx.rotate(mix(from, to));
limb("#7fb5e6"); // @part byAngle
ctx.restore();

// Make two matrices, and then mix their entries.
ctx.save();
shoulder(440);
const cos = mix(Math.cos(from), Math.cos(to));
const sin = mix(Math.sin(from), Math.sin(to));
ctx.transform(cos, sin, -sin, cos, 0, 0);
limb("#d692d4"); // @part byMatrix
ctx.restore();

function mix(a, b) {
  return a + t * (b - a);
}

// Moves to a shoulder, and shows the two keys faintly.
function shoulder(y) {
  ctx.translate(300, y);
  for (const key of [from, to]) {
    ctx.save();
    ctx.rotate(key);
    limb("#8890a433"); // @part key
    ctx.restore();
  }
}

function limb(colour) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(-14, -14, 164, 28, 14);
  ctx.arc(150, 0, 24, 0, 2 * Math.PI);
  ctx.fill();
}

// @joint t 0..1 = 0.2 plain
