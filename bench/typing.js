// How long typing holds up the page, and how soon the picture follows it.

import { ALL_PANELS } from "./lab.js";
import { median, milliseconds, table } from "./report.js";
import { boxes } from "./scenes.js";

/** @import { Lab, Subject } from "./lab.js" */

/** A page of 1,000 lines, with a hundred functions that each have a joint and draw a part. */
function longProgram() {
  const limb = (/** @type {number} */ index) => `let angle${index} = 0.${index + 1};
function limb${index}() {
  ctx.save();
  ctx.translate(${20 + 25 * (index % 20)}, ${40 + 60 * Math.floor(index / 20)});
  ctx.rotate(angle${index});
  ctx.fillStyle = "hsl(${3 * index} 60% 50%)";
  ctx.fillRect(0, -4, 30, 8);
  ctx.restore();
}
`;
  const all = Array.from({ length: 100 }, (_, index) => index);
  const draw = `function draw() {\n  ctx.clearRect(0, 0, 600, 400);\n${all.map((index) => `  limb${index}();\n`).join("")}}\ndraw();\n`;
  return `const ctx = document.querySelector("canvas").getContext("2d");\n${all.map(limb).join("")}${draw}`;
}

/** @param {Lab} lab */
export async function typing(lab) {
  const rows = [];
  for (const [name, text] of Object.entries({ "1,000 lines": longProgram(), "3,000 shapes": boxes(3000) })) {
    const subject = await lab.hingebook(name, ALL_PANELS);
    await subject.paste(`${text}\n// `);
    await subject.page.evaluate(watchTasks);
    const pictures = [];
    for (let round = 0; round < lab.options.rounds; round++) pictures.push(await subject.profiled(() => typeAWord(subject)));
    const tasks = await subject.page.evaluate(() => /** @type {number[]} */ (Reflect.get(window, "longTasks")));
    rows.push([name, String(tasks.length), tasks.length ? milliseconds(Math.max(...tasks)) : "under 50", milliseconds(median(pictures))]);
    await subject.page.close();
  }
  return table(["Program", "Tasks over 50 ms", "Longest task, ms", "From the last key to the picture, ms"], rows);
}

/** Runs in the page. */
function watchTasks() {
  /** @type {number[]} */
  const longTasks = [];
  Object.assign(window, { longTasks });
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  addEventListener("keydown", () => performance.mark("key"), true);
}

/** Eight keys a second, then a pause in which the joints are found. Returns how long the picture took. @param {Subject} subject */
async function typeAWord({ page }) {
  await page.keyboard.type("shoulder", { delay: 125 });
  await page.waitForTimeout(3000);
  return page.evaluate(() => {
    const key = /** @type {PerformanceEntry} */ (performance.getEntriesByName("key").at(-1));
    const shown = performance.getEntriesByName("hingebook edit shown").find((mark) => mark.startTime > key.startTime);
    return (shown?.startTime ?? NaN) - key.startTime;
  });
}
