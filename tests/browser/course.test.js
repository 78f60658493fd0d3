// The course as a reader meets it: every page, the glossary, and what the later lessons add.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { LESSONS, workbookFiles, workbookText } from "./support/files.js";
import { DEGREE, assertClose } from "./support/geometry.js";
import { near } from "./support/pixels.js";
import { COARSE, startSite } from "./support/site.js";

let site, bench, page;

before(async () => {
  site = await startSite("webgl2", COARSE);
  bench = await site.open();
  ({ page } = bench);
});
afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
after(() => site.close());

const lesson = (id) => bench.turnTo(`#/${id}`);

async function follow(selector) {
  await page.locator(`#lesson ${selector}`).first().click();
  await bench.rest();
  return bench.state();
}

test("the front page has a live figure, two ways in and a thumbnail for each of twenty lessons", async () => {
  await bench.turnTo("#/");
  const { parts, playing } = await bench.state();
  assert.deepEqual([parts.length > 3, playing], [true, false], "it keeps still for a reader who wants less motion");
  for (const name of ["Start the course", "Paste your program"]) {
    const { y, height } = await page.getByRole("link", { name }).boundingBox();
    assert.ok(y + height < page.viewportSize().height, name);
  }
  const widths = await page.$$eval("#lesson li img", (images) =>
    Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))),
  );
  assert.deepEqual([LESSONS.length, widths.filter((width) => width >= 80).length], [20, 20]);
});

test("a laptop's first screen says what runs and that it marks a class, and the short path can be walked", async () => {
  const size = page.viewportSize();
  await page.setViewportSize({ width: 1366, height: 640 });
  await bench.turnTo("#/");
  for (const words of ["three.js, WebGL", "mark a whole class"]) {
    const { y, height } = await page.locator("#lesson li", { hasText: words }).boundingBox();
    assert.ok(y + height < 640, words);
  }
  await page.setViewportSize(size);
  assert.equal(await page.locator("#lesson h2 + .tally + ol").count(), 5);
  const path = await page.$$eval("#lesson li:has(.short-path) a", (links) => links.map(({ hash }) => hash.slice(2)));
  assert.equal(path.length, 7);
  await lesson(path[0]);
  for (const id of path.slice(1)) {
    await page.locator("#lesson :is(.turn, .short-cut) a").last().click();
    await page.locator(`[data-page="${id}"]`).waitFor();
  }
});

test("the next links lead through every lesson, each with its first figure running", async () => {
  await bench.turnTo("#/");
  await follow("a:text('Start the course')");
  for (const [index, id] of LESSONS.entries()) {
    await page.locator("#lesson > .kicker", { hasText: new RegExp(`^Lesson ${index + 1}$`) }).waitFor();
    const { figure, parts, trace } = await bench.state();
    assert.equal(page.url(), `${site.url}#/${id}`);
    assert.ok(workbookText(`${id}.md`).includes(`](${figure}.`) && parts.length > 0, id);
    assert.deepEqual(trace.diagnostics.filter(({ severity }) => severity !== "note"), [], id);
    await page.locator("#lesson .turn a").last().click();
  }
  await page.waitForURL(/#\/$/);
});

test("every page opens with no problem, its mathematics typeset and its exercises in place", async () => {
  let formulas = 0;
  for (const file of workbookFiles(".md")) {
    const [id, text] = [file.slice(0, -3), workbookText(file)];
    await bench.turnTo(`#/${id}`);
    assert.equal(await page.locator("#lesson").getAttribute("data-page"), id);
    assert.deepEqual(await page.locator("#lesson :is(.problem, merror)").allTextContents(), [], id);
    assert.equal(await page.locator(".exercise [data-act=start]").count(), text.split(".exercise)").length - 1, id);
    assert.doesNotMatch(await page.locator("#lesson").innerText(), /\$|\\[a-z]{3}|\]\(/, id);
    const typeset = await page.$$eval("#lesson math", (all) => all.filter((it) => it instanceof MathMLElement).length);
    assert.ok(typeset >= (text.match(/\$\$[^$]+\$\$|\$[^$]+\$/g) ?? []).length, id);
    formulas += typeset;
  }
  assert.ok(formulas > 20);
});

test("a term leads to the glossary, and Back keeps the place and the figure", async () => {
  await lesson("the-stack");
  await page.locator("#lesson .card").nth(1).click();
  const [pane, term] = [page.locator("#lesson"), page.locator("#lesson a.term").last()];
  const scrolled = () => pane.evaluate((pane) => pane.scrollTop);
  await term.evaluate((term) => term.scrollIntoView({ block: "center" }));
  const [place, { figure }] = [await scrolled(), await bench.state()];
  assert.ok(place > 0);
  await term.click();
  const { y } = await page.locator('[data-page="glossary"] .sought').boundingBox();
  assert.ok(y > 0 && y < page.viewportSize().height);

  await page.goBack();
  await page.locator('[data-page="the-stack"]').waitFor();
  assert.deepEqual([await scrolled(), (await bench.state()).figure], [place, figure]);
});

test("“Scene graphs as data” shows each node as the traversal reaches it", async () => {
  await lesson("scene-graphs");
  const { step, trace } = await follow('[data-figure*="at="]');
  const node = await bench.pixels("Watched");
  const paper = near(node.at({ x: node.box.x + node.box.width - 4, y: node.box.y + 20 }), 30);
  const isFarRight = (index) => index % node.png.width > 0.52 * node.png.width;
  assert.ok(node.area((colour, index) => isFarRight(index) && !paper(colour)) > 40, "long values are written out");
  await bench.press("ArrowRight");
  assert.equal((await bench.pixels("Watched")).differences(node), 0, "the next step is in the same node");
  await bench.call("seek", trace.steps.findIndex(({ line }, index) => index > step && line === trace.steps[step].line));
  assert.ok((await bench.pixels("Watched")).differences(node) > 100, "the next visit is to another");
});

test("“A stack of your own” shows the array, with its pointer at the depth", async () => {
  await lesson("own-stack");
  await bench.call("pause");
  const { steps } = (await bench.state()).trace;
  for (const depth of [0, 1, 2]) {
    await bench.call("seek", steps.findIndex((step) => step.depth === depth));
    const { x, y, width } = await bench.box("Slots");
    const pixels = await bench.pixels({ x, y: y + 26, width, height: 12 });
    const labelled = (slot) => pixels.share({ x: x + ((slot + 0.5) * width) / 9, y: y + 32 }, ([red]) => red < 190, 5) > 0;
    assert.deepEqual([0, 1, 2, 3].filter(labelled), [depth]);
  }
});

test("“Chaining” plots a cost that grows as a square against one that grows in step", async () => {
  await lesson("chaining");
  const plot = page.locator(".plot").first();
  await plot.getByText("The numbers").click();
  const [plain, reused] = (await plot.locator("details p").allInnerTexts()).map((text) =>
    [...text.matchAll(/(\d+) at /g)].map(([, count]) => Number(count)),
  );
  const rises = (counts) => counts.slice(1).map((count, index) => count - counts[index]);
  const isSteady = (counts) => counts.length > 2 && counts.every((count) => count > 0 && count === counts[0]);
  assert.ok(isSteady(rises(rises(plain))), `${plain}`);
  assert.ok(isSteady(rises(reused)), `${reused}`);
  const [tall, low] = await plot.locator("polyline").evaluateAll((lines) => lines.map((line) => line.getBBox().height));
  assert.ok(Math.abs(tall / low - (plain.at(-1) - plain[0]) / (reused.at(-1) - reused[0])) < 0.1);
});

test("a column is dragged, and an entry of a product is worked out", async () => {
  await lesson("inside-the-matrix");
  const [origin, tip] = [await bench.point("origin column"), await bench.point("x column")];
  const unit = Math.hypot(tip.x - origin.x, tip.y - origin.y) / Math.hypot(await bench.joint("a"), await bench.joint("b"));
  await bench.drag(tip, { x: origin.x + unit, y: origin.y + 0.5 * unit });
  for (const [name, value] of Object.entries({ a: 1, b: 0.5, c: -0.3, d: 1.5 })) assertClose(await bench.joint(name), value, 0.03);

  await follow("a:text('Stop after the quarter turn')");
  assert.equal(await bench.shows("Worked entry"), false);
  await bench.hover("Stack numbers");
  await bench.until(() => bench.shows("Worked entry"));

  await lesson("chain-of-joints");
  await bench.call("select", await bench.part("forearm"));
  await bench.choose("Show", "Columns of the matrix, to drag");
  await bench.click("Show");
  const hand = async () => bench.state().then(({ parts, trace }) => trace.steps[parts.at(-1).step].matrix);
  const [before, from] = [await hand(), await bench.point("y column")];
  await bench.drag(await bench.point("x column"), { x: from.x + 30, y: from.y });
  assert.notDeepEqual(await hand(), before);
  await bench.click("Put it back");
  assert.deepEqual(await hand(), before);
});

test("through the camera on the moon, the year moves neither the sun nor the planet", async () => {
  await lesson("camera-node");
  await bench.choose("Show", "The view from the selected part");
  const places = async () => [await bench.point(await bench.part("sun")), await bench.point(await bench.part("planet"))];
  const before = await places();
  assertClose(before[1].x, (await bench.point("Stage")).x, 1);
  await bench.call("setJoint", "year", 100);
  (await places()).forEach(({ x, y }, index) => assertClose(Math.hypot(x - before[index].x, y - before[index].y), 0, 0.1));
  await bench.click("Step outside");
  assert.ok(Math.abs((await places())[1].y - before[1].y) > 20);
});

test("the cup is dragged onto the waiter's tray, as the lesson says, and then goes with it", async () => {
  await lesson("changing-parents");
  const { parts } = await follow("a:text('this waiter')");
  assert.ok(parts.some(({ name }) => name === "cup"));
  // The rows are svg, waiter, coat, head, arm, sleeve, tray, dish, bar, counter and cup.
  await bench.drag(await bench.point("node 10"), await bench.point("node 6"));
  await bench.click("Keep place");
  const origin = async () => bench.state().then(({ parts, trace }) => trace.steps[parts.find(({ name }) => name === "china").step].matrix.slice(12, 14));
  assertClose(await origin(), [320, 223], 0.1);
  await bench.call("setJoint", "rotate@5", -30);
  assert.ok((await origin())[1] < 150);
});

test("a pose is copied, and pasted as a keyframe", async () => {
  await lesson("keyframes");
  await follow("a:text('a high step')");
  await bench.click("Copy the pose");
  const key = await bench.copy("As a keyframe");
  await follow("li a:text-is('the walk')");
  await bench.goToLine(2);
  await bench.paste(key);
  const { parts, trace } = await bench.until((state) => state.code.includes(key.trim()) && state);
  const [cos, sin] = trace.steps[parts[await bench.part("thigh", 1)].step].matrix;
  assertClose(Math.atan2(sin, cos) / DEGREE, -95, 1e-6);
});

test("the first-use hint stays until it is dismissed, and then goes for good", async () => {
  const hint = page.getByRole("complementary", { name: "First steps" });
  await lesson(LESSONS[0]);
  assert.ok(await hint.isVisible());
  await lesson(LESSONS[1]);
  await hint.getByRole("button", { name: "Got it" }).click();
  assert.equal(await hint.count(), 0);
  await lesson(LESSONS[2]);
  assert.equal(await hint.count(), 0);
  await bench.reload();
  assert.equal(await hint.count(), 0);
});
