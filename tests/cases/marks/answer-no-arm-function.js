// For arms-fold.exercise: both arms are still spelt out.
function bar(x, y, w, h) { ctx.fillRect(x, y, w, h); }
ctx.save();
ctx.translate(300, 300);
ctx.fillStyle = "#7cc495";
bar(-20, -20, 40, 40); // @part body
ctx.fillStyle = "#7fb5e6";

ctx.save();
ctx.translate(20, 0);
ctx.rotate(rightShoulder);
bar(0, -10, 80, 20); // @part upperArm
ctx.translate(80, 0);
ctx.rotate(rightElbow);
bar(0, -7, 80, 14); // @part forearm
ctx.restore();

ctx.save();
ctx.translate(-20, 0);
ctx.rotate(-leftShoulder);
bar(-80, -10, 80, 20); // @part upperArm
ctx.translate(-80, 0);
ctx.rotate(-leftElbow);
bar(-80, -7, 80, 14); // @part forearm
ctx.restore();

ctx.restore();

// @joint rightShoulder -1.6..1.6 = -0.5
// @joint rightElbow -2.5..2.5 = 0.9
// @joint leftShoulder -1.6..1.6 = 0.4
// @joint leftElbow -2.5..2.5 = -1.1
