// The browser decodes a program's images, and both GPU painters lay them on its shapes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { scratch } from "./support/files.js";
import { near } from "./support/pixels.js";
import { COARSE, startSite } from "./support/site.js";

const SKETCH = `let map, tilt = 0;
function preload() { map = loadImage("map.jpg"); }
function setup() { createCanvas(300, 300, WEBGL); }
function draw() { background(255); noStroke(); rotateZ(tilt); texture(map); plane(280); }
`;

/** Wider than a colour map may be, with a red top and a blue bottom. */
function paintJpeg() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 5000, height: 200 });
  const context = canvas.getContext("2d");
  for (const [half, colour] of ["#d02020", "#2020d0"].entries()) {
    context.fillStyle = colour;
    context.fillRect(0, 100 * half, 5000, 100);
  }
  return canvas.toDataURL("image/jpeg").split(",")[1];
}

/** Counts what either API is given to upload at the scaled image's width. */
function countUploads() {
  window.uploads = 0;
  const watch = (owner, name, width) => {
    const real = owner[name];
    owner[name] = function (...args) {
      if (width(args) === 1666) window.uploads++;
      return real.apply(this, args);
    };
  };
  watch(WebGL2RenderingContext.prototype, "texImage2D", (args) => args[3]);
  if (window.GPUDevice) watch(window.GPUDevice.prototype, "createTexture", ([{ size }]) => size.width);
}

for (const backend of ["webgl2", "webgpu"]) {
  test(`a JPEG is scaled down, uploaded once and shown the right way up, on ${backend}`, async (t) => {
    const site = await startSite(backend, COARSE);
    t.after(() => site.close());
    const bench = await site.open("#/playground");
    await bench.page.evaluate(countUploads);
    const { folder } = scratch(t, { "sketch.js": SKETCH, "map.jpg": Buffer.from(await bench.page.evaluate(paintJpeg), "base64") });
    await bench.drop([folder], "Stage");
    await bench.page.waitForFunction(() => window.uploads > 0);
    await bench.call("setJoint", "tilt", 0.05);
    await bench.rest();
    await bench.settle();
    const pixels = await bench.pixels();
    assert.ok(pixels.share(await bench.point("Stage", 0.55, 0.35), near([0xd0, 0x20, 0x20], 12)) > 0.8);
    assert.ok(pixels.share(await bench.point("Stage", 0.55, 0.65), near([0x20, 0x20, 0xd0], 12)) > 0.8);
    assert.deepEqual([await bench.page.evaluate(() => window.uploads), bench.faults], [1, []]);
  });
}
