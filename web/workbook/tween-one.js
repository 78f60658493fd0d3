ctx.translate(300, 300);
for (const key of [30, 300]) {
  ctx.save();
  turn(key);
  limb("#8890a444"); // @part key
  ctx.restore();
}

const from = 30, to = 300;
turn(from + 0.5 * (to - from));
limb("#7fb5e6"); // @part limb

function turn(degrees) {
  ctx.rotate((degrees * Math.PI) / 180);
}

function limb(colour) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(-14, -14, 164, 28, 14);
  ctx.arc(150, 0, 24, 0, 2 * Math.PI);
  ctx.fill();
}
