// SVG documents give the matrices and the picture that they give in Chromium.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { DEGREE, assertClose, fromCanvas, turned } from "./support/geometry.js";
import { SCALED, assertAlike, assertUnlike, decode } from "./support/likeness.js";
import { randomSvg } from "./support/random-svg.js";
import { Programs, openPlayground } from "./support/real.js";
import { ROOT, startSite } from "./support/site.js";

const SEEDS = Number(process.env.HINGEBOOK_ROUNDS ?? 8);
const FRAME = 41;

/** Thin strokes and dashes are smoothed a little differently. */
const EDGES = { levels: 28, pixels: 40 };

const FAMILIES = { still: {}, "with shared parts": { reuse: true }, animated: { motion: true } };

const programs = new Programs("svg");
copyFileSync(join(ROOT, "tests/cases/svg/crab/crab.svg"), programs.path("crab.svg"));
let site;

before(async () => {
  site = await startSite();
});

after(async () => {
  await site.close();
  programs.remove();
});

for (const [family, features] of Object.entries(FAMILIES)) {
  test(`random documents, ${family}`, async (t) => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const [name, frame] = [`${family.split(" ")[0]}-${seed}.svg`, features.motion ? FRAME : 0];
      writeFileSync(programs.path(name), randomSvg(seed, features));
      const { draws, picture } = await inChromium(name, frame);
      if (!features.reuse) assertSameMatrices(name, programs.draws(name, frame), draws);
      assertAlike(t, name, picture, programs.render(name, frame), EDGES);
    }
  });
}

test("a page whose script builds and moves its parts", async (t) => {
  const name = "scripted.html";
  const { draws, picture } = await inChromium(name, FRAME);
  assertSameMatrices(name, programs.draws(name, FRAME), draws);
  assertAlike(t, name, picture, programs.render(name, FRAME), EDGES);
  for (const text of ['finger.classList.add("hot")', "translate(40 0)"]) {
    assertUnlike(text, picture, programs.renderWithout(name, text, FRAME), EDGES);
  }
});

test("the workbench paints a file as Chromium does", async (t) => {
  const bench = await openPlayground(site);
  const [real, painted] = await programs.paint(bench, ["crab.svg"], (await inChromium("crab.svg", 0)).picture);
  assertAlike(t, "crab painted", real, painted, SCALED);
  assert.deepEqual(bench.faults, []);
});

test("the starter opens, and a dragged part turns its own group", async () => {
  const bench = await site.open("#/playground", { viewport: { width: 1366, height: 640 }, painted: false });
  await (await bench.drawer()).getByText("SVG", { exact: true }).and(bench.page.locator("a, button")).click();
  await bench.until(({ trace }) => trace.dialect === "svg" && trace.joints.length === 4);
  await bench.call("select", await bench.part("shade"));
  await bench.settle();
  const [from, middle] = [await bench.point(await bench.part("shade")), await bench.point(await bench.part("bar", 2))];
  await bench.drag(from, turned(from, middle, -20 * DEGREE));
  const turns = (await bench.state()).trace.joints.map(({ value }) => value);
  assert.ok(turns[3] < -10, `the head turns: ${turns}`);
  assert.deepEqual([turns.slice(0, 3), bench.faults], [[0, 0, 0], []]);
});

/** Chromium solves a pacing curve only roughly, and the box around an arc depends on how that is cut up. */
function assertSameMatrices(name, ours, real) {
  assert.ok(real.length > 0);
  assert.deepEqual(ours.map(({ call }) => call), real.map(({ call }) => call), name);
  for (const [index, { matrix, line }] of ours.entries()) {
    const wanted = fromCanvas(real[index].matrix);
    assertClose(matrix.slice(0, 12), wanted.slice(0, 12), 0.005, `${name}, line ${line}`);
    assertClose(matrix.slice(12), wanted.slice(12), 0.1, `${name}, line ${line}`);
  }
}

/** Each shape's `getCTM`, and the picture, with the clock stopped at a frame. */
async function inChromium(name, frame) {
  const { page } = await site.blank();
  await page.route("**/*", (route) => {
    const wanted = route.request().url().replace(`${site.url}real/`, "");
    return /^[\w.-]+$/.test(wanted) ? route.fulfill({ path: programs.path(wanted) }) : route.abort();
  });
  await page.goto(`${site.url}real/${name}`);
  const { draws, width, height } = await page.evaluate(async (seconds) => {
    const svg = document.querySelector("svg");
    svg.pauseAnimations();
    svg.setCurrentTime(seconds);
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = 1000 * seconds;
    }
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const shapes = [...svg.querySelectorAll("rect, circle, ellipse, line, polygon, polyline, path, image")];
    const draws = shapes.filter((shape) => !shape.closest("defs")).map((shape) => ({ call: shape.tagName, matrix: [..."abcdef"].map((entry) => shape.getCTM()[entry]) }));
    return { draws, width: svg.width.baseVal.value, height: svg.height.baseVal.value };
  }, frame / 60);
  const picture = decode(await page.screenshot({ clip: { x: 0, y: 0, width, height } }));
  await page.close();
  return { draws, picture };
}
