const canvas = document.getElementById("canvas");
canvas.width = canvas.height = 200;
const ctx = canvas.getContext("2d");
ctx.translate(100, 100);
let turn = 0;
function frame() {
  ctx.clearRect(0, 0, 200, 200); // expect: clear-misses
  ctx.save();
  ctx.rotate(turn += 0.5);
  ctx.fillRect(0, -4, 70, 8);
  ctx.restore();
  if (turn < 5.9) requestAnimationFrame(frame);
}
frame();
