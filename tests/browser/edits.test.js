// Editing the code from the picture, with a real mouse in a laptop's window.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { workbookText } from "./support/files.js";
import { assertClose } from "./support/geometry.js";
import { COARSE, startSite } from "./support/site.js";

const LAPTOP = { viewport: { width: 1366, height: 640 }, painted: false };
const ARM = workbookText("one-arm.js");

let site, bench;

before(async () => (site = await startSite("webgl2", COARSE)));
afterEach(() => bench.close());
after(() => site.close());

const code = async () => (await bench.state()).code;
const away = ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy });

test("a three-link arm is built from an empty program with the mouse alone", async () => {
  bench = await site.open("#/playground", LAPTOP);
  assert.equal(await code(), "");
  await bench.click("Or build a model with the mouse");
  await bench.click(await bench.point("Stage", 0.3, 0.3));
  for (const part of [0, 1]) {
    // The far end is as far beyond the middle as the pivot is before it.
    const [middle, pivot] = [await bench.point(part), await bench.point(`pivot ${part}`)];
    const end = away(middle, 0.9 * (middle.x - pivot.x), 0.9 * (middle.y - pivot.y));
    await bench.hover(end);
    assert.match((await bench.state()).proposal, new RegExp(`^Add link${part + 2} to link${part + 1}`));
    await bench.click(end);
  }
  const built = await bench.state();
  assert.deepEqual(built.parts.map(({ name, parent, link }) => [name, parent, link]), [["link1", null, null], ["link2", 0, "joint"], ["link3", 1, "joint"]]);
  assert.deepEqual(built.trace.joints.map(({ name }) => name), ["angle1", "angle2", "angle3"]);
  assert.deepEqual(built.trace.diagnostics, []);
  assert.match(await bench.page.locator("#editor").textContent(), /ctx\.rotate\(angle3\);/);

  await bench.click("Undo");
  assert.equal((await bench.state()).parts.length, 2);
  await bench.press("Control+Shift+z");
  await bench.written();
  assert.equal((await bench.reload()).code, built.code);
});

test("a ghost dragged to the right place finds the swapped lines", async () => {
  bench = await site.open("#/chain-of-joints", LAPTOP);
  const swapped = ARM.replace("ctx.translate(160, 0);\nctx.rotate(elbow);", "ctx.rotate(elbow);\nctx.translate(160, 0);");
  await bench.load(swapped);
  await bench.click(await bench.part("forearm"));
  await bench.click("Why is it here?");
  const shoulder = await bench.point("pivot 1");
  // The forearm lies along its line from the shoulder, with its middle 220 out. It should start from the elbow.
  const [upper, fore] = [await bench.point(1), await bench.point(2)];
  const along = 60 / 220;
  await bench.drag(fore, away(upper, upper.x - shoulder.x + along * (fore.x - shoulder.x), upper.y - shoulder.y + along * (fore.y - shoulder.y)));
  assert.equal((await bench.until(({ offers }) => offers))[0], "Swap lines 7 and 8");
  await bench.hover("offer 0");
  assert.equal((await bench.state()).proposal, "Swap lines 7 and 8. It changes 2 parts.");
  assert.equal(await code(), swapped);
  await bench.click("offer 0");
  assert.equal(await code(), ARM);
});

test("factors are dragged and switched off, a pivot is moved, and a part is wrapped", async () => {
  bench = await site.open("#/chain-of-joints", LAPTOP);
  const undone = async (expected) => {
    assert.match(await code(), expected);
    await bench.press("Control+z");
    assert.equal(await code(), ARM);
  };
  const swapped = /ctx.rotate\(elbow\);\nctx.translate\(160, 0\);/;
  await bench.click(await bench.part("forearm"));
  await bench.drag(await bench.point("Level 0 factor 2"), await bench.point("Level 0 factor 3"));
  assert.ok(await bench.shows("Why is it here?"));
  await undone(swapped);
  await bench.click("Chain");
  await bench.drag(await bench.point("factor 3"), await bench.point("factor 2"));
  await undone(swapped);

  await bench.click("Edit");
  const elbow = await bench.point("pivot 2");
  await bench.drag(elbow, away(elbow, 30, 0));
  await undone(/\/\/ @part upperArm\n\nctx.translate\(1[7-9]\d, [1-9]\d\);/);
  await bench.click("Order");
  await bench.click("off 3");
  await undone(/\n\/\/ ctx.rotate\(elbow\);/);
  await bench.click("Wrap");
  await bench.click("Wrap in a push and a pop");
  await undone(/ctx.save\(\);\nctx.translate\(160, 0\);\n.*\n.*forearm\nctx.restore\(\);/);
  await bench.press("Escape");
  assert.ok(await bench.shows("Stepping"));
});

test("the form makes the same edits from the keyboard", async () => {
  bench = await site.open("#/chain-of-joints", LAPTOP);
  await bench.push("As a form");
  await bench.call("select", await bench.part("forearm"));
  const enter = async (name) => {
    await bench.page.getByRole("button", { name, exact: true }).focus();
    await bench.press("Enter");
  };
  await enter("Swap T(160, 0) with R(elbow)");
  await bench.says("Swap lines 7 and 8. It changes 2 parts.");
  await enter("Make this edit");
  await bench.says("Done: swap lines 7 and 8.");
  assert.match(await code(), /ctx.rotate\(elbow\);\nctx.translate\(160, 0\);/);
});

test("a node of an SVG drawing is dragged onto another parent, and stays where it was", async () => {
  bench = await site.open("#/playground", LAPTOP);
  await bench.call("openProgram", "lamp.svg", workbookText("starter-svg.svg"));
  await bench.click("Edit");
  await bench.click("Tree");
  const bulb = async () => {
    const { parts, trace } = await bench.state();
    return trace.steps[parts.find(({ name }) => name === "bulb").step].matrix;
  };
  const before = await bulb();
  // The rows begin with svg, lamp, foot, lower, bar and middle.
  await bench.drag(await bench.point("node 5"), await bench.point("node 1"));
  await bench.hover("Keep place");
  assert.match((await bench.state()).proposal, /^Hang middle from lamp, keeping its place/);
  await bench.click("Keep place");
  const { parts } = await bench.state();
  assert.equal(parts[parts.find(({ name }) => name === "middle").parent].name, "lamp");
  assertClose(await bulb(), before, 0.01);
});
