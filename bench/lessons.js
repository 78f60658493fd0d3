// The workbook's own figures and exercises.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { DEFAULT_PANELS, DIST } from "./lab.js";
import { best, median, milliseconds, table, typical } from "./report.js";

/** @import { Lab, Subject } from "./lab.js" */
/** @import { Sample } from "./probe.js" */

/** @param {string} file */
const read = (file) => readFileSync(join(DIST, "workbook", file), "utf8");

const lessons = () => [...read("index.md").matchAll(/^\d+\. .*\]\((\S+)\.md\)/gm)].map(([, id]) => id);

/** @param {Subject} subject @param {string} lesson */
async function turnTo({ page }, lesson) {
  await page.evaluate((lesson) => (location.hash = `#/${lesson}`), lesson);
  await page.locator(`[data-page="${lesson}"]`).waitFor();
}

/** A shared machine has slow spells, so each figure is timed in several turns. */
const TURNS = 3;

/** Each figure, with the panels of the last lesson that links to it. @param {Lab} lab */
export async function figures(lab) {
  const subject = await lab.hingebook("figures", DEFAULT_PANELS);
  const ids = /** @type {string[]} */ (await subject.page.evaluate(() => hingebook.figures()));
  const results = ids.map((id) => ({ id, steps: 0, turns: /** @type {Sample[][]} */ ([]) }));
  for (const [visit, result] of Array.from({ length: TURNS }, () => results).flat().entries()) {
    await turnTo(subject, lessons().findLast((lesson) => read(`${lesson}.md`).includes(`](${result.id}.`)) ?? lessons()[0]);
    await subject.call("openFigure", result.id);
    const { joints, steps } = await subject.page.evaluate(() => {
      const { joints, steps } = hingebook.state().trace;
      return { joints, steps: steps.length };
    });
    const { name, min, max } = joints[0] ?? { name: "time", min: 0, max: 1 };
    const count = 2 * lab.options.rounds + 1;
    const calls = Array.from({ length: count }, (_, index) => [name, min + ((max - min) * (index + 1)) / (count + 1)]);
    if (visit === 0) await subject.time("setJoint", [...calls, ...calls]);
    result.steps = steps;
    result.turns.push(await subject.time("setJoint", calls));
  }
  await subject.page.close();
  results.sort((a, b) => typical(b.turns.flat()) - typical(a.turns.flat()));
  const rows = results.map(({ id, steps, turns }) => {
    const times = [typical(turns.flat()), best(turns.flat()), Math.max(...turns.map(typical)), typical(turns.map(([first]) => first))];
    return [id, String(steps), ...times.map(milliseconds)];
  });
  return table(["Figure", "Steps", "Median, ms", "Best, ms", "Slowest turn, ms", "First move, ms"], rows);
}

/** Each exercise as it starts, which is wrong, and the solution of those whose answer is a program. @param {Lab} lab */
export async function grading(lab) {
  const subject = await lab.hingebook("grading", DEFAULT_PANELS);
  /** @type {Map<string, { file: string, time: number }[]>} */
  const results = new Map();
  for (const lesson of lessons()) {
    await turnTo(subject, lesson);
    for (const [, file] of read(`${lesson}.md`).matchAll(/\]\((\S+\.exercise)\)/g)) {
      const [kind, figure] = [/^kind: (\w+)/m, /^figure: ([^?\s]+)/m].map((setting) => read(file).match(setting)?.[1] ?? "");
      const check = async (/** @type {string} */ answer) => {
        const { repaint, passed } = await subject.profiled(() => press(subject, file, "check"));
        results.set(`${kind}, ${answer}`, [...(results.get(`${kind}, ${answer}`) ?? []), { file, time: repaint }]);
        return passed;
      };
      await press(subject, file, "start");
      await check("as it starts");
      if (kind !== "repair" && kind !== "build") continue;
      await subject.paste(read(figure));
      assert.ok(await check("solved"), `the solution of ${file} did not pass`);
    }
  }
  await subject.page.close();
  const rows = [...results].sort().map(([kind, checks]) => {
    const [slowest] = checks.sort((a, b) => b.time - a.time);
    const times = [median(checks.map(({ time }) => time)), slowest.time];
    return [kind, String(checks.length), ...times.map(milliseconds), slowest.file];
  });
  return table(["Kind and answer", "Exercises", "Median, ms", "Slowest, ms", "The slowest"], rows);
}

/** @param {Subject} subject @param {string} file @param {string} act */
function press({ page }, file, act) {
  return page.locator(`.exercise[data-file="${file}"]`).evaluate(async (section, act) => {
    const button = /** @type {HTMLElement} */ (section.querySelector(`[data-act=${act}]`));
    const { repaint } = await probe.time(() => button.click());
    return { repaint, passed: section.querySelector(".verdict .right") !== null };
  }, act);
}
