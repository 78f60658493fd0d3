// The page says nothing that its picture denies, and what a hand does reaches the program.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { workbookText } from "./support/files.js";
import { COARSE, startSite } from "./support/site.js";

const STEERED = `<canvas id="c" width="200" height="200"></canvas><script>
const pen = c.getContext("2d");
let x = 0;
for (const type of ["keydown", "keypress", "keyup"]) {
  addEventListener(type, (it) => console.log(type, it.key, it.code, it.keyCode, it.shiftKey));
}
addEventListener("keydown", (event) => { if (event.key === "ArrowRight") x += 25; });
addEventListener("mousemove", () => {});
(function draw() {
  pen.reset();
  pen.translate(x, 50);
  pen.fillRect(0, 0, 40, 40);
  requestAnimationFrame(draw);
})();
</script>`;

let site, bench, page;

before(async () => (site = await startSite("webgl2", COARSE)));
beforeEach(async () => {
  bench = await site.open("#/playground", { painted: false });
  ({ page } = bench);
});
afterEach(() => bench.close());
after(() => site.close());

async function start(lesson, id) {
  await bench.turnTo(`#/${lesson}`);
  const section = page.locator(`.exercise[data-file="${id}.exercise"]`);
  await bench.push("Start", section);
  const check = () => bench.push("Check", section).then(() => section.locator(".verdict").textContent());
  return { section, check };
}

test("a menu stays open while the mouse goes into it", async () => {
  await bench.turnTo("#/two-arms");
  await bench.call("select", 2);
  for (const [menu, item] of [
    ["Panels", "Show how a part got here"],
    ["Compare", "crab.js"],
    ["Show", "Trail of the point that you click"],
    ["from canvas", "body"],
  ]) {
    await bench.reach(menu);
    await bench.approach(item);
    await page.waitForTimeout(600);
    await bench.click(item);
    if (await bench.shows(item)) await bench.reach(menu);
  }
  assert.deepEqual([await bench.shows("Swap"), (await bench.state()).base], [true, await bench.part("body")]);
});

test("a pose is graded at the time on the clock, and its solution puts every joint right", async () => {
  const { section, check } = await start("solar-system", "solar-eclipse");
  const day = await bench.joint("day");
  await bench.enter("day", "55");
  await bench.enter("time", "2");
  await bench.push("Show the solution", section);
  assert.deepEqual([await bench.joint("day"), (await bench.state()).time], [day, 0]);
  assert.match(await check(), /^Right/);
  await bench.enter("time", "2");
  assert.equal(await section.locator(".verdict").textContent(), "", "the verdict does not outlast its pose");
  assert.match(await check(), /^Not yet/);
  assert.equal((await bench.state()).time, 2);
});

test("an order exercise grades the code, and a question shows its own figure when it is checked", async () => {
  const order = await start("chain-of-joints", "arm-order");
  await bench.rewrite(workbookText("one-arm.js"));
  assert.match(await order.check(), /^Right/);
  await bench.rewrite("ctx.fillRect(0, 0, 9, 9);");
  assert.match(await order.check(), /^Not yet/);
  assert.equal((await bench.state()).code, "ctx.fillRect(0, 0, 9, 9);");

  const { section, check } = await start("chain-of-joints", "arm-wrist-position");
  await bench.rewrite(workbookText("one-arm.js").replace("150", "10"));
  await section.locator("input").first().fill("-8/2");
  await section.locator("input").last().fill("240");
  assert.match(await check(), /^Not yet.*at x/);
  assert.equal((await bench.state()).code, workbookText("one-arm.js"));
  await section.locator("input").first().fill("-540/-2");
  assert.match(await check(), /^Right/);
});

test("a paste that fails shows nothing of the last, and a listing in C is known by its casts", async () => {
  const paste = async (text) => {
    await (await bench.drawer()).getByLabel("Paste your program").fill(text);
    return bench.until((it) => it.code === text && it);
  };
  await paste("ctx.rotate(time);\nctx.fillRect(0, 0, 9, 9);");
  await bench.enter("time", "3");
  await bench.call("seek", 1);
  const { parts, time, step } = await paste("ctx.rotate(");
  assert.deepEqual([parts, time, step], [[], 0, null]);
  const { trace } = await paste("glRotatef ((GLfloat) lap, 0.0, 0.0, 1.0);\nglutWireSphere(0.5, 8, 8);");
  assert.deepEqual([trace.diagnostics, trace.joints.map(({ name }) => name)], [[], ["lap"]]);
});

test("a program gets the very keys that it gets as a page of its own", async () => {
  const KEYS = ["Shift+Digit8", "Shift+KeyA", "Comma", "Enter", "Space", "ArrowLeft", "NumpadMultiply", "F2"];
  const [real, heard] = [await (await site.profile()).newPage(), []];
  real.on("console", (message) => heard.push(message.text()));
  await real.setContent(STEERED);
  for (const key of KEYS) await real.keyboard.press(key);
  await real.close();

  await bench.call("openProgram", "keys.html", STEERED);
  await bench.reach("Use the program");
  await bench.press(...KEYS);
  const { console } = await bench.until((state) => state.console.includes("keyup F2") && state);
  assert.deepEqual(console.trimEnd().split("\n"), heard);
  assert.ok(heard.includes("keypress * Digit8 42 true"));
});

test("recorded input outlasts a passing pointer and an edit, and goes to both sides of a comparison", async () => {
  const x = async () => (await bench.state()).trace.steps.find(({ call }) => call === "translate").args[0];
  await bench.call("openProgram", "keys.html", STEERED);
  await bench.reach("Use the program");
  await bench.until(({ time }) => time > 0.3);
  await bench.press("ArrowRight", "ArrowRight");
  await bench.reach("Pause");
  const { time } = await bench.state();
  await bench.enter("time", "0.1");
  await bench.approach("Stage");
  assert.deepEqual([await x(), (await bench.state()).playing], [0, false]);
  await bench.call("setJoint", "time", time);
  await bench.press("Escape");
  assert.equal(await x(), 50);

  await bench.reach("Compare");
  await bench.reach("With a copy of the code as it is now");
  assert.deepEqual([await bench.shows("Swap"), await bench.shows("First difference")], [true, false]);
  await bench.rewrite(STEERED.replace("25", "30"));
  await bench.until(async () => (await x()) === 60);
  await bench.until(() => bench.shows("First difference"));
});

test("a breakpoint moves to a line with a step, a refusal names its file's line, and a link keeps its comparison", async () => {
  await bench.load("==> a.js <==\nctx.save();\n==> b.js <==\n// idle\nctx.fillRect(0, 0, 9, 9);\nctx.restore();\n");
  await bench.push("b.js");
  await bench.reach("number 4");
  await bench.says("line 1 of b.js");
  await bench.reach("breakpoint 4");
  await bench.press("c");
  assert.equal((await bench.state()).step, 1);

  await bench.call("compare", "other.js", "ctx.rotate(1);");
  await bench.push("Share");
  await bench.visit(await page.locator("#link").inputValue());
  await bench.reload();
  await bench.reach("Swap");
  assert.equal((await bench.state()).code, "ctx.rotate(1);");
});
