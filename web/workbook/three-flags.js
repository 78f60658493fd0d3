const COLOURS = { blue: "#7fb5e6", pink: "#d692d4", gold: "#e9b468" };

ctx.translate(80, 300);
ctx.fillStyle = "#7cc495";
ctx.fillRect(0, 0, 440, 10); // @part lawn

ctx.translate(60, 0);
flag("blue");
ctx.save();
ctx.translate(90, 0);
ctx.rotate(0.5);
flag("pink");
ctx.restore();
ctx.translate(220, 0);
flag("gold");

function flag(name) {
  ctx.fillStyle = COLOURS[name];
  ctx.fill(new Path2D("M-5 0 V-150 H5 L75 -120 L5 -90 V0 Z")); // @part flag
}
