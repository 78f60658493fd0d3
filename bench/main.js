// Runs the benchmark's sections in one Chromium, and prints Markdown.

import { cpus } from "node:os";
import { parseArgs } from "node:util";

import { load, size } from "./download.js";
import { memory, scaling } from "./growth.js";
import { Lab } from "./lab.js";
import { figures, grading } from "./lessons.js";
import { libraries } from "./libraries.js";
import { limits } from "./limits.js";
import { tree2d, tree3d } from "./peers.js";
import { repairs } from "./repairs.js";
import { typing } from "./typing.js";

/** @type {Record<string, [string, (lab: Lab) => Promise<string>]>} */
const SECTIONS = {
  "3d": ["A tree of lit boxes, from setting the joint to the end of the repaint", tree3d],
  "2d": ["A flat tree, from setting the joint to the end of the repaint", tree2d],
  libraries: ["Programs of three.js, WebGL and GLFW, to the end of the repaint", libraries],
  figures: ["The lessons' figures, from setting a joint to the end of the repaint", figures],
  typing: ["Typing in a large program", typing],
  repairs: ["From asking for a repair to its offers", repairs],
  scaling: ["Large models, with the hierarchy and the chain open", scaling],
  memory: ["Memory over a long sitting", memory],
  grading: ["From a click on Check to the end of the repaint", grading],
  limits: ["From opening a program that meets a limit to the end of the repaint", limits],
  size: ["Size", size],
  load: ["Loading", load],
};

const USAGE = `Usage: scripts/benchmark [--profile] [--webgpu] [--rounds N] [SECTION]...

  --profile   also list the functions with the most self time; this slows the page down
  --webgpu    let Hingebook use WebGPU, and not WebGL2 as its peers do
  --rounds N  how often to repeat each measurement (5)

${Object.entries(SECTIONS).map(([name, [title]]) => `  ${name.padEnd(12)}${title}`).join("\n")}`;

function readArguments() {
  try {
    const flag = /** @type {const} */ ({ type: "boolean", default: false });
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { profile: flag, webgpu: flag, rounds: { type: "string", default: "5" } },
    });
    if (/^[1-9]\d*$/.test(values.rounds) && positionals.every((name) => Object.hasOwn(SECTIONS, name))) {
      return { ...values, rounds: Number(values.rounds), sections: positionals.length ? positionals : Object.keys(SECTIONS) };
    }
  } catch {
    // An unknown option gets the usage too.
  }
  console.error(USAGE);
  process.exit(2);
}

const options = readArguments();
const lab = await Lab.start(options);
try {
  const gpu = `a software GPU (${options.webgpu ? "WebGPU" : "WebGL2"})`;
  console.log(`Chromium ${lab.browser.version()} with ${gpu}, on ${cpus().length} cores of ${cpus()[0].model}.`);
  for (const name of options.sections) {
    const [title, run] = SECTIONS[name];
    console.log(`\n## ${title}\n`);
    console.log([await run(lab), ...lab.profiles.splice(0)].join("\n\n"));
  }
} finally {
  await lab.close();
}
