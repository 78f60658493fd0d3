// What fits on a laptop and a phone, and the stack's rows.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { COARSE, startSite } from "./support/site.js";

const LAPTOP = { width: 1366, height: 640 };
const nested = (depth) => `${"glPushMatrix(); glTranslatef(1, 0, 0);\n".repeat(depth)}glutSolidCube(1);\n${"glPopMatrix();\n".repeat(depth)}`;

let site;

before(async () => (site = await startSite("webgl2", COARSE)));
after(() => site.close());

const open = (fragment, options) => site.open(fragment, { viewport: LAPTOP, painted: false, ...options });

async function assertInside(bench, labels, { width, height }) {
  for (const label of labels) {
    const box = await bench.box(label);
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, label);
  }
}

test("a laptop shows five panels and every level at once, and a deep stack folds its middle", async () => {
  const bench = await open("#/whole-robot");
  await bench.load(nested(4));
  await bench.call("seek", 8);
  const levels = [0, 1, 2, 3, 4].map((depth) => `Level ${depth}`);
  await assertInside(bench, ["Picture", "Joints", "Timeline", "Stack", "Code", ...levels], LAPTOP);

  const height = async (level) => (await bench.box(`Level ${level}`)).height;
  assert.ok((await height(4)) > 3 * (await height(2)));
  await bench.click("Level 2");
  assert.ok((await height(2)) > 3 * (await height(4)));

  await bench.load(nested(25));
  await bench.call("seek", 50);
  await assertInside(bench, ["Level 25", "Folded levels", "Level 0"], LAPTOP);
  assert.ok(!(await bench.shows("Level 12")));
  await bench.close();
});

test("dividers drag and outlast a reload, the text folds away, and a panel fills the window", async () => {
  const bench = await open("#/two-arms");
  const width = async (label) => (await bench.box(label)).width;
  const [before, grip] = [await width("Stack"), await bench.point("reading columns divider")];
  await bench.drag(grip, { ...grip, x: grip.x - 100 });
  const text = await bench.page.locator("#divider").boundingBox();
  assert.ok(Math.abs((await width("Stack")) - before - 100) < 3);
  await bench.drag({ x: text.x + text.width / 2, y: 300 }, { x: 450, y: 300 });
  const moved = await bench.box("Stack");
  await bench.reload();
  assert.deepEqual(await bench.box("Stack"), moved);
  assert.ok(Math.abs((await bench.page.locator("#lesson").boundingBox()).width - 450) < 6);

  await bench.push("Hide the text");
  assert.ok((await bench.box("Picture")).x < 20);
  await bench.push("Show the text");
  await bench.click("Fill the window with Stack");
  assert.deepEqual([(await width("Stack")) > LAPTOP.width - 30, await bench.shows("Picture")], [true, false]);
  await bench.press("Escape");
  assert.deepEqual(await bench.box("Stack"), moved);
  await bench.close();
});

test("the places of dividers in their first format are read", async () => {
  const bench = await open("#/two-arms");
  await bench.page.evaluate(() => {
    localStorage.setItem(`hingebook:${location.pathname}:dividers`, '{"format":1,"shares":{"reading columns":0.3}}');
    localStorage.setItem("hingebook.text-width.1", "20");
  });
  await bench.reload();
  const [picture, stack] = [await bench.box("Picture"), await bench.box("Stack")];
  assert.ok(Math.abs(picture.width / (picture.width + stack.width) - 0.3) < 0.01);
  assert.ok(Math.abs((await bench.page.locator("#lesson").boundingBox()).width - 0.2 * LAPTOP.width) < 2);
  await bench.close();
});

test("the front page walks through its figure, unless motion is reduced", async () => {
  const moving = await open("#/", { reducedMotion: "no-preference" });
  await moving.until(({ step }) => step >= 2);
  await moving.close();
  const still = await open("#/");
  await still.page.waitForTimeout(2500);
  assert.deepEqual([(await still.state()).step, await still.shows("Level 1")], [null, true]);
  await still.close();
});

test("W goes from a link to the workbench and back to that link", async () => {
  const bench = await open("#/two-arms");
  const link = bench.page.locator("#lesson a[data-figure]").nth(1);
  const hasFocus = (element) => element.evaluate((it) => it === document.activeElement);
  await link.focus();
  await bench.press("w");
  assert.ok(await hasFocus(bench.page.locator("#surface")));
  await bench.press("w");
  assert.ok(await hasFocus(link));
  await bench.close();
});

test("a phone shows the steps with the stack, and a swipe across a slider leaves it alone", async () => {
  const phone = { width: 390, height: 844 };
  const bench = await open("#/two-arms/two-arms.js?at=8", { viewport: phone, hasTouch: true, isMobile: true });
  await assertInside(bench, ["Picture", "Timeline", "Level 1", "Level 0"], phone);

  await bench.load("abcdefghijklmnopqrstuvwxyz".replace(/./g, "ctx.rotate($&$&); ctx.fillRect(0, 0, 40, 9); ctx.translate(40, 0);\n"));
  const tab = await bench.point("Joints");
  await bench.page.touchscreen.tap(tab.x, tab.y);
  await bench.settle();
  const [session, from] = [await bench.page.context().newCDPSession(bench.page), await bench.point("kk", 0.8)];
  const [values, top] = [(await bench.state()).trace.joints, (await bench.box("kk")).y];
  for (let move = 0; move <= 6; move++) {
    await session.send("Input.dispatchTouchEvent", { type: move ? "touchMove" : "touchStart", touchPoints: [{ x: from.x, y: from.y - 10 * move }] });
    await bench.settle(2);
  }
  assert.ok((await bench.box("kk")).y < top - 20);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.deepEqual((await bench.state()).trace.joints, values);
  // Chromium remarks on a needless `preventDefault` of eframe's.
  bench.faults = bench.faults.filter((fault) => !fault.includes("passive event listener"));
  await bench.close();
});

test("presenting keeps the current line in view, and Escape ends it", async () => {
  const size = { width: 1280, height: 720 };
  const bench = await open("#/whole-robot/robot.c?at=59:2", { viewport: size });
  await bench.push("Present");
  await bench.until(() => bench.shows("line 59"));
  await assertInside(bench, ["Picture", "Level 0", "line 59", "Panels"], size);
  assert.ok((await bench.box("line 59")).height > 22);
  await bench.press("Escape");
  assert.ok(!(await bench.page.locator("#presenter").isVisible()));
  await bench.close();
});
