const upper = 160, fore = 120;
let flip = false; // @joint flip 0..1

// The triangle of the two links and the line to the ball.
const cosine = (x * x + y * y - upper ** 2 - fore ** 2) / (2 * upper * fore);
const elbow = (flip ? -1 : 1) * Math.acos(Math.max(-1, Math.min(cosine, 1)));
const lag = Math.atan2(fore * Math.sin(elbow), upper + fore * Math.cos(elbow));
const shoulder = Math.atan2(y, x) + lag;

ctx.translate(200, 320);
ctx.save();
ctx.translate(x, y);
bar(0, 22, "#e8806a"); // @part ball
ctx.restore();

bar(0, 36, "#7cc495"); // @part body
ctx.rotate(shoulder);
bar(upper, 20, "#7fb5e6"); // @part upperArm
ctx.translate(upper, 0);
ctx.rotate(elbow);
bar(fore - 42, 14, "#d692d4"); // @part forearm
ctx.translate(fore, 0);
claw(); // @part claw

function claw() {
  ctx.strokeStyle = "#e9b468";
  ctx.lineWidth = 11;
  ctx.lineCap = "round";
  ctx.beginPath();
  ctx.arc(0, 0, 28, 1, -1);
  ctx.stroke();
}

function bar(length, r, colour) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(-r, -r, length + 2 * r, 2 * r, r);
  ctx.fill();
}

// @joint x -150..340 = 210 plain
// @joint y -260..220 = -50 plain
