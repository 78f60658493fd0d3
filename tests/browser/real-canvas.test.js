// Canvas2D programs give Chromium's matrices, and Chromium's picture from both 2D painters.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { fromCanvas } from "./support/geometry.js";
import { SCALED, assertAlike, assertUnlike, build, decodeUrl, encode } from "./support/likeness.js";
import { Programs, assertSameDraws, openPlayground } from "./support/real.js";
import { startSite } from "./support/site.js";

/**
 * `without` lists pieces of the program whose loss the comparison must notice. A buffer's shapes are draws here and
 * pixels in Chromium, so a program that `hasBuffers` is compared by its picture alone.
 */
const CASES = {
  "gradients.js": { without: ['conic.addColorStop(0.5, "gold");'] },
  "paths.js": {},
  "pens.js": { without: ["ctx.lineDashOffset = 7;", 'ctx.lineCap = "square";'] },
  "clips.js": { without: ['"evenodd"'] },
  "compositing.js": {},
  "cut-outs.js": {},
  "shadows.js": { without: ["ctx.shadowBlur = 14;"] },
  "colours.js": {},
  "images.html": { files: ["tiles.png"] },
  "labels.js": { tolerance: { levels: 110, pixels: 160 }, without: ['ctx.textAlign = "right";'] },
  "buffers.html": { frame: 9, tolerance: SCALED, hasBuffers: true, without: ["ctx.globalAlpha = 0.5;"] },
  "clock.html": { frame: 25 },
  "gl-matrix.html": {},
};

const programs = new Programs("canvas");
let site, bench;

before(async () => {
  const colours = [[220, 50, 40], [250, 210, 60], [40, 90, 200], [30, 160, 90]];
  const tiles = build(32, 24, (x, y, channel) => colours[Number(x >= 16) + 2 * Number(y >= 12)][channel]);
  writeFileSync(programs.path("tiles.png"), encode(tiles));
  site = await startSite();
  bench = await openPlayground(site);
});

after(async () => {
  await site.close();
  programs.remove();
});

for (const [name, { files = [], frame = 0, tolerance, without = [], hasBuffers }] of Object.entries(CASES)) {
  test(name, async (t) => {
    const frames = await inChromium(name, frame);
    const [first, { draws, picture }] = [frames[0].picture, frames.at(-1)];
    if (!hasBuffers) await t.test("has Chromium's matrices", (t) => assertSameDraws(t, programs.draws(name, frame), draws));
    await t.test("is rendered as Chromium draws it", (t) => {
      assertAlike(t, `${name} rendered`, picture, programs.render(name, frame), tolerance);
      for (const text of without) assertUnlike(text, picture, programs.renderWithout(name, text), tolerance);
    });
    await t.test("is painted in the workbench as Chromium draws it", async (t) => {
      const [real, painted] = await programs.paint(bench, [name, ...files], first);
      assertAlike(t, `${name} painted`, real, painted, tolerance ?? SCALED);
    });
  });
}

/** The draws and the picture of the first frame, and of a later one if it is asked for. */
async function inChromium(name, frame) {
  const body = `<canvas id="canvas" width="480" height="360"></canvas><script src="${name}"></script>`;
  const { page, faults } = await programs.visit(site, name, body, watchCanvas);
  const frames = [];
  for (const wanted of new Set([0, frame])) {
    const { draws, url } = await page.evaluate((wanted) => window.runTo(wanted), wanted);
    frames.push({ draws: draws.map(({ call, six }) => ({ call, matrix: fromCanvas(six) })), picture: decodeUrl(url) });
  }
  await page.close();
  assert.deepEqual(faults(), []);
  return frames;
}

/** Runs in the page before its scripts. It notes each draw, and puts the clock in the test's hands. */
function watchCanvas() {
  let [draws, waiting, frame] = [[], [], 0];
  const { prototype } = CanvasRenderingContext2D;
  for (const call of ["fill", "stroke", "fillRect", "strokeRect", "fillText", "strokeText", "drawImage"]) {
    const real = prototype[call];
    prototype[call] = function (...args) {
      const { a, b, c, d, e, f } = this.getTransform();
      draws.push({ call, six: [a, b, c, d, e, f] });
      return real.apply(this, args);
    };
  }
  performance.now = () => (1000 * frame) / 60;
  window.requestAnimationFrame = (handler) => waiting.push(handler);
  const tick = () => waiting.splice(0).forEach((handler) => handler(performance.now()));
  window.runTo = (wanted) => {
    if (draws.length === 0) tick();
    while (frame < wanted) {
      [draws, frame] = [[], frame + 1];
      tick();
    }
    return { draws, url: document.querySelector("canvas").toDataURL() };
  };
}
