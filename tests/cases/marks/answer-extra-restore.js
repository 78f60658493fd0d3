// For stack-stray-pop.exercise: a restore is added, and none removed.
ctx.save();
ctx.translate(270, 230);
tower(); // @part tower

ctx.save();
ctx.rotate(spin + time);
box(-18, -18, 36, 36, 18, "#e8806a"); // @part hub
for (let i = 0; i < 4; i++) {
  sail(i * Math.PI / 2);
}
ctx.restore();

ctx.translate(180, 200);
box(-7, 0, 14, 80, 3, "#b08968"); // @part trunk
box(-38, -70, 76, 110, 38, "#7cc495"); // @part leaves
ctx.restore();
ctx.restore();

function sail(angle) {
  ctx.save();
  ctx.rotate(angle);
  box(12, -5, 168, 10, 5, "#b08968"); // @part spar
  ctx.translate(50, 5);
  box(0, 0, 125, 44, 4, "#7fb5e6"); // @part cloth
  ctx.restore();
}

function box(x, y, width, height, radius, colour) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, radius);
  ctx.fill();
}

function tower() {
  ctx.fillStyle = "#ecc987";
  ctx.beginPath();
  ctx.arc(0, 0, 42, Math.PI, 0);
  ctx.lineTo(80, 280);
  ctx.lineTo(22, 280);
  ctx.arc(0, 230, 22, 0, Math.PI, true);
  ctx.lineTo(-22, 280);
  ctx.lineTo(-80, 280);
  ctx.fill();
}

// @joint spin -3.14..3.14 = 0.5
