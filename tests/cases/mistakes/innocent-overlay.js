// Correct: a gauge stays where it is while the view pans.
// @joint pan -200..0 = -100
ctx.translate(pan, 0);
ctx.fillRect(0, 0, 2000, 600);
ctx.fillRect(300, 300, 60, 30);
ctx.save();
ctx.resetTransform();
ctx.translate(20, 20);
ctx.strokeRect(0, 0, 80, 10);
ctx.restore();
