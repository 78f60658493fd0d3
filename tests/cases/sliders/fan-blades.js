// sliders: count
const g = document.getElementById("c").getContext("2d");
class Placed {
  constructor(deg, kids) { this.deg = deg; this.kids = kids; }
  show() { g.save(); g.rotate(this.deg * Math.PI / 180); if (this.kids) this.kids.forEach(k => k.show()); else g.fillRect(10, -3, 80, 6); g.restore(); }
}
const fan = new Placed(0, Array.from({ length: 12 }, (_, i) => new Placed(30 * i)));
let count = 0;
function paint() {
  fan.deg = 2 * count++;
  g.clearRect(0, 0, 600, 600); g.save(); g.translate(300, 300); fan.show(); g.restore();
  requestAnimationFrame(paint);
}
paint();
