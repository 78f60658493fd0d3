// Random listings give the same matrices in `hingebook trace` as on Chromium's own canvas.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import names from "color-name";

import { launch } from "./support/chromium.js";
import { assertClose, fromCanvas } from "./support/geometry.js";
import { BIN } from "./support/site.js";

const SEEDS = 40;
const LINES = 60;

const ODD_ARGUMENTS = [
  ...["NaN", "undefined", "Infinity", "-Infinity", "null", "true", "[]", "[2]", "{}", "{ valueOf: () => 1.5 }"],
  ...['"2"', '" -1.5 "', '"1e1"', '"0x2"', '""', '"3px"'],
];

/** Each family is the everyday calls, with a chance of something else for a line or an argument. */
const FAMILIES = {
  "everyday calls": {},
  "arguments that are not plain numbers": { oddArguments: 0.15 },
  "singular matrices": {
    extras: [
      "ctx.scale(0, 1)",
      "ctx.scale(2, 0)",
      "ctx.scale(0, 0)",
      "ctx.transform(1, 0, 2, 0, 5, 6)",
      "ctx.setTransform(1, 2, 2, 4, 5, 6)",
      "ctx.setTransform(0, 0, 0, 0, 0, 0)",
    ],
  },
  "resets and matrix objects": {
    extras: [
      "ctx.reset()",
      "canvas.width = 600",
      "ctx.setTransform()",
      "ctx.setTransform({ a: 2, d: -1, e: 7 })",
      "ctx.setTransform({ m11: 2, m12: 1, m42: 9 })",
      "ctx.setTransform(ctx.getTransform().multiply(new DOMMatrix([1, 0.5, 0, 1, 3, 4])))",
      "ctx.setTransform(ctx.getTransform().inverse())",
    ],
  },
};

let browser, page, folder;

before(async () => {
  folder = mkdtempSync(join(tmpdir(), "hingebook-"));
  browser = await launch("none");
  page = await browser.newPage();
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

for (const [name, family] of Object.entries(FAMILIES)) {
  test(`${name} match Chromium at every step`, async () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const expected = await inChromium(listing(seed, family));
      const lines = expected.map(({ line }) => line);
      const { steps } = trace(lines);
      let size = 1;
      for (const [index, { matrix, depth }] of expected.entries()) {
        const where = `seed ${seed}, at the last of:\n${lines.slice(0, index + 1).join("\n")}`;
        const step = steps.findLast((step) => step.line === index + 1);
        assert.ok(step, `no step for ${where}`);
        // Chromium rounds each argument to single precision.
        size = Math.max(size, ...matrix.map(Math.abs));
        assertClose(step.matrix, fromCanvas(matrix), 1e-5 * size, where);
        assert.equal(step.depth, depth, where);
      }
    }
  });
}

test("colours are read as Chromium reads them, by every name and in the forms that people type", async () => {
  const colours = [
    ...Object.keys(names).flatMap((name) => [name, name.toUpperCase()]),
    ...["transparent", " red ", "Light Blue", "#0f0", "#0F08", "#00ff0080", "0f0", "#12345", "#fff;", ""],
    ...["rgb(0, 0, 0, 0.6)", "rgba(9,8,7)", "rgb(9 8 7 / 40%)", "RGB(300,-5,7.4)", "rgb(9, 8, 7", "rgb (9, 8, 7)"],
    ...["rgb(10%, 20%, 40%)", "rgb(9, 8)", "rgba(9, 8, 7, 60)", "rgba(9, 8, 7, .2)", "rgb(NaN, 0, 0)", "rgb(1e2, 0, 0)"],
    ...["hsl(120, 100%, 20%)", "hsl(480, 100%, 20%)", "hsl(-120 100% 20%)", "hsla(0.5turn, 100%, 20%, 0.4)", "hsl(120, 150%, 20%)"],
  ];
  const set = `(colour) => ((ctx.fillStyle = "#123456"), (ctx.fillStyle = colour), ctx.fillStyle)`;
  const read = `${JSON.stringify(colours)}.map(${set})`;
  const real = await page.evaluate(`{ const ctx = document.createElement("canvas").getContext("2d"); ${read} }`);
  const ours = trace([`${read}.forEach((text) => ctx.fillText(text, 0, 0));`]).steps.map(({ args }) => args[0]);
  const pairs = (values) => colours.map((colour, index) => `${colour}: ${values[index]}`);
  assert.deepEqual(pairs(ours), pairs(real));
});

function listing(seed, { oddArguments = 0, extras = [] }) {
  let state = Math.imul(seed, 0x9e3779b9);
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const between = (low, high) => (low + random() * (high - low)).toFixed(3);
  const argument = (plain) => (random() < oddArguments ? pick(ODD_ARGUMENTS) : plain);
  const length = () => argument(between(-100, 100));
  const factor = () => argument(pick([1, 1, -1]) * between(0.5, 1.8));
  const skew = () => argument(between(-0.4, 0.4));
  const six = () => [factor(), skew(), skew(), factor(), length(), length()].join(", ");
  const common = [
    () => "ctx.save()",
    () => "ctx.restore()",
    () => `ctx.translate(${length()}, ${length()})`,
    () => `ctx.rotate(${argument(between(-7, 7))})`,
    () => `ctx.scale(${factor()}, ${factor()})`,
  ];
  const rare = [
    () => `ctx.transform(${six()})`,
    () => `ctx.setTransform(${six()})`,
    () => "ctx.resetTransform()",
    () => "ctx.fillRect(0, 0, 20, 10)",
    () => "ctx.strokeRect(0, 0, 20, 10)",
    () => "ctx.beginPath(); ctx.arc(0, 0, 9, 0, 3); ctx.fill()",
  ];
  const line = () => (extras.length && random() < 0.12 ? pick(extras) : pick(random() < 0.7 ? common : rare)());
  return Array.from({ length: LINES }, () => `${line()};`);
}

function trace(lines) {
  const file = join(folder, "listing.js");
  writeFileSync(file, lines.join("\n"));
  const { stdout, error } = spawnSync(BIN, ["trace", file, "--json"], { encoding: "utf8" });
  assert.ifError(error);
  return JSON.parse(stdout);
}

/** Each line that ran, the matrix after it, and the depth, which rides on a style that save and restore keep. */
function inChromium(lines) {
  return page.evaluate((lines) => {
    const canvas = document.createElement("canvas");
    const ctx = canvas.getContext("2d");
    // Chromium drops a translate if the determinant is exactly 0. Unless a column is 0, rounding decides that.
    const isChancy = ({ a, b, c, d }) =>
      (a || b) && (c || d) && Math.abs(a * d - b * c) < 1e-6 * Math.hypot(a, b) * Math.hypot(c, d);
    return lines.map((given) => {
      const line = given.startsWith("ctx.translate") && isChancy(ctx.getTransform()) ? "ctx.rotate(1);" : given;
      new Function("canvas", "ctx", line)(canvas, ctx);
      if (line === "ctx.save();") ctx.lineDashOffset++;
      const { a, b, c, d, e, f } = ctx.getTransform();
      return { line, matrix: [a, b, c, d, e, f], depth: ctx.lineDashOffset };
    });
  }, lines);
}
