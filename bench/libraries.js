// Programs of three.js, WebGL and GLFW: how long they take to open, and to follow a slider.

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

/** The starter in C++, as 52 files. Each part has a class, with 38 lines in a header of its own. @param {string} starter */
function longProject(starter) {
  const children = (/** @type {number} */ index) => [1, 2, 3].map((child) => 3 * index + child).filter((child) => child < 50);
  const part = (/** @type {number} */ index) => `==> part${index}.h <==
#pragma once
#include "box.h"
${[0, 1, 2].map((at) => (at < children(index).length ? `#include "part${children(index)[at]}.h"` : "")).join("\n")}

class Part${index} {
  static const int TURN = ${index * 7};
  std::string name;
  ${children(index).map((child) => `std::unique_ptr<Part${child}> child${child} = std::make_unique<Part${child}>();`).join(" ")}

public:
  Part${index}() : name("part " + std::to_string(${index})) {}

  const std::string &title() const {
    return name;
  }

  glm::mat4 joint(const glm::mat4 &parent) const {
    glm::mat4 axes = glm::translate(parent, glm::vec3(0.4f, 0, 0));
    axes = glm::rotate(axes, glm::radians(float(TURN)), glm::vec3(1, 0, 0));
    return glm::rotate(axes, glm::radians(elbow / 4), glm::vec3(0, 0, 1));
  }

  float distanceFrom(const glm::mat4 &parent, glm::vec3 point) const {
    glm::vec3 tip = glm::vec3(joint(parent) * glm::vec4(0.4f, 0, 0, 1));
    if (tip == point) {
      return 0;
    }
    return glm::length(tip - point);
  }

  void draw(const glm::mat4 &parent) const {
    glm::mat4 axes = joint(parent);
    box(axes, glm::vec3(0.4f, 0.05f, 0.05f), glm::vec3(0.9f, 0.6f, ${index / 50}));
    ${children(index).map((child) => `child${child}->draw(axes);`).join(" ")}
  }
};
`;
  const header = "==> box.h <==\n#pragma once\nextern float elbow;\nvoid box(const glm::mat4 &axes, glm::vec3 size, glm::vec3 paint);\n";
  const arm = '#include "part0.h"\nPart0 root;\nvoid drawArm() { root.draw(glm::rotate(glm::mat4(1), glm::radians(shoulder), glm::vec3(0, 0, 1))); }';
  // With no comments to name the joints, every number has to be tried.
  const main = starter.replace(/void drawArm\(\) \{[^]*?\n\}/, arm).replace(/\/\/ @joint.*/g, "");
  return [`==> main.cpp <==\n${main}`, header, ...Array.from({ length: 50 }, (_, index) => part(index))].join("");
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
  const project = longProject(await (await fetch(`${lab.url}workbook/starter-glfw.cpp`)).text());
  const rows = [
    await row(subject, "three.js, 20 spheres", "balls.js", BALLS, 20, "bend"),
    await row(subject, "three.js, 1,093 meshes", "tree.js", tree(1093), 1093, "bend"),
    ["The same in real three.js", "", "", milliseconds(typical(realMoves))],
    await row(subject, `WebGL, 50 parts in ${page.split("\n").length} lines`, "page.html", page, 50, "elbow"),
    await row(subject, `C++ with GLFW, 50 parts in ${project.split("\n").length} lines`, "main.cpp", project, 50, "elbow"),
  ];
  await subject.page.close();
  return table(["Program", "First opening, ms", "Opening again, ms", "A slider, ms"], rows);
}
