// Programs of three.js and WebGL: how long they take to open, and to follow a slider.

import assert from "node:assert/strict";

import { DEFAULT_PANELS } from "./lab.js";
import { milliseconds, table, typical } from "./report.js";
import { meshes } from "./scenes.js";

/** @import { Lab, Subject } from "./lab.js" */

const BENDS = Array.from({ length: 15 }, (_, index) => 0.4 + 0.02 * index);

/** The scene that real three.js is timed with, and a variable for the bend. @param {number} parts */
const tree = (parts) => `${meshes(parts)} let bend = 0.6; renderer.setAnimationLoop(() => setBend(bend));`;

const BALLS = tree(20).replace("new THREE.Mesh(geometry,", "new THREE.Mesh(new THREE.SphereGeometry(40),");

/** The starter, with 50 parts that each have 17 lines of their own. @param {string} starter */
function longPage(starter) {
  const part = (/** @type {number} */ index) => `function part${index}(parent) {
    let joint = times(parent, translation(0, 0.4, 0));
    joint = times(joint, rotation(${index * 7}, 1));
    joint = times(joint, rotation(elbow.value / 4, 2));
    drawBar(joint, 0.4, [0.9, 0.6, ${index / 50}]);
    ${[1, 2, 3].map((child) => (3 * index + child < 50 ? `part${3 * index + child}(joint);` : "")).join("\n")}
  }${"\n  // A line of comment.".repeat(9)}`;
  const parts = Array.from({ length: 50 }, (_, index) => part(index)).join("\n");
  return starter.replace(/function drawArm\(\) \{[^]*?\n {2}\}/, `${parts}\nfunction drawArm() { part0(rotation(shoulder.value, 2)); }`);
}

/** @type {(subject: Subject, name: string, file: string, code: string, parts: number, joint: string) => Promise<string[]>} */
async function row(subject, name, file, code, parts, joint) {
  const openings = await subject.time("openProgram", [1, 2, 3].map((count) => [file, code + "\n".repeat(count)]));
  assert.ok(await subject.drew(parts), `${name} did not draw all ${parts} parts`);
  const moves = await subject.time("setJoint", BENDS.map((bend) => [joint, bend]));
  return [name, milliseconds(typical(openings.slice(0, 1))), milliseconds(typical(openings.slice(1))), milliseconds(typical(moves))];
}

/** @param {Lab} lab */
export async function libraries(lab) {
  const real = await lab.peer("three.js", `<body><script type="module">${meshes(1093)}</script>`);
  const realMoves = await real.time("setBend", BENDS.map((bend) => [bend]));
  await real.page.close();
  const subject = await lab.hingebook("Hingebook", DEFAULT_PANELS);
  const page = longPage(await (await fetch(`${lab.url}workbook/starter-webgl.html`)).text());
  const rows = [
    await row(subject, "three.js, 20 spheres", "balls.js", BALLS, 20, "bend"),
    await row(subject, "three.js, 1,093 meshes", "tree.js", tree(1093), 1093, "bend"),
    ["The same in real three.js", "", "", milliseconds(typical(realMoves))],
    await row(subject, `WebGL, 50 parts in ${page.split("\n").length} lines`, "page.html", page, 50, "elbow"),
  ];
  await subject.page.close();
  return table(["Program", "First opening, ms", "Opening again, ms", "A slider, ms"], rows);
}
