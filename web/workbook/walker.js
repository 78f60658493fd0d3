ctx.translate(300, 300);
walker({ drop, hipL, kneeL, hipR, kneeR, swing });

function walker({ drop, hipL, kneeL, hipR, kneeR, swing }) {
  ground(); // @part ground
  ctx.save();
  ctx.translate(0, drop);
  arm(-swing, "#5f95c6");
  leg(hipR, kneeR, "#7a74c0");
  leg(hipL, kneeL, "#9a94e0");
  stick(-92, -8, 25, "#7cc495"); // @part torso
  head(); // @part head
  arm(swing, "#7fb5e6");
  ctx.restore();
}

function leg(hip, knee, colour) {
  ctx.save();
  turn(hip);
  stick(0, 80, 16, colour); // @part thigh
  ctx.translate(0, 80);
  turn(knee);
  stick(0, 76, 13, colour); // @part shin
  patch("#3d4358", "M-14 72 H12 Q36 76 36 92 H-14 Z"); // @part shoe
  ctx.restore();
}

function arm(shoulder, colour) {
  ctx.save();
  ctx.translate(0, -88);
  turn(shoulder);
  stick(0, 58, 11, colour); // @part upperArm
  ctx.translate(0, 58);
  turn(-35);
  stick(0, 48, 9, "#e9b468"); // @part forearm
  ctx.restore();
}

function head() {
  patch("#e9b468", "M-24 -146 a28 28 0 1 1 0 1 Z");
  patch("#e8806a", "M-25 -152 a29 29 0 0 1 58 0 h18 v6 h-76 Z"); // @part cap
  patch("#3d4358", "M16 -138 a3 3 0 1 1 0 1 Z"); // @part eye
}

function ground() {
  patch("#dde1ea", "M-140 174 a140 17 0 1 1 0 1 Z");
}

function turn(degrees) {
  ctx.rotate((degrees * Math.PI) / 180);
}

function stick(from, to, r, colour) { // along the y axis
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(-r, from - r, 2 * r, to - from + 2 * r, r);
  ctx.fill();
}

function patch(colour, outline) {
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(outline));
}

// @joint drop -60..60 = 18
// @joint hipL -120..60 = -30
// @joint kneeL 0..140 = 5
// @joint hipR -120..60 = 20
// @joint kneeR 0..140 = 15
// @joint swing -120..120 = 30
