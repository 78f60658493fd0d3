// Correct: a part that is hidden for now, a step past the last link, and a turn that is taken back.
let isShown = false;
ctx.translate(100, 100);
ctx.save();
ctx.rotate(0.3);
if (isShown) ctx.fillRect(0, 0, 9, 9);
ctx.restore();
ctx.save();
for (let i = 0; i < 3; i++) {
  ctx.fillRect(0, 0, 30, 6);
  ctx.translate(30, 0);
}
ctx.restore();
ctx.save();
ctx.rotate(0.4);
ctx.fillRect(0, 0, 30, 6);
ctx.rotate(-0.4);
ctx.restore();
