// A reader does all that each lesson suggests, and the lesson's words still fit its pictures.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { EXERCISES } from "./support/exercises.js";
import { LESSONS, workbookText } from "./support/files.js";
import { COARSE, startSite } from "./support/site.js";

const replace = (old, text) => (code) => code.replace(old, text);
const lines = (change) => (code) => change(code.split("\n")).join("\n");
const remove = (...numbers) => lines((all) => all.filter((_, index) => !numbers.includes(index + 1)));
const move = (from, to) => lines((all) => all.toSpliced(from - 1, 1).toSpliced(to - 1, 0, all[from - 1]));
const both = (first, second) => (code) => second(first(code));
const baseLast = replace(/( {2}matrix.multiplySeries.*\n.*@part base\n)([^]*@part upperArm\n)/, "$2$1");

/** For each item of "Try it", an edit for each of its links, or for the figure as it was left. Null only follows. */
const EDITS = {
  "chain-of-joints": [
    [lines((all) => all.with(4, all[4].replace("160", "200")))],
    [replace(/@part hand\n/, '$&ctx.translate(90, 0);\nctx.rotate(knuckle);\nlink(0, 40, 9, "red");\n')],
  ],
  "two-arms": [
    [replace(/@part forearm\n/, '$&  box(80, 16, 28, "orange");\n')],
    [move(7, 8)],
    [replace("ctx.scale(-1, 1)", "ctx.rotate(Math.PI)")],
  ],
  "the-stack": [[both(replace("i < 4", "i < 6"), replace("PI / 2)", "PI / 3)"))], [move(13, 11)]],
  "stick-figure": [
    [replace(/@part forearm\n/, '$&  stick(62, 62, 12, "orange");\n')],
    [lines((all) => all.with(8, all[8].replace("rightHip", "Math.sin(6 * time)")))],
    [replace("i < 4", "i < 5")],
  ],
  "inside-the-matrix": [[null], [both(replace("(50, 50)", "(23, 24)"), replace("(-50, -50)", "(-23, -24)"))]],
  "camera-node": [[replace(/(@part planet\n)([^]*?)(glTranslatef\(0, 0.5[^]*?@part camera\n)/, "$1$3$2")], [remove(11)]],
  "three-turns": [[null], [replace("120 * t", "-240 * t")]],
  "retained-mode": [[replace('      <g id="arm"', '      <use href="#leg" transform="translate(30 48) rotate(65)"/>\n$&')], [replace('"elbow", shoulder', '"elbow", base')]],
  "changing-parents": [[replace("t < 3", "t < 2")], [replace('"cup", scene, [3, 0.5, 0]', '"cup", part("saucer", scene, [3, 0, 0], box(1, 0.1, 1), "gold"), [0, 0.5, 0]')]],
  "without-a-stack": [[replace(/@part forearm\n/, "$&    block(multiply(pin, rotationZ(-forearm)), [0.9, 4, 1.1], [1, 0, 0]);\n")], [replace("c, s, 0, 0,  -s, c", "c, -s, 0, 0,  s, c")]],
  keyframes: [[remove(3, 5)], [replace("-150", "-210")]],
  "where-it-leads": [[replace("fore = 120", "fore = 60")], [replace("t * t * (3 - 2 * t)", "t")]],
  "robot-arm": [
    [replace("h2 = 2", "h2 = 3")],
    [replace("psi, 0, 0, 1", "psi, 1, 0, 0")],
    [replace("finger(180);", "finger(120);\n  finger(240);")],
  ],
  "whole-robot": [
    [replace(/( {2}head\(\);\n)([^]*?)( {2}leg\(0.4.*\n)/, "$3$2$1")],
    [replace(/(void head\(void\) \{\n).*\n([^]*?) {2}glPopMatrix\(\);\n/, "$1$2")],
    [replace("  eye(0.25);", "  box(1.1, 0.05, 0.5, 0.05);\n$&")],
  ],
  car: [
    [replace(/( {2}glRotatef\(Math.atan2.*\n)(.*\n)/, "$2$1")],
    [both(replace("i < 5", "i < 6"), replace("72 * i", "60 * i"))],
    [null],
  ],
  "solar-system": [
    [remove(19, 24)],
    [replace(/@part moon\n/, "$&  glTranslatef(0.6, 0, 0);\n  glutSolidSphere(0.1, 9, 9);\n")],
    [remove(18)],
  ],
  "scene-graphs": [
    [replace(/("rotor".*)\{1, 1, 1\}/, "$1{1, 0.5, 1}")],
    [replace(/Node tower([^]*?)NULL/, 'Node door = {"door", BOX, {0, 0.4, 0.7}, 0, 0, {0.4, 0.8, 0.1}};\nNode tower$1&door')],
  ],
  "own-stack": [[replace("-other, -other / 2", "-shoulder, -elbow")], [replace("length: 100", "length: 2")]],
  chaining: [
    [baseLast, baseLast],
    [both(replace("projection, camera, baseTurn", "view, baseTurn"), (code) => `${code}const view = matrix.create();\nmatrix.multiplySeries(view, projection, camera);\n`)],
  ],
};

let site, bench;

/** The reader's own version of each figure, which a later lesson may link to again. */
const versions = new Map();

before(async () => {
  site = await startSite("webgl2", COARSE);
  bench = await site.open("#/keys", { painted: false });
});
afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
after(() => site.close());

const fileOf = async (link) => (await link.getAttribute("data-figure")).split("?")[0];

/** Clicks a link, and makes sure that it gives the author's figure at the link's own line and part. */
async function follow(link) {
  const [file, query] = (await link.getAttribute("data-figure")).split("?");
  const settings = new URLSearchParams(query);
  await link.click();
  await bench.settle(2);
  const { code, step, selected, parts, trace } = await bench.state();
  assert.equal(code, workbookText(file), file);
  assert.deepEqual([step !== null, parts[selected]?.name], [settings.has("at") || settings.has("step"), settings.get("select")?.split(":")[0]], query);
  const line = Number.parseInt(settings.get("at"));
  if (trace.steps.some((it) => it.line === line)) assert.equal(trace.steps[step].line, line, query);
}

for (const lesson of LESSONS.filter((id) => workbookText(`${id}.md`).includes("## Try it"))) {
  test(lesson, async () => {
    const { page } = bench;
    await bench.turnTo(`#/${lesson}`);
    const items = await page.locator("#h-try-it + ul > li").all();
    assert.equal(items.length, EDITS[lesson].length);
    let file;
    for (const [index, item] of items.entries()) {
      const links = await item.locator("[data-figure]").all();
      for (const [place, edit] of EDITS[lesson][index].entries()) {
        if (links[place]) await follow(links[place]).then(async () => (file = await fileOf(links[place])));
        if (!edit) continue;
        const { code } = await bench.state();
        assert.notEqual(edit(code), code, await item.textContent());
        const { trace } = await bench.rewrite(edit(code));
        assert.deepEqual(trace.diagnostics.filter(({ code }) => code === "syntax"), [], await item.textContent());
        versions.set(file, edit(code));
      }
    }

    await bench.reload();
    await page.$$eval("#lesson details", (answers) => answers.forEach((answer) => (answer.open = true)));
    for (const link of await page.locator("#lesson [data-figure]").all()) {
      await follow(link);
      const own = versions.get(await fileOf(link));
      assert.equal(await bench.shows("Your version"), own !== undefined);
      if (own === undefined || !(await link.evaluate((it) => it.matches(".card")))) continue;
      await bench.reach("Your version");
      assert.equal((await bench.state()).code, own);
    }

    for (const { file, figure, kind, query } of EXERCISES.filter((exercise) => exercise.lesson === lesson)) {
      const section = page.locator(`.exercise[data-file="${file}"]`);
      await bench.push("Start", section);
      const isQuestion = ["predict", "compute", "pose", "choose"].includes(kind);
      const isAsWritten = kind !== "choose" && ![...query.keys()].some((key) => key.startsWith("const."));
      if (isQuestion && isAsWritten) assert.equal((await bench.state()).code, workbookText(figure), file);
      if (isQuestion) await bench.push("Show the solution", section);
      else await bench.rewrite(workbookText(figure));
      const solution = isQuestion ? (await section.locator(".verdict pre").first().textContent()).trim() : "";
      for (const [index, box] of (await section.locator(".numbers input").all()).entries()) await box.fill(solution.split(/\s+/)[index]);
      for (const name of (await section.locator(".ticks").count()) ? solution.split("\n") : []) await section.getByLabel(name, { exact: true }).check();
      if (kind === "choose") await section.locator(".options label", { hasText: new RegExp(`^ ${solution}`) }).click();
      await bench.push("Check", section);
      assert.match(await section.locator(".verdict").textContent(), /^Right/, file);
    }
  });
}
