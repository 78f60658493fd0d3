// The course as a reader meets it: every page, the glossary, and what the later lessons add.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { LESSONS, workbookFiles, workbookText } from "./support/files.js";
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

const lesson = (number) => bench.turnTo(`#/${LESSONS[number - 1]}`);

async function follow(selector) {
  await page.locator(`#lesson ${selector}`).first().click();
  await bench.rest();
  return bench.state();
}

test("the front page has a live figure, two ways in and a thumbnail for each of twelve lessons", async () => {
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
  assert.deepEqual([LESSONS.length, widths.filter((width) => width >= 80).length], [12, 12]);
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
  await lesson(4);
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
  await page.locator(`[data-page="${LESSONS[3]}"]`).waitFor();
  assert.deepEqual([await scrolled(), (await bench.state()).figure], [place, figure]);
});

test("lesson 9 shows each node as the traversal reaches it", async () => {
  await lesson(9);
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

test("lesson 10 shows the array, with its pointer at the depth", async () => {
  await lesson(10);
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

test("lesson 11 plots a cost that grows as a square against one that grows in step", async () => {
  await lesson(11);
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

test("the first-use hint stays until it is dismissed, and then goes for good", async () => {
  const hint = page.getByRole("complementary", { name: "First steps" });
  await lesson(1);
  assert.ok(await hint.isVisible());
  await lesson(2);
  await hint.getByRole("button", { name: "Got it" }).click();
  assert.equal(await hint.count(), 0);
  await lesson(3);
  assert.equal(await hint.count(), 0);
  await bench.reload();
  assert.equal(await hint.count(), 0);
});
