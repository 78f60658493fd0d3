const g = document.getElementById("c").getContext("2d");
function gauge(a) {
  g.rotate(a); g.fillRect(0, 0, 40, 4);
  g.restore(); // expect: stack-underflow
}
function draw() {
  g.save(); g.translate(100, 100); gauge(0.4);
  g.restore();
}
window.onload = draw;
