// When the workbench itself fails, it comes back with the student's work.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { workbookText } from "./support/files.js";
import { near } from "./support/pixels.js";
import { COARSE, startSite } from "./support/site.js";

const TILE = 'ctx.fillStyle = "#d02090";\nctx.fillRect(0, 0, 50, 50);\n';
const EDITED = `${workbookText("robot-arm.c")}// mine\n`;

let site;

before(async () => (site = await startSite("webgl2", COARSE)));
after(() => site.close());

const sight = ({ figure, code, trace, step, selected, camera }) => ({ figure, code, joints: trace.joints, step, selected, camera });

/** A lesson's figure that has been edited, posed, turned and stepped into. */
async function atWork(on, prepare = () => {}) {
  const bench = await on.blank();
  await prepare(bench);
  await bench.visit(`${on.url}#/robot-arm`);
  await bench.rewrite(EDITED);
  await bench.enter("psi", "25");
  await bench.drag(await bench.point("Stage", 0.1, 0.9), await bench.point("Stage", 0.2, 0.8));
  await bench.click(1);
  await bench.press("End", "ArrowLeft");
  return bench;
}

async function assertComesBack(bench, fault, cause) {
  const picture = async () => {
    await bench.rest();
    const stage = await bench.box("Stage");
    // A notice lies over the top.
    return bench.pixels({ ...stage, y: stage.y + 70, height: stage.height - 70 });
  };
  const [before, painted] = [sight(await bench.state()), await picture()];
  assert.deepEqual(sight(await bench.restartedBy(fault)), before);
  assert.match(await bench.says("started again"), cause);
  assert.ok((await picture()).differences(painted) < 50, "the picture is painted again");
  await bench.call("seek", 1);
  await bench.says(/^Step 2 of/);
}

/** Takes away an element that the workbench writes to after each step. */
const panic = (bench) => () =>
  bench.page.evaluate(() => {
    document.getElementById("spoken").remove();
    hingebook.seek(hingebook.state().step);
  });

async function closePanicked(bench) {
  assert.match(bench.faults.splice(0).join(), /unreachable/);
  await bench.close();
}

describe("the workbench comes back with its text, pose, camera, step and selection", () => {
  test("after WebGL's context is lost", async () => {
    const bench = await atWork(site);
    const lose = () => bench.page.$eval("#surface", (it) => it.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    await assertComesBack(bench, lose, /graphics card/);
    await bench.page.close();
  });

  test("after WebGPU's device is lost", async (t) => {
    const other = await startSite("webgpu", COARSE);
    t.after(() => other.close());
    const bench = await atWork(other);
    const lose = () => bench.page.$eval("#surface", (it) => it.getContext("webgpu").getConfiguration().device.destroy());
    await assertComesBack(bench, lose, /graphics card/);
    assert.equal((await bench.state()).backend, "webgpu");
  });

  test("after a panic, with storage blocked, and with the other work that storage would not take", async () => {
    const bench = await atWork(site, async (bench) => {
      await bench.blockStorage();
      await bench.visit(`${site.url}#/playground`);
      await bench.load(TILE);
    });
    await assertComesBack(bench, panic(bench), /fault of its own/);
    await bench.turnTo("#/playground");
    assert.equal((await bench.state()).code, TILE);
    await closePanicked(bench);
  });

  test("after a panic in an exercise, which can then be checked", async () => {
    const bench = await site.open("#/two-arms");
    const section = bench.page.locator('[data-file="arms-way-back.exercise"]');
    await bench.push("Start", section);
    await bench.rewrite(workbookText("two-arms.js"));
    await bench.call("seek", 3);
    await assertComesBack(bench, panic(bench), /fault of its own/);
    for (const button of ["Continue", "Check"]) await bench.push(button, section);
    assert.match(await section.locator(".verdict").textContent(), /^Right/);
    await closePanicked(bench);
  });
});

test("a fault that comes straight back stops the reloading, and its program is then held", async () => {
  const bench = await site.blank({ painted: false });
  await bench.page.addInitScript(() => (Date.now = () => 1e12));
  await bench.visit(`${site.url}#/playground`);
  await bench.load(TILE);
  await bench.restartedBy(panic(bench));
  await panic(bench)();
  await bench.page.locator("#status", { hasText: "Reload the page" }).waitFor();
  const held = await bench.reload();
  assert.deepEqual([held.code, held.parts], [TILE, []]);
  await bench.click("Run anyway");
  assert.equal((await bench.state()).parts.length, 1);
  await closePanicked(bench);
});

describe("a program is not run again on reload", () => {
  async function assertHeld(bench, code) {
    const state = await bench.state();
    assert.deepEqual([state.code, state.parts, state.console], [code, [], ""]);
    await bench.says(/did not finish last time/);
  }

  test("if it ran out of time, until it is edited", async () => {
    const bench = await site.open("#/playground");
    const code = `${TILE}console.log("ran");\nfor (;;);`;
    assert.match((await bench.load(code)).console, /ran/);
    for (let reloads = 0; reloads < 2; reloads++) await bench.reload().then(() => assertHeld(bench, code));
    await bench.rewrite(TILE);
    assert.equal((await bench.reload()).parts.length, 1);
    await bench.rest();
    assert.ok((await bench.pixels()).area(near([0xd0, 0x20, 0x90])) > 10_000);
    await bench.close();
  });

  test("if its tab was closed while it hung, until the reader asks", async () => {
    const profile = await site.profile();
    const first = await site.open("#/playground", { profile, painted: false });
    const code = `${TILE}for (let i = 0; i < 1e5; i++);`;
    // Storage is taken as it is at the sandbox's first look at the clock, which is all that a killed tab would leave.
    const left = await first.page.evaluate((code) => {
      const now = performance.now.bind(performance);
      const isRunning = () => Object.values(localStorage).join().includes("1e5") && Object.keys(localStorage).join().includes("unfinished");
      let left;
      performance.now = () => ((left ??= isRunning() ? { ...localStorage } : null), now());
      hingebook.openProgram("slow.js", code);
      return left;
    }, code);
    await first.settle();
    assert.equal((await first.reload()).parts.length, 1, "having finished, it is run");
    await first.page.evaluate((left) => Object.assign(localStorage, left), left);
    await first.close();

    const second = await site.open("#/playground", { profile, painted: false });
    await assertHeld(second, code);
    await second.click("Run anyway");
    assert.equal((await second.state()).parts.length, 1);
    await second.close();
  });
});

test("a seeded run of random clicks, keys and edits raises no fault", async (t) => {
  let seed = Number(process.env.HINGEBOOK_SEED ?? 1);
  const count = Number(process.env.HINGEBOOK_ACTIONS ?? 400);
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const any = (list) => list[Math.floor(random() * list.length)];

  const bench = await site.open("#/two-arms", { painted: false });
  const { page } = bench;
  const { mouse, keyboard } = page;
  let loads = 0;
  page.on("load", () => loads++);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);

  const PAGES = ["two-arms", "stick-figure", "the-stack", "robot-arm", "scene-graphs", "own-stack", "chaining", "playground"];
  const KEYS = "ArrowRight ArrowLeft ArrowUp ArrowDown Home End Escape Backspace Delete Control+z Control+Shift+z a c r".split(" ");
  const TEXTS = ["(", "}", "\n", "//", "/*", '"', "1e308", "-", "0", "NaN", "é😀", "ctx.restore();", "ctx.scale(0,0);", "glPopMatrix();"];
  const CONTROLS = "Step,Back,Over,Out,Last,Auto,Show,Compare,Panels,Swap,Restore,Your version,Problem,Shared parts,Move axes,Move shape,node 1".split(",");
  const within = ({ x, y, width, height }) => [x + random() * width, y + random() * height];
  const anywhere = async (label) => {
    return within((await page.evaluate((label) => hingebook.locate(label), label)) ?? (await page.locator("#surface").boundingBox()));
  };
  const clickAny = (selector) => page.$$eval(selector, (all, at) => all[Math.floor(at * all.length)]?.click(), random());
  const ACTIONS = {
    click: async () => mouse.click(...(await anywhere(""))),
    control: async () => mouse.click(...(await anywhere(any(CONTROLS)))),
    part: async () => mouse.click(...(await anywhere(any([0, 1, 2, 3])))),
    async drag() {
      await mouse.move(...(await anywhere(any(["", "Stage", 1, 2]))));
      await mouse.down();
      await bench.settle(1);
      await mouse.move(...(await anywhere("")));
      await bench.settle(1);
      await mouse.up();
    },
    wheel: () => mouse.wheel(0, any([-900, 120, 900])),
    key: () => keyboard.press(any(KEYS)),
    async edit() {
      await mouse.click(...(await anywhere("Code")));
      await bench.settle(2);
      await keyboard.insertText(any(TEXTS));
    },
    link: () => clickAny("#lesson [data-figure]"),
    exercise: () => clickAny(".exercise :is(button, input)"),
    form: () => clickAny("#form :is(button, input)"),
    elsewhere: () => (random() < 0.6 ? bench.turnTo(`#/${any(PAGES)}`) : clickAny("#as-form, #theme")),
  };

  const [done, texts] = [[], new Set()];
  while (done.length < count) {
    done.push(any(Object.keys(ACTIONS)));
    await ACTIONS[done.at(-1)]();
    texts.add(await page.evaluate(() => new Promise(requestAnimationFrame).then(() => hingebook.state().code)));
    assert.deepEqual([bench.faults, loads], [[], 0], `at action ${done.length}, after ${done.slice(-8)}`);
  }
  t.diagnostic(`${texts.size} different programs`);
  assert.ok(texts.size > count / 20, "the actions reached the programs");
  assert.equal((await bench.load(TILE)).parts.length, 1);
  await bench.close();
});
