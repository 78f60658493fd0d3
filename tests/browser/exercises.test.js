// One exercise of each kind, answered wrongly and then rightly. Each is the first in the course to fit.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { EXERCISES, embedded } from "./support/exercises.js";
import { LESSONS, workbookText } from "./support/files.js";
import { DEGREE, assertClose, multiply } from "./support/geometry.js";
import { COARSE, startSite } from "./support/site.js";

let site, bench, section;

before(async () => {
  site = await startSite("webgl2", COARSE);
  bench = await site.open("#/keys");
});
afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
after(() => site.close());

async function start(kind, fits = () => true) {
  const exercise = EXERCISES.find((exercise) => exercise.kind === kind && fits(exercise));
  assert.ok(exercise, `the course has no such ${kind} exercise`);
  await bench.turnTo("#/keys");
  await bench.turnTo(`#/${exercise.lesson}`);
  section = bench.page.locator(`.exercise[data-file="${exercise.file}"]`);
  await press("Start");
  return exercise;
}

async function press(name) {
  await section.getByRole("button", { name, exact: true }).click();
  await bench.settle();
}

const verdict = () => section.locator(".verdict").textContent();

async function check(expected) {
  await press("Check");
  assert.match(await verdict(), expected);
}

async function fill(numbers) {
  await section.locator(".numbers input").first().click();
  for (const number of numbers) {
    await bench.page.keyboard.press("Control+a");
    await bench.page.keyboard.type(String(Number(number.toFixed(3))));
    await bench.page.keyboard.press("Tab");
  }
}

async function matrixOf(name) {
  const { parts, trace } = await bench.state();
  return trace.steps[parts[await bench.part(name)].step].matrix;
}

/** The inverse of a turn and a move. */
function undo(m) {
  const back = (at) => -(m[at] * m[12] + m[at + 1] * m[13] + m[at + 2] * m[14]);
  return [m[0], m[4], m[8], 0, m[1], m[5], m[9], 0, m[2], m[6], m[10], 0, back(0), back(4), back(8), 1];
}

const squeezed = (text) => text.replace(/\s+/g, "");

test("predict a position: empty boxes and a wrong number are named, and Enter checks", async () => {
  const { part, query } = await start("predict", ({ ask, figure }) => ask === "position" && figure.endsWith(".js"));
  const { step, selected, trace } = await bench.state();
  assert.deepEqual([step, selected], [null, null], "the answer is not given away");
  for (const { name, value } of trace.joints) assert.equal(value, Number(query.get(`set.${name}`) ?? value));
  const origin = (await matrixOf(part)).slice(12, 12 + (await section.locator("input").count()));

  await check(/^Not yet.*every box/);
  await fill(origin.with(1, origin[1] + 37));
  await check(/^Not yet.*at y/);
  await fill(origin);
  await section.locator("input").first().press("Enter");
  assert.match(await verdict(), /^Right/);
  assert.equal((await bench.state()).selected, await bench.part(part));
});

test("predict a depth: hints open one at a time, reset clears them, and the solution shows its step", async () => {
  const { hints, query } = await start("predict", ({ ask, hints }) => ask === "depth" && hints > 1);
  const { steps } = (await bench.state()).trace;
  for (let open = 0; open < hints; open++) {
    assert.equal(await section.locator(".hint").count(), open);
    await press("Hint");
  }
  assert.equal(new Set(await section.locator(".hint").allTextContents()).size, hints);
  assert.ok(await section.getByRole("button", { name: "Hint" }).isDisabled());
  await fill([99]);
  await check(/^Not yet/);

  await press("Reset");
  assert.deepEqual([await section.locator(".hint").count(), await verdict()], [0, ""]);
  assert.equal(await section.locator("input").inputValue(), "");
  await press("Show the solution");
  const { line, depth } = steps[(await bench.state()).step];
  assert.equal(line, parseInt(query.get("at")));
  assert.equal(Number(await section.locator(".verdict pre").textContent()), depth);
  await fill([depth]);
  await check(/^Right/);
});

test("compute: the inverse is recognised for what it is", async () => {
  const { part, from } = await start("compute", ({ figure }) => figure === "ball-joints.js");
  const [own, base] = [await matrixOf(part), await matrixOf(from)];
  const rows = (matrix) => [0, 1, 2].flatMap((row) => [0, 1, 2, 3].map((column) => matrix[4 * column + row]));
  await fill(rows(multiply(undo(own), base)));
  await check(/^Not yet.*inverse/);
  await fill(rows(multiply(undo(base), own)));
  await check(/^Right/);
});

test("pose: the part has to be on the target, and reset takes it off again", async () => {
  const { part, pose } = await start("pose");
  const { joints } = (await bench.state()).trace;
  await check(new RegExp(`^Not yet. ${part} is .* from the target`));
  for (const [name, value] of new URLSearchParams(pose)) {
    const { unit } = joints.find((joint) => joint.name === name);
    await bench.enter(name, (value / (unit === "radians" ? DEGREE : 1)).toFixed(1));
  }
  await check(/^Right/);

  await press("Reset");
  assert.deepEqual((await bench.state()).trace.joints, joints);
  await press("Show the solution");
  for (const [name, value] of new URLSearchParams(pose)) assertClose(await bench.joint(name), Number(value), 1e-9);
});

test("order: the program follows the lines as they are moved and unticked", async () => {
  const { right, given, figure } = await start("order", ({ right, given }) => {
    return given.length > 0 && new Set([...right, ...given]).size === right.length + given.length;
  });
  const item = (line) => section.locator("li").filter({ has: bench.page.getByText(line, { exact: true }) });
  const order = () => section.locator("li code").allTextContents();
  await check(/^Not yet/);

  const [first] = await order();
  await item(first).getByLabel("Move down").click();
  assert.equal((await order())[1], first);
  for (const line of given) await item(line).getByRole("checkbox").uncheck();
  for (const [place, line] of right.entries()) {
    const isEarly = async () => (await order()).filter((other) => right.includes(other)).indexOf(line) > place;
    while (await isEarly()) await item(line).getByLabel("Move up").click();
  }
  assert.equal(squeezed((await bench.state()).code), squeezed(workbookText(figure)));
  await check(/^Right/);
});

test("repair: a failure poses the figure under a ghost, and the solution leaves the text alone", async () => {
  const { figure, right, given } = await start("repair", ({ right }) => right.length > 0);
  const starter = await bench.state();
  assert.ok(squeezed(starter.code).includes(squeezed(given.join(""))));
  assert.equal(await bench.shows("Ghost"), false);

  // Each joint is replaced by its resting value, so that only another pose can tell.
  let frozen = workbookText(figure);
  for (const { name, value } of starter.trace.joints) frozen = frozen.replace(`rotate(${name})`, `rotate(0 * ${name} + ${value})`);
  assert.notEqual(frozen, workbookText(figure));
  await bench.rewrite(frozen);
  await check(/^Not yet/);
  const { joints } = (await bench.state()).trace;
  assert.notDeepEqual(joints, starter.trace.joints, "the sliders show a pose that differs");
  await bench.rest();
  const [haunted, stage] = [await bench.pixels(), await bench.box("Stage")];
  await bench.click("Beside");
  await bench.click("Ghost");
  await bench.rest();
  assert.equal((await bench.pixels(stage)).differences(haunted), 0, "it was laid as a ghost");

  await press("Show the solution");
  assert.equal(squeezed(await section.locator(".verdict pre").textContent()), squeezed(right.join("")));
  assert.equal((await bench.state()).code, frozen);
  await press("Reset");
  assert.equal((await bench.state()).code, starter.code);
  await check(/^Not yet/);

  await bench.rewrite(workbookText(figure));
  await bench.rest();
  await check(/^Right/);
  assert.equal(await bench.shows("Ghost"), false);
});

test("build: the right picture is not enough, and an answer outlasts a look at another figure", async () => {
  const { figure, starter } = await start("build", (exercise) => exercise.starter && exercise["draw-calls"]);
  assert.equal((await bench.state()).code, workbookText(starter));
  await check(/^Not yet. The picture is right/);
  await bench.rewrite("ctx.fillRect(");
  await check(/^Not yet.*line 1/);

  await bench.rewrite(workbookText(figure));
  await bench.page.locator("#lesson .card").first().click();
  await bench.until(({ figure }) => figure);
  await check(/^Right/);
  assert.equal((await bench.state()).code, workbookText(figure));
});

test("choose: every picture is another, and each wrong one has its own feedback", async () => {
  const { right, figure } = await start("choose", ({ ask }) => ask === "picture");
  assert.notEqual((await bench.state()).code, workbookText(figure), "the answer is not given away");
  assert.equal(squeezed(await section.locator(".given").textContent()), squeezed(right.join("")));
  const pictures = await section.locator(".options img").evaluateAll((images) => images.map(({ src }) => src));
  await check(/^Not yet. Choose one/);
  const verdicts = new Set();
  for (const option of await section.locator(".options label").all()) {
    await option.locator("img").click();
    const isRight = squeezed(await option.getByRole("radio").inputValue()) === squeezed(right.join(""));
    await check(isRight ? /^Right/ : /^Not yet\.\s+\w/);
    verdicts.add(await verdict());
  }
  assert.deepEqual([new Set(pictures).size, verdicts.size], [4, 4]);
});

test("numbers of one's own: Another draws afresh, in the question and in the code, and outlasts a reload", async () => {
  await start("predict", ({ file }) => file === "matrix-product.exercise");
  const numbers = async () => (await section.locator("h3 + p").textContent()).replaceAll("−", "-").match(/-?\d+(\.\d+)?/g).map(Number);
  const first = await numbers();
  await press("Another");
  const second = await numbers();
  assert.notDeepEqual(second, first);
  await bench.reload();
  await press("Continue");
  assert.deepEqual(await numbers(), second);
  const [x, y, degrees, stretch] = second;
  assert.ok((await bench.state()).code.startsWith(`const left = ${x}, top = ${y}, stretch = ${stretch};`));
  const [cos, sin] = [Math.cos(degrees * DEGREE), Math.sin(degrees * DEGREE)];
  await fill([stretch * cos, -sin, x, stretch * sin, cos, y]);
  await check(/^Right/);

  await bench.turnTo("#/");
  const entry = bench.page.locator("#lesson li", { hasText: "Inside the matrix" });
  assert.match(await entry.textContent(), /Short path 1 of 4 solved/);
});

test("the checklist follows the program in the workbench", async () => {
  await bench.turnTo(`#/${LESSONS.find((lesson) => embedded(lesson, "rubric").length > 0)}`);
  await bench.call("pause");
  const says = (text) => bench.page.locator(".checklist li", { hasText: text }).waitFor();
  const chain = (links, end) => `let bend = 0.3; // @joint bend -1..1
function link(n) {
  ctx.save();
  ctx.translate(20, 9);
  ctx.rotate(bend);
  ctx.fillRect(0, 0, 20, 5);
  if (n > 1) link(n - 1);
  ${end}
}
link(${links});
link(1);`;
  await bench.load(chain(2, ""));
  await says(/^Not yet Every push has its pop/);
  await says(/^Not yet It moves by itself/);
  await bench.rewrite(chain(7, "ctx.restore();"));
  await says(/^Yes Every push has its pop/);
  await says(/^Yes .* levels in its tree/);
  await bench.type("(");
  await says(/^Not yet .* levels in its tree \(it has 0\)/);
});
