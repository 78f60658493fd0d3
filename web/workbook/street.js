screen();
ctx.translate(200, 170);
ctx.rotate(-0.3);
ctx.translate(-120, 0);
street();

// The sky, with a cross in its middle. Nothing shows beyond it.
function screen() {
  patch("#bcdcf5", "M0 0 H400 V340 H0 Z"); // @part sky
  patch("#8890a4", "M199 0 h2 V340 h-2 Z M0 169 H400 v2 H0 Z"); // @part cross
  ctx.clip(new Path2D("M0 0 H400 V340 H0 Z"));
}

function street() {
  patch("#7cc495", "M-130 0 H260 V24 H-130 Z"); // @part grass
  patch("#e9b468", "M-110 0 V-60 H-30 V0 Z"); // @part house
  patch("#e8806a", "M-122 -60 L-70 -104 L-18 -60 Z"); // @part roof
  patch("#a9876b", "M113 0 V-50 H127 V0 Z"); // @part trunk
  patch("#5aa877", "M84 -76 a36 36 0 1 1 0 1 Z"); // @part crown
}

function patch(colour, outline) {
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(outline));
}

// @canvas 400 340
