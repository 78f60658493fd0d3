// A program that goes wrong leaves the page working and its text intact.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";

import { cappedCommand } from "./support/command.js";
import { scratch } from "./support/files.js";
import { near, Pixels } from "./support/pixels.js";
import { nested, RUNAWAYS, TILE } from "./support/runaways.js";
import { COARSE, startSite } from "./support/site.js";

const isTile = near([0xd0, 0x20, 0x90]);

const errors = ({ trace }) =>
  trace.diagnostics.filter(({ severity }) => severity === "error").map(({ code, line }) => ({ code, line }));

let site, bench;

before(async () => {
  site = await startSite("webgl2", COARSE);
  bench = await site.open("#/two-arms");
});
afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
after(() => site.close());

async function assertTileShows() {
  await bench.rest();
  assert.ok((await bench.pixels()).area(isTile) > 10_000, "the tile is painted");
}

async function isMarked(line) {
  const pixels = await bench.pixels(`line ${line}`);
  return pixels.area(([red, green, blue]) => red > Math.max(green, blue) + 8) > pixels.area(() => true) / 2;
}

describe("typed into a working program", () => {
  const MISTAKES = {
    "an endless loop": ["for(let i=0;i<1;i*2);", "limit"],
    "an endless loop with nothing in it": ["for(;;);", "limit"],
    "endless recursion": ["(f=()=>f())()", "limit"],
    "a syntax error": ["ctx.()", "syntax"],
    "a call of nothing": ["ctx.f()", "runtime"],
  };
  for (const [name, [text, code]] of Object.entries(MISTAKES)) {
    test(`${name} is shown at its line while the last picture stays`, async () => {
      await bench.load(TILE);
      await bench.goToLine(3);
      await bench.type(text);
      if (name.startsWith("an endless loop")) await bench.box("Run anyway");
      const state = await bench.edited();
      assert.equal(state.code, TILE + text);
      assert.deepEqual(errors(state), [{ code, line: 3 }]);
      await assertTileShows();
      assert.deepEqual([await isMarked(2), await isMarked(3)], [false, true]);

      await bench.goToLine(3);
      await bench.type("//");
      assert.deepEqual(errors(await bench.edited()), []);
    });
  }
});

describe("opened whole", () => {
  for (const { name, file, code, line, names, draws } of RUNAWAYS) {
    test(`${name} ends at a limit, here and on the command line, and the next program runs`, async (t) => {
      const checking = cappedCommand("check", "--json", ...scratch(t, { [file]: code, "next.js": `${TILE}\nctx.f();` }).paths);
      // Up to a million steps need not cross from the page.
      const state = await bench.page.evaluate(
        ([file, code]) => {
          hingebook.openProgram(file, code);
          const state = hingebook.state();
          return { isIntact: state.code === code, trace: { diagnostics: state.trace.diagnostics } };
        },
        [`${name} ${file}`, code],
      );
      assert.ok(state.isIntact, "the text is intact");
      assert.deepEqual(errors(state), [{ code: "limit", line }]);
      assert.match(state.trace.diagnostics[0].message, names);
      if (draws) await assertTileShows();
      const next = await bench.load(`${TILE}console.log(6 * 7);`);
      assert.deepEqual([errors(next), next.console.trim()], [[], "42"]);

      const { status, stdout, stderr } = await checking;
      assert.equal(status, 1, stderr);
      assert.deepEqual(errors({ trace: JSON.parse(stdout) }), [{ code: "limit", line }, { code: "runtime", line: 4 }]);
      assert.match(JSON.parse(stdout).diagnostics[0].message, names);
    });
  }

  test("calls nest 200 deep and no deeper, as on the command line", async () => {
    const nest = async (depth) => errors(await bench.load(`function f(n) { if (n > 1) [n - 1].forEach(f); }\nf(${depth});`));
    assert.deepEqual([await nest(200), await nest(201)], [[], [{ code: "limit", line: 1 }]]);
  });

  test("what a runaway drew is rendered under the cap, however fine its solids", async (t) => {
    const [path] = scratch(t, { "balls.c": "glColor3f(0.816, 0.125, 0.565);\nfor (;;) glutSolidSphere(1, 256, 256);" }).paths;
    const { status, stderr } = await cappedCommand("render", path, "-o", `${path}.png`);
    assert.deepEqual([status, /limit/.test(stderr)], [1, true], stderr);
    assert.ok(new Pixels(readFileSync(`${path}.png`), { x: 0, y: 0, width: 600, height: 600 }).area(([red, green]) => red > green + 60) > 10_000);
  });

  test("too many triangles for a software driver are rendered plainly, and far too many are refused", async (t) => {
    const render = (count) => {
      const [path] = scratch(t, { "balls.c": `for (int i = 0; i < ${count}; i++) glutSolidSphere(1, 256, 256);` }).paths;
      return cappedCommand("render", path, "-o", `${path}.png`);
    };
    const [many, more] = [await render(40), await render(1000)];
    assert.equal(many.status, 0, many.stderr);
    assert.deepEqual([more.status, /limit of 100,000,000 triangles/.test(more.stderr)], [2, true], more.stderr);
  });

  test("the console keeps its last 64 KB", async (t) => {
    const code = `${TILE}for (let i = 0; i <= 2000; i++) console.log("é".repeat(500), i);`;
    const state = await bench.load(code);
    assert.deepEqual(errors(state), []);
    const { status, stdout, stderr } = await cappedCommand("trace", "--json", ...scratch(t, { "chatty.js": code }).paths);
    assert.deepEqual([status, JSON.parse(stdout).steps.length > 0], [0, true]);
    assert.ok(Buffer.byteLength(stderr) <= 65_536 + 100);
    assert.ok(stderr.includes(state.console.slice(-30_000)), "the command line prints the same end");
    const size = Buffer.byteLength(state.console);
    assert.ok(size > 60_000 && size <= 65_536, `${size} bytes`);
    assert.match(state.console.slice(-20), / 2000\s*$/);
  });

  test("a sphere with a million slices is the one with 256", async (t) => {
    const sphere = (slices) => `glColor3f(0.8, 0.1, 0.5);\nglutWireSphere(1, ${slices}, 4);\nglutSolidSphere(0.5, ${slices}, ${slices});\n`;
    const pictures = [];
    for (const slices of [1_000_000, 256, 64]) {
      await bench.call("openProgram", `sphere-${slices}.c`, sphere(slices));
      assert.deepEqual(errors(await bench.state()), []);
      await bench.rest();
      const [path] = scratch(t, { "sphere.c": sphere(slices) }).paths;
      const { status, stderr } = await cappedCommand("render", path, "-o", `${path}.png`);
      assert.equal(status, 0, stderr);
      pictures.push({ shown: await bench.pixels(), written: readFileSync(`${path}.png`) });
    }
    const [million, most, fewer] = pictures;
    const likeness = ({ shown, written }) => [shown.differences(most.shown) === 0, written.equals(most.written)];
    assert.deepEqual([million, fewer].map(likeness), [[true, true], [false, false]]);
  });

  const WITHIN_LIMITS = {
    "100 nested calls": `function f(n) { if (n > 1) f(n - 1); else { ${TILE} } }\nf(100);`,
    "100 levels of blocks": nested("{", TILE, "}", 99),
    "100 levels of brackets": TILE.replace("50", nested("(", "50", ")", 99)),
    "100 levels of arrays": `const deep = ${nested("[", "", "]", 100)};\n${TILE}`,
    "100 levels of functions": nested("(() => {", TILE, "})();", 49),
    "100 open saves": `for (let i = 0; i < 100; i++) ctx.save();\n${TILE}for (let i = 0; i < 100; i++) ctx.restore();`,
  };
  for (const [name, text] of Object.entries(WITHIN_LIMITS)) {
    test(`${name} work`, async () => {
      const state = await bench.load(text);
      assert.deepEqual([errors(state), state.parts.length], [[], 1]);
      await bench.call("seek", state.parts[0].step);
      await assertTileShows();
    });
  }
});
