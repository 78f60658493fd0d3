const canvas = document.getElementById("canvas");
canvas.width = canvas.height = 200;
const ctx = canvas.getContext("2d");
function marker() {
  ctx.restore(); // expect: parent-discarded
  ctx.fillRect(0, 0, 10, 10);
  ctx.save();
}
ctx.save();
ctx.translate(100, 100);
ctx.strokeRect(-30, -30, 60, 60);
marker();
ctx.restore();
