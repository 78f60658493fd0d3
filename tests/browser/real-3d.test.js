// three.js and WebGL pages give the matrices and the picture that they give in Chromium.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launch } from "./support/chromium.js";
import { command } from "./support/command.js";
import { assertClose, multiply } from "./support/geometry.js";
import { assertAlike, assertUnlike, decode, decodeUrl } from "./support/likeness.js";
import { randomGraph } from "./support/random-graph.js";
import { STYLES, randomWebGl } from "./support/random-webgl.js";
import { serve } from "./support/server.js";
import { ROOT } from "./support/site.js";

const SEEDS = Number(process.env.HINGEBOOK_ROUNDS ?? 3);

/** The painters have one lighting model, which is near to the library's and not the same. */
const LIT = { levels: 28, pixels: 150 };
const FLAT = { levels: 20, pixels: 40 };

const folder = mkdtempSync(join(tmpdir(), "hingebook-"));
let browser, host, page;

before(async () => {
  [browser, host] = await Promise.all([launch("webgl2"), serve({ "/node_modules/": join(ROOT, "node_modules"), "/": folder })]);
  page = await browser.newPage();
  await page.route((url) => url.origin !== host.origin, (route) => route.abort());
});

after(async () => {
  await browser.close();
  host.close();
  rmSync(folder, { recursive: true });
});

async function real(text) {
  writeFileSync(join(folder, "real.html"), text);
  await page.goto(`${host.origin}/real.html`);
  const [draws, url] = await page.evaluate(() => [window.draws, document.querySelector("canvas").toDataURL()]);
  return { draws, picture: decodeUrl(url) };
}

function ours(text) {
  const [file, png] = ["ours.html", "ours.png"].map((name) => join(folder, name));
  writeFileSync(file, text);
  const { steps, diagnostics } = JSON.parse(command(["trace", file, "--json"], ROOT).stdout);
  assert.deepEqual(diagnostics.filter(({ code, severity }) => severity === "error" || code === "unsupported"), []);
  command(["render", file, "-o", png], ROOT);
  return { steps, draws: steps.filter((step) => step.kind === "draw"), picture: decode(readFileSync(png)) };
}

for (const [revision, folderName] of [[188, "three"], [124, "three-r124"]]) {
  test(`random graphs of three.js r${revision}`, async (t) => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const text = `<!-- three@0.${revision}.0 -->${randomGraph(seed, `/node_modules/${folderName}/build/three.module.js`, revision < 150)}`;
      const [theirs, own] = [await real(text), ours(text)];
      assert.equal(own.draws.length, theirs.draws.length);
      own.draws.forEach((draw, index) => assertClose(draw.matrix, theirs.draws[index], 1e-9, `seed ${seed}, line ${draw.line}`));
      assertAlike(t, `r${revision} seed ${seed}`, theirs.picture, own.picture, LIT);
      if (seed === 1) assertUnlike("a camera that has moved", theirs.picture, ours(text.replace("(3, 4, 11)", "(4, 4, 11)")).picture, LIT);
    }
  });
}

for (const [name, style] of Object.entries(STYLES)) {
  test(`random models in WebGL, with ${name}`, async (t) => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { page: text, turns } = randomWebGl(seed, style);
      const [theirs, own] = [await real(text), ours(text)];
      assert.equal(own.draws.length, theirs.draws.length);
      own.draws.forEach((draw, index) => assertClose(multiply(draw.projection, draw.matrix), theirs.draws[index], 1e-4, `seed ${seed}`));
      const count = (call) => own.steps.filter((step) => step.call === call).length;
      assert.deepEqual([count("rotate"), count("transform")], [turns, 0], "every factor is known for what it is");
      assertAlike(t, `${name} seed ${seed}`, theirs.picture, own.picture, FLAT);
    }
  });
}
