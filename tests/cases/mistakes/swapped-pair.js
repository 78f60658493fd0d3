ctx.translate(200, 500);
ctx.fillStyle = "#555";
ctx.fillRect(-60, 0, 120, 20); // base
ctx.save();
  ctx.rotate(lower);
  ctx.fillStyle = "#4a8";
  ctx.fillRect(0, -6, 180, 12); // lower arm
  ctx.rotate(upper); // expect: detached
  ctx.translate(180, 0);
  ctx.fillRect(0, -6, 160, 12); // upper arm
  ctx.translate(160, 0);
  ctx.rotate(shade);
  ctx.fillStyle = "#e84";
  ctx.fillRect(0, -30, 70, 60); // shade
ctx.restore();
ctx.translate(250, -40);
ctx.fillStyle = "#48c";
ctx.fillRect(0, 0, 40, 60); // cup
// @joint lower -3..0 = -1.3
// @joint upper -3..3 = 1.2
// @joint shade -3..3 = 1
