// How long a program that meets a limit holds up the page.

import { RUNAWAYS } from "../tests/browser/support/runaways.js";
import { DEFAULT_PANELS } from "./lab.js";
import { milliseconds, table } from "./report.js";

/** @param {import("./lab.js").Lab} lab */
export async function limits(lab) {
  const subject = await lab.hingebook("limits", DEFAULT_PANELS);
  const results = [];
  for (const { name, file, code } of RUNAWAYS) {
    const [{ repaint }] = await subject.time("openProgram", [[`${name} ${file}`, code]]);
    results.push({ name, repaint });
  }
  await subject.page.close();
  results.sort((a, b) => b.repaint - a.repaint);
  return table(["Program", "ms"], results.map(({ name, repaint }) => [name, milliseconds(repaint)]));
}
