// C++ programs give the matrices and the picture that they give with g++, GLM, GLFW and Mesa.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { multiply } from "./support/geometry.js";
import { assertAlike, assertUnlike, build } from "./support/likeness.js";
import { assertSamePrinted } from "./support/printed.js";
import { Programs, assertSameDraws } from "./support/real.js";
import { ROOT } from "./support/site.js";

/** `without` is a piece of the program whose loss the comparison of pictures must notice. The starter is lit in our own way. */
const CASES = {
  "tree.cpp": { frame: 9, without: "limb->bend = bend;" },
  "own.cpp": { frame: 0, without: " * swing(hip)" },
  "fixed.cpp": { frame: 12, without: " + frame" },
  "starter-glfw.cpp": { frame: 1 },
};

const programs = new Programs("glfw");
copyFileSync(join(ROOT, "web/workbook/starter-glfw.cpp"), programs.path("starter-glfw.cpp"));
after(() => programs.remove());
const options = { cwd: programs.folder, encoding: "utf8", env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1" } };

for (const [name, { frame, without }] of Object.entries(CASES)) {
  test(name, (t) => {
    const { draws, picture } = withMesa(name, frame);
    assertSameDraws(t, programs.draws(name, frame).map((draw) => ({ ...draw, matrix: draw.projection ? multiply(draw.projection, draw.matrix) : draw.matrix })), draws);
    if (!without) return;
    assertAlike(t, name, picture, programs.render(name, frame), {});
    assertUnlike(without, picture, programs.renderWithout(name, without, frame), {});
  });
}

test("GLM's functions give its numbers", () => {
  execFileSync("g++", ["numbers.cpp", "-o", "program"], options);
  assertSamePrinted(programs.printed("numbers.cpp"), execFileSync("./program", options), 2e-5);
});

function withMesa(name, frame) {
  const header = join(ROOT, "tests/browser/support/watch-glfw.h");
  execFileSync("g++", ["-include", header, `-DFRAME=${frame}`, name, "-o", "program", "-lglfw", "-lglut", "-lGLEW", "-lGL"], options);
  const screen = "--server-args=-screen 0 1280x1024x24";
  const printed = execFileSync("xvfb-run", ["--auto-servernum", screen, "timeout", "60", "./program"], options);
  const draws = [...printed.matchAll(/^@ (.*)$/gm)].map(([, json]) => JSON.parse(json));
  const { width, height } = draws.pop();
  const pixels = readFileSync(programs.path("frame.rgba"));
  return { draws, picture: build(width, height, (x, y, channel) => pixels[4 * ((height - 1 - y) * width + x) + channel]) };
}
