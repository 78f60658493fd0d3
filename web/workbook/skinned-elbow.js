// Each bone's matrix takes the straight arm, with its elbow at 0, to the pose.
ctx.translate(300, 360);
const upper = new DOMMatrix();
const fore = new DOMMatrix().rotate(elbow);

// How much of a point at x belongs to the forearm.
function weight(x) {
  const t = Math.max(0, Math.min(0.5 + x / (2 * spread), 1));
  return t * t * (3 - 2 * t);
}

function skinned(x, y) {
  const [p, q, w] = [upper.transformPoint({ x, y }), fore.transformPoint({ x, y }), weight(x)];
  return [(1 - w) * p.x + w * q.x, (1 - w) * p.y + w * q.y];
}

const cut = (i) => 200 * Math.sin((i * Math.PI) / 48);
for (let i = -24; i < 24; i++) strip(cut(i), cut(i + 1)); // @part skin

ctx.save();
ctx.rotate(Math.PI);
bar(180, 7, "#ffffffcc"); // @part upperBone
ctx.restore();
ctx.save();
ctx.rotate((elbow * Math.PI) / 180);
bar(180, 7, "#ffffffcc"); // @part foreBone
ctx.restore();

// A bracelet at the elbow, where each bone has half the say.
const half = (entry) => (upper[entry] + fore[entry]) / 2;
ctx.transform(half("a"), half("b"), half("c"), half("d"), 0, 0);
ctx.fillStyle = "#e9b468";
ctx.fillRect(-6, -46, 12, 92); // @part bracelet

// Blue skin follows the upper arm, and pink skin the forearm.
function strip(from, to) {
  const w = weight((from + to) / 2);
  const radius = (x) => 42 * (1 - (x / 200) ** 6) ** 0.5 * (1 - x / 900);
  ctx.fillStyle = ctx.strokeStyle = `rgb(${127 + 87 * w}, ${181 - 35 * w}, ${230 - 18 * w})`;
  ctx.beginPath();
  for (const [x, side] of [[from, -1], [to, -1], [to, 1], [from, 1]]) {
    ctx.lineTo(...skinned(x, side * radius(x)));
  }
  ctx.closePath();
  ctx.fill();
  ctx.stroke();
}

function bar(length, r, colour) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(-r, -r, length + 2 * r, 2 * r, r);
  ctx.fill();
}

// @joint elbow -170..170 = -60
// @joint spread 5..150 = 80 plain
