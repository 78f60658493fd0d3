// A student's own program: getting it in, using it, keeping it and getting it out.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { PNG } from "pngjs";

import { scratch } from "./support/files.js";
import { assertClose } from "./support/geometry.js";
import { hasHue, near } from "./support/pixels.js";
import { BIN, COARSE, startSite } from "./support/site.js";

const [PINK, GREEN] = [
  [0xd0, 0x20, 0x90],
  [0x20, 0xb0, 0x40],
];
const TILE = 'ctx.fillStyle = "#d02090";\nctx.fillRect(0, 0, 50, 50);\n';
const DISC = 'ctx.fillStyle = "#20b040";\nctx.arc(0, 0, 30, 0, 7);\nctx.fill();\n';

const C_FILES = {
  "arm.h": "void arm(float angle);\n",
  "arm.c": `#include <GL/glut.h>
#include "arm.h"
void arm(float angle) {
  glRotatef(angle, 0, 0, 1);
  glTranslatef(1, 0, 0);
  glutSolidCube(1);
}
`,
  "main.c": `#include <GL/glut.h>
#include "arm.h"
float shoulder = 30;
void display(void) {
  glClear(GL_COLOR_BUFFER_BIT);
  glColor3f(1, 0, 0);
  glPushMatrix();
  arm(shoulder);
  glPopMatrix();
  glFlush();
}
int main(int argc, char **argv) {
  glutInit(&argc, argv);
  glutCreateWindow("arm");
  glOrtho(-3, 3, -3, 3, -3, 3);
  glutDisplayFunc(display);
  glutMainLoop();
}
`,
};

const SKETCH = `float bend = 0.5;
void setup() { size(200, 200); }
void draw() {
  background(255);
  fill(208, 32, 144);
  translate(7 / 2, 40);
  rotate(bend);
  rect(0, 0, 120, 60);
}
`;

const PAGE = {
  "index.html": '<!DOCTYPE html>\n<canvas id="view" width="200" height="100"></canvas>\n<script src="js/draw.js"></script>\n',
  "js/draw.js": `const pen = document.getElementById("view").getContext("2d");
const skin = new Image();
skin.onload = () => pen.drawImage(skin, 20, 10, 160, 80);
skin.src = "art/skin.png";
`,
  "art/skin.png": PNG.sync.write({ width: 4, height: 4, data: Buffer.alloc(64, Buffer.from([...GREEN, 255])) }),
};

const CONTROLLED = `<canvas id="view" width="300" height="200"></canvas>
<button id="grow">Grow</button>
<script>
const view = document.getElementById("view"), pen = view.getContext("2d");
let x = 60, y = 50, size = 40;
function draw() {
  pen.fillStyle = "#20b040";
  pen.fillRect(0, 0, 300, 200);
  pen.save();
  pen.translate(x, y);
  pen.fillStyle = "#d02090";
  pen.fillRect(-size / 2, -size / 2, size, size);
  pen.restore();
}
view.addEventListener("mousedown", (event) => { x = event.offsetX; y = event.offsetY; draw(); });
addEventListener("keydown", (event) => { if (event.key === "ArrowRight") x += 25; draw(); });
document.getElementById("grow").onclick = () => { size += 20; draw(); };
draw();
</script>
`;

const LEAKY = `function spoke(angle) {
  ctx.save();
  ctx.rotate(angle);
  ctx.fillRect(10, -3, 60, 6);
}
ctx.translate(150, 75);
for (let i = 0; i < 4; i++) spoke(i * Math.PI / 2);
`;

let site, bench, page;

before(async () => {
  site = await startSite("webgl2", COARSE);
  bench = await site.open("#/playground");
  ({ page } = bench);
});
beforeEach(async () => {
  await bench.turnTo("#/playground");
  await bench.load("");
});
afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
after(() => site.close());

async function paste(text) {
  await (await bench.drawer()).getByLabel("Paste your program").click();
  await bench.paste(text);
  return bench.until((state) => state.code === text && state);
}

async function painted(colour) {
  await bench.rest();
  return (await bench.pixels()).area(near(colour));
}

const menus = () => bench.settle().then(() => page.locator("#lesson option:checked").allTextContents());
const stepOf = ({ trace }, call) => trace.steps.findLast((step) => step.call === call);
const problems = ({ trace }) =>
  trace.diagnostics.filter(({ severity }) => severity !== "note").map(({ code, line }) => ({ code, line }));

test("a program is pasted into the box or onto the picture, and downloads as it is", async () => {
  await paste(TILE);
  assert.ok((await painted(PINK)) > 5000);
  assert.equal(await page.getByLabel("Paste your program").inputValue(), "");
  assert.deepEqual(await menus(), ["JavaScript (recognised)", "Canvas2D (recognised)"]);
  assert.deepEqual(await bench.download("Download"), { "program.js": TILE });

  await bench.click(await bench.point("Stage", 0.02, 0.9));
  await bench.paste(DISC);
  await bench.until(({ code }) => code === DISC);
  assert.deepEqual([await painted(PINK), (await painted(GREEN)) > 5000], [0, true]);
});

test("a C program in several files runs, on each file's own line numbers", async (t) => {
  await bench.pick("Open files", scratch(t, C_FILES).paths);
  const state = await bench.until((state) => state.code.includes("glutMainLoop") && state);
  assert.deepEqual([problems(state), state.trace.dialect], [[], "gl"]);
  assert.deepEqual(["glRotatef", "glutSolidCube", "glPopMatrix"].map((call) => stepOf(state, call).line), [4, 6, 9]);
  assert.deepEqual(await menus(), ["C or C++ (recognised)", "OpenGL (recognised)"]);
  assert.ok((await bench.pixels()).share(await bench.point(0), hasHue(0)) > 0.3);

  await bench.enter("shoulder", "90");
  assert.deepEqual(stepOf(await bench.state(), "glRotatef").args, [90, 0, 0, 1]);

  assert.deepEqual(await bench.download("Download", 3), C_FILES);

  await bench.clickInCode();
  await bench.push("main.c");
  await bench.goToLine(8);
  await bench.type("*+");
  assert.deepEqual(problems(await bench.edited()), [{ code: "syntax", line: 8 }]);
});

test("of two programs in a folder one is run and named, and the other can be picked", async (t) => {
  await bench.drop([scratch(t, { "sketch.js": TILE, "old/sketch.js": DISC }).folder], "Stage");
  await bench.until(({ code }) => code === TILE);
  await bench.says("sketch.js is run");
  await (await bench.drawer()).getByRole("button", { name: /old\/sketch.js$/ }).click();
  await bench.until(({ code }) => code === DISC);
});

test("a Processing sketch runs as Java, unless the menus say otherwise", async () => {
  const state = await paste(SKETCH);
  assert.deepEqual([problems(state), stepOf(state, "translate").args], [[], [3, 40]]);
  assert.deepEqual(await menus(), ["Java (recognised)", "Processing (recognised)"]);
  assert.ok((await painted(PINK)) > 2000);
  assert.equal(await bench.joint("bend"), 0.5);
  assert.deepEqual(await bench.download("Download"), { "program.pde": SKETCH });

  await (await bench.drawer()).getByLabel("Language").selectOption("JavaScript");
  await bench.settle();
  assert.deepEqual(problems(await bench.edited()), [{ code: "syntax", line: 1 }]);
  assert.equal((await menus())[0], "JavaScript");
  await (await bench.drawer()).getByLabel("Language").selectOption({ index: 0 });
  await bench.settle();
  assert.deepEqual([problems(await bench.edited()), (await bench.state()).code], [[], SKETCH]);

  await paste("translate(5, 5);\nrect(0, 0, 20, 20);\n");
  for (const [title, dialect] of [
    ["Processing", "processing"],
    ["p5.js", "p5"],
  ]) {
    await (await bench.drawer()).getByLabel("Draws with").selectOption({ label: title });
    await bench.settle();
    assert.deepEqual([(await bench.edited()).trace.dialect, (await menus())[1]], [dialect, title]);
  }
});

test("a page dropped on a lesson runs with its script and image, and an edit outlasts a reload", async (t) => {
  await bench.turnTo("#/two-arms");
  await bench.drop([scratch(t, PAGE).folder], "Stage");
  const state = await bench.until((state) => state.code.includes("skin.png") && state);
  await page.waitForURL(/#\/playground$/);
  assert.deepEqual([problems(state), stepOf(state, "drawImage").line], [[], 3]);
  assert.ok((await painted(GREEN)) > 5000);
  assert.equal((await menus())[0], "HTML page (recognised)");

  await bench.push("index.html");
  await bench.goToLine(2);
  await bench.type("<br>");
  const { code } = await bench.edited();
  assert.equal(code, state.code.replace("<canvas", "<br><canvas"));
  assert.equal((await bench.reload()).code, code);
  assert.ok((await painted(GREEN)) > 5000, "the image is kept too");
});

test("the mouse, keys and buttons reach the program, but the first two not while inspecting", async () => {
  await paste(CONTROLLED);
  const place = async () => stepOf(await bench.state(), "translate").args;
  const square = async () => (await bench.state()).parts.length - 1;
  await bench.click(0);
  await bench.press("ArrowRight");
  assert.deepEqual(await place(), [60, 50]);
  assert.notEqual((await bench.state()).step, null);
  await bench.press("Escape", "Escape");

  await bench.click("Use the program");
  await bench.click(0);
  const [x, y] = await place();
  assertClose([x, y], [150, 100], 2);
  await bench.press("ArrowRight");
  assert.deepEqual([await place(), (await bench.state()).step], [[x + 25, y], null]);
  assert.ok((await bench.pixels()).share(await bench.point(await square()), near(PINK)) > 0.5);

  const small = await painted(PINK);
  await bench.click("Grow");
  assert.deepEqual(stepOf(await bench.state(), "fillRect").args, [-30, -30, 60, 60]);
  assertClose((await painted(PINK)) / small, 2.25, 0.4);

  await bench.press("Escape", "ArrowRight");
  assert.deepEqual(await place(), [x + 25, y]);
  assert.notEqual((await bench.state()).step, null);
});

test("a mistake is shown at its line and leads to its step, and its repair is one undo", async () => {
  const state = await paste(LEAKY);
  assert.deepEqual(problems(state), [{ code: "unmatched-push", line: 2 }]);
  await bench.rest();
  assert.deepEqual([await bench.isMarked(2), await bench.isMarked(3)], [true, false]);
  await bench.click("Problem");
  const { kind, line } = state.trace.steps[(await bench.state()).step];
  assert.deepEqual([kind, line], ["push", 2]);

  await bench.click("Add ctx.restore()");
  const repaired = await bench.edited();
  assert.equal(repaired.code, LEAKY.replace("6);\n", "6);\n  ctx.restore();\n"));
  assert.deepEqual([problems(repaired), await bench.shows("Problem")], [[], false]);
  await bench.press("Control+z");
  assert.equal((await bench.edited()).code, LEAKY);
});

test("a contact sheet's link opens a student's program, and leaves the stored work alone", async (t) => {
  await paste(TILE);
  const kept = await bench.stored();
  const { paths } = scratch(t, { "solution.js": TILE, "ada.js": DISC });
  const sheet = spawnSync(BIN, ["grade", "--html", "--site", site.url, ...paths], { encoding: "utf8" }).stdout;
  const [, link] = sheet.match(/href="([^"]*#\/open\/[^"]*)"/);
  await page.goto(link);
  assert.equal((await bench.reload()).code, DISC);
  assert.ok((await painted(GREEN)) > 5000);
  await bench.goToLine(4);
  await bench.type(";");
  assert.equal((await bench.state()).code, `${DISC};`);

  await page.getByRole("link", { name: "Your own programs" }).click();
  await bench.until(({ code }) => code === TILE);
  assert.deepEqual(Object.fromEntries(Object.entries(await bench.stored()).filter(([id]) => !id.startsWith("link/"))), kept);
});
