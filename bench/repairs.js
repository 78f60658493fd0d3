// How long the search for a repair takes, on figures that have each been given one slip.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { DEFAULT_PANELS, DIST } from "./lab.js";
import { median, milliseconds, table } from "./report.js";

/** @import { Lab, Subject } from "./lab.js" */

/** A figure, the part that goes astray, the slip, and the text before and after it. */
const SLIPS = [
  ["one-arm.js", "forearm", "order", "ctx.translate(160, 0);\nctx.rotate(elbow);", "ctx.rotate(elbow);\nctx.translate(160, 0);"],
  ["windmill.js", "trunk", "pop", "ctx.restore();\n\nctx.translate(180, 200);\n", "\nctx.translate(180, 200);\nctx.restore();\n"],
  ["starter-canvas.html", "wing", "number", "translate(12, -10)", "translate(12, -90)"],
  ["starter-p5.js", "forearm", "sign", "translate(90, 0)", "translate(-90, 0)"],
  ["robot-arm.c", "upperArm", "sign", "glRotatef(psi", "glRotatef(-psi"],
  ["robot.c", "shin", "number", "glTranslatef(0, -1.2, 0)", "glTranslatef(0, -2.2, 0)"],
  ["starter-processing.pde", "rod", "sign", "rotate(slope - angle)", "rotate(slope + angle)"],
];

/** @param {Lab} lab */
export async function repairs(lab) {
  const subject = await lab.hingebook("repairs", DEFAULT_PANELS);
  await subject.page.getByRole("button", { name: "As a form", exact: true }).click();
  const rows = [];
  for (const [file, part, slip, right, wrong] of SLIPS) {
    const text = readFileSync(join(DIST, "workbook", file), "utf8");
    const point = await choose(subject, file, text, part);
    const place = await Promise.all(point.map((field) => field.inputValue()));
    await choose(subject, file, text.replace(right, wrong), part);
    for (const [axis, field] of point.entries()) await field.fill(place[axis]).then(() => field.blur());
    const searches = [];
    for (let round = 0; round < lab.options.rounds; round++) searches.push(await subject.profiled(() => subject.page.evaluate(search)));
    rows.push([file, slip, String(searches[0].offers), milliseconds(median(searches.map(({ time }) => time)))]);
  }
  await subject.page.close();
  return table(["Figure", "Slip", "Offers", "Median, ms"], rows);
}

/**
 * Opens a text and selects a part. Returns the form's fields, which then hold that part's middle.
 * @param {Subject} subject @param {string} file @param {string} text @param {string} name
 */
async function choose(subject, file, text, name) {
  await subject.call("openProgram", file, text);
  const parts = /** @type {{ name: string }[]} */ (await subject.page.evaluate(() => hingebook.state().parts));
  await subject.call("select", parts.findIndex((part) => part.name === name));
  return subject.page.locator('[data-do^="point "]').all();
}

/** Runs in the page, from the click until the form lists the offers. */
async function search() {
  const form = /** @type {HTMLElement} */ (document.getElementById("form"));
  const until = async (/** @type {() => unknown} */ holds) => {
    while (!holds()) await new Promise(requestAnimationFrame);
  };
  const hasVerdict = () => /puts it there/.test(form.textContent ?? "");
  // Entering a number again clears the last round's offers.
  form.querySelector('[data-do="point 0"]')?.dispatchEvent(new Event("change", { bubbles: true }));
  await until(() => !hasVerdict());
  const start = performance.now();
  /** @type {HTMLElement} */ (form.querySelector("[data-do=search]")).click();
  await until(hasVerdict);
  return { time: performance.now() - start, offers: form.querySelectorAll('[data-do^="offer "]').length };
}
