// tree: path path path path path path path path path path path path path(write needles(path path))
// folded: 4
const g = document.getElementById("c").getContext("2d");
function tick() {
  g.clearRect(0, 0, 300, 300); g.save(); g.translate(150, 150); g.rotate(-Math.PI / 2);
  g.save();
  for (let k = 0; k < 12; k++) { g.rotate(Math.PI / 6); g.beginPath(); g.moveTo(100, 0); g.lineTo(110, 0); g.stroke(); }
  g.restore();
  // write needles
  g.save(); g.rotate(new Date().getSeconds() * Math.PI / 30);
  g.beginPath(); g.moveTo(-20, 0); g.lineTo(80, 0); g.stroke();
  g.beginPath(); g.arc(0, 0, 8, 0, 7); g.fill();
  g.beginPath(); g.arc(90, 0, 8, 0, 7); g.stroke();
  g.restore();
  g.beginPath(); g.arc(0, 0, 120, 0, 7); g.stroke();
  g.restore(); requestAnimationFrame(tick);
}
requestAnimationFrame(tick);
