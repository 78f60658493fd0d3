// The list of programs, and the earlier versions of whatever a student has written.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { PNG } from "pngjs";

import { scratch, workbookText } from "./support/files.js";
import { COARSE, startSite } from "./support/site.js";

const tile = (size) => `ctx.fillRect(0, 0, ${size}, 50);\n`;

let site, bench, page;

before(async () => (site = await startSite("webgl2", COARSE)));
beforeEach(async () => {
  bench = await site.open("#/playground", { painted: false });
  ({ page } = bench);
});
afterEach(() => bench.close());
after(() => site.close());

const button = (name) => page.locator("#lesson").getByRole("button", { name, exact: true });
const starter = (name) => page.locator("#lesson a[data-figure]", { hasText: name }).first();
const holds = (text) => bench.until(({ code }) => code === text);

async function paste(text) {
  await (await bench.drawer()).getByLabel("Paste your program").fill(text);
  await holds(text);
}

test("pastes and starters become entries, which are renamed, duplicated, deleted and brought back", async () => {
  await paste(tile(1));
  for (const name of ["p5.js", "OpenGL"]) await bench.reach(starter(name));
  await bench.click(await bench.point("Stage", 0.02, 0.9));
  await bench.paste(tile(2));
  await bench.reload();
  assert.deepEqual([await bench.names(), (await bench.state()).code], [["pasted 2", "starter-gl.c", "starter-p5.js", "pasted"], tile(2)]);

  await bench.reach(button("pasted"));
  await holds(tile(1));
  await bench.reach(button("Rename"));
  await bench.type("<b>Arm");
  await bench.press("Enter");
  assert.equal(await page.getByLabel("The program's name").count(), 0);
  await bench.reach(button("Duplicate"));
  await bench.rewrite(tile(3));
  await bench.drawer();
  await button("<b>Arm").click();
  await holds(tile(1));
  assert.equal((await bench.reload()).code, tile(1), "the program that was last opened comes back");

  await bench.reach(button("Delete"));
  await holds(tile(3));
  await bench.reload();
  assert.deepEqual(await bench.names(), ["<b>Arm 2", "pasted 2", "starter-gl.c", "starter-p5.js"]);
  await bench.reach(button("<b>Arm"));
  await bench.reach(button("Bring back"));
  await holds(tile(1));

  await bench.push("Delete");
  await bench.push("<b>Arm");
  page.once("dialog", (dialog) => dialog.accept());
  await bench.push("Delete for good");
  await button("<b>Arm").waitFor({ state: "detached" });
  const texts = Object.values(await bench.stored()).filter((record) => JSON.parse(record).text === tile(1));
  assert.equal(texts.length, 1, "only the duplicate's first version has that text");
});

test("what is typed from nothing, typed over, restored or reset can be brought back after a reload", async () => {
  await bench.reach(button("New program"));
  await bench.goToLine(1);
  await bench.type("ctx.save();");
  await bench.press("Control+a");
  await bench.type("x");
  await bench.reload();
  await bench.rewrite(tile(1));
  await bench.reach("Restore");
  assert.equal((await bench.reload()).code, "x");
  const earlier = await bench.earlier();
  for (const text of [tile(1), "ctx.save();"]) assert.ok(earlier.includes(text), text);
  await bench.reach(page.locator(".versions li", { hasText: "ctx.save();" }).getByRole("button").first());
  await holds("ctx.save();");

  await bench.turnTo("#/two-arms");
  const section = page.locator('[data-file="arms-way-back.exercise"]');
  await bench.push("Start", section);
  await bench.rewrite(tile(2));
  await bench.push("Reset", section);
  await bench.turnTo("#/work");
  await bench.reload();
  await page.locator('[data-slot="answer/arms-way-back.exercise"] .name').click();
  assert.deepEqual(await bench.earlier(), [tile(2)]);
  await bench.push("Bring back");
  await bench.turnTo("#/two-arms");
  await bench.push("Continue", section);
  await holds(tile(2));
});

test("the last lesson comes back with the student's model, and its links still show the starters", async () => {
  const [written, model] = [workbookText("starter-gl.c"), `// mine\n${workbookText("starter-gl.c")}`];
  await bench.turnTo("#/own-model");
  await bench.reach(starter("Half a spider"));
  await bench.rewrite(model);
  await bench.reach(starter("The spider"));
  await holds(written);
  await bench.reach(button("Back to your model"));
  await holds(model);
  await bench.turnTo("#/two-arms");
  await bench.turnTo("#/own-model");
  await holds(model);
  assert.equal((await bench.reload()).code, model);

  await bench.rewrite(`;${model}`);
  await bench.reach("Restore");
  await bench.turnTo("#/work");
  await bench.reload();
  await bench.push("starter-gl.c");
  await holds(model);
  assert.deepEqual(await bench.earlier(), [`;${model}`]);
});

test("edits on both sides of a swap are saved", async () => {
  await paste(tile(1));
  await bench.reach("Compare");
  await bench.reach("With a copy of the code as it is now");
  for (const size of [2, 3]) {
    await bench.reach("Swap");
    await bench.rewrite(tile(size));
  }
  await bench.reload();
  for (const [name, size] of [["copy of pasted", 2], ["pasted", 3]]) {
    await bench.reach(button(name));
    await holds(tile(size));
  }
});

test("files come back byte for byte after a reload, and fifty programs of 2 MB are kept", async (t) => {
  await page.addInitScript(() => (StorageManager.prototype.persist = async () => (window.hasAsked = true)));
  await bench.reload();
  const noise = () => PNG.sync.write({ width: 730, height: 730, data: randomBytes(730 * 730 * 4) }, { deflateLevel: 0, filterType: 0 });
  const files = (number) => ({
    [`page-${number}.html`]: Buffer.from('\ufeff<link href="look.css">\r\n<canvas id="c"></canvas><script src="arm.js"></script>\r\n\r\n'),
    "arm.js": Buffer.from(`// caf\xe9\r\nc.getContext("2d").fillRect(0, 0, ${number}, 9);  `, "latin1"),
    "look.css": Buffer.from("canvas {}"),
    "skin.png": noise(),
  });
  const first = files(0);
  assert.ok(first["skin.png"].length > 2 << 20);
  for (let number = 0; number < 50; number++) {
    await page.locator("#lesson input[type=file]").setInputFiles(scratch(t, number ? files(number) : first).paths);
    await page.locator("#lesson .name", { hasText: `page-${number}.html` }).waitFor({ state: "attached" });
  }
  await bench.written();
  assert.deepEqual([await page.locator("#alert").isVisible(), await page.evaluate(() => window.hasAsked)], [false, true]);
  await bench.reload();
  assert.equal((await bench.names()).length, 50);
  await bench.reach(button("page-0.html"));
  await bench.until(({ code }) => code.includes("page-0.html"));
  assert.deepEqual(await bench.download(/^Download$/, 4, null), first);
});

test("after a seeded run of pastes, starters, restores, swaps, imports and reloads, every text can be reached", async (t) => {
  let seed = Number(process.env.HINGEBOOK_SEED ?? 7);
  const any = (list) => list[(seed = (seed * 48271) % 0x7fffffff) % list.length];
  const [saved, exports, done] = [new Set(), [], []];
  const fresh = () => tile(done.length + 1);
  const clickIfShown = async (label) => (await bench.shows(label)) && bench.click(label);
  const ACTIONS = {
    async paste() {
      await bench.turnTo("#/playground");
      await paste(fresh());
      saved.add(fresh());
    },
    async starter() {
      await bench.turnTo("#/playground");
      await bench.drawer();
      await starter("p5.js").click();
      saved.add(workbookText("starter-p5.js"));
    },
    edit: async () => saved.add((await bench.rewrite(fresh())).code),
    async extend() {
      saved.add((await bench.rewrite((await bench.state()).code.slice(0, 200) + fresh())).code);
    },
    restore: () => clickIfShown("Restore"),
    version: () => clickIfShown(any(["Your version", "The lesson's"])),
    async swap() {
      if (!(await bench.shows("Close"))) await bench.choose("Compare", any(["With a copy of the code as it is now", "crab.js"]));
      await clickIfShown("Swap");
      await ACTIONS.edit();
    },
    lesson: () => bench.turnTo(any(["#/two-arms", "#/own-model", "#/the-stack"])),
    async export() {
      await bench.turnTo("#/work");
      exports.push(Object.values(await bench.download("Export to a file"))[0]);
    },
    async import() {
      if (!exports.length) await ACTIONS.export();
      await bench.turnTo("#/work");
      await bench.pick("Import a file", scratch(t, { [`${done.length}.hingebook`]: any(exports) }).paths);
      await page.locator("#imported", { hasText: `${done.length}.hingebook` }).waitFor();
    },
    reload: () => bench.reload(),
  };
  while (done.length < Number(process.env.HINGEBOOK_ACTIONS ?? 60)) {
    const action = any(Object.keys(ACTIONS));
    await ACTIONS[action]();
    await bench.settle();
    done.push(action);
  }
  assert.deepEqual(Object.keys(ACTIONS).filter((action) => !done.includes(action)), []);

  await bench.turnTo("#/work");
  await bench.reload();
  const reached = new Set();
  for (const slot of await page.$$eval(".things > li", (rows) => rows.map((row) => row.dataset.slot))) {
    await page.locator(`[data-slot="${slot}"] .name`).click();
    await page.locator(`[data-slot="${slot}"] [aria-current=true]`).waitFor();
    for (const text of [(await bench.state()).code, ...(await bench.earlier())]) reached.add(text);
  }
  t.diagnostic(`${saved.size} texts saved`);
  assert.deepEqual([...saved].filter((text) => !reached.has(text)), [], done.join());
});
