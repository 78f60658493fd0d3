// The editor, with real keys, composition and mouse.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { COARSE, startSite } from "./support/site.js";

const ARM = `function limb(length) {
  ctx.fillRect(0, -5, length, 10);
  ctx.translate(length, 0);
}
ctx.translate(100, 100);
ctx.rotate(shoulder);
limb(80);
`;

let site, bench, page;

before(async () => {
  site = await startSite("webgl2", COARSE);
  bench = await site.open("#/playground", { viewport: { width: 1366, height: 640 }, painted: false });
  ({ page } = bench);
});
afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
after(() => site.close());

const code = async () => (await bench.state()).code;

test("the playground's editor has the full height and over 55 columns", async () => {
  await bench.load(`// ${"x".repeat(52)}\n${"ctx.save();\n".repeat(40)}`);
  await bench.goToLine(1);
  const [editor, first] = [await page.locator("#editor").boundingBox(), await bench.box("line 1")];
  assert.ok(first.x + first.width < editor.x + editor.width - 5);
  assert.ok(await bench.shows("line 24"));
  assert.ok(!(await page.locator("#lesson").isVisible()));
});

test("brackets close, lines indent, and Tab indents a selection without deleting it", async () => {
  await bench.load("");
  await bench.goToLine(1);
  await bench.type("if (true) {\nlet a = 1;");
  assert.equal(await code(), "if (true) {\n  let a = 1;\n}");
  await bench.press("Control+a", "Tab");
  assert.equal(await code(), "  if (true) {\n    let a = 1;\n  }");
  await bench.press("Shift+Tab");
  assert.equal(await code(), "if (true) {\n  let a = 1;\n}");
});

test("a line is commented out and moved, and each is one undo", async () => {
  await bench.load(ARM);
  await bench.goToLine(6);
  await bench.press("Alt+ArrowUp");
  const swapped = ARM.replace("ctx.translate(100, 100);\nctx.rotate(shoulder);", "ctx.rotate(shoulder);\nctx.translate(100, 100);");
  assert.equal(await code(), swapped);
  await bench.press("Control+/");
  assert.equal(await code(), swapped.replace("ctx.rotate", "// ctx.rotate"));
  await bench.press("Control+z", "Control+z");
  assert.equal(await code(), ARM);
  await bench.press("Control+y");
  assert.equal(await code(), swapped);
});

test("an input method's text arrives once, in its place", async () => {
  await bench.load(`// \n${ARM}`);
  await bench.goToLine(1);
  await bench.press("End");
  const session = await page.context().newCDPSession(page);
  for (const text of ["s", "sh", "shou", "shoubi"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await bench.settle();
  }
  await session.send("Input.insertText", { text: "手臂" });
  await bench.type("!");
  assert.equal(await code(), `// 手臂!\n${ARM}`);
});

test("a call is completed with a place for each argument", async () => {
  await bench.load(ARM);
  await bench.goToLine(8);
  await bench.type("ctx.fillRe");
  await page.getByRole("option", { name: /fillRect.*width, height/ }).waitFor();
  // The list takes no key in its first moments.
  await page.waitForTimeout(200);
  await bench.press("Enter");
  for (const number of ["1", "2", "30", "40"]) {
    await bench.type(number);
    await bench.press("Tab");
  }
  await bench.type(";");
  assert.equal(await code(), `${ARM}ctx.fillRect(1, 2, 30, 40);`);
});

test("find and replace renames a joint", async () => {
  await bench.load(ARM);
  await bench.goToLine(1);
  await bench.press("Control+f");
  await bench.type("shoulder");
  await page.getByRole("textbox", { name: "Replace" }).pressSequentially("hip");
  await page.getByRole("button", { name: "replace all" }).click();
  assert.deepEqual((await bench.state()).trace.joints.map(({ name }) => name), ["hip"]);
  await page.getByRole("button", { name: "close", exact: true }).click();
});

test("a plain drag over a number selects it, and its handle changes it", async () => {
  await bench.load(ARM);
  const { x, y, width, height } = await bench.box("line 7");
  const letter = (column) => ({ x: x + (width * column) / "limb(80);".length, y: y + height / 2 });
  await bench.drag(letter(5.1), letter(7));
  assert.deepEqual([await page.evaluate(() => String(getSelection())), await code()], ["80", ARM]);

  await bench.hover(letter(6));
  const handle = page.locator("#editor .handle");
  await handle.waitFor();
  const grip = await handle.boundingBox();
  const from = { x: grip.x + grip.width / 2, y: grip.y + grip.height / 2 };
  await bench.drag(from, { x: from.x + 41, y: from.y }, 4);
  assert.equal(await code(), ARM.replace("limb(80)", "limb(100)"));
  await bench.press("Control+z");
  assert.equal(await code(), ARM);
});

test("a file is added, renamed and deleted by its tab", async () => {
  await bench.load("ctx.translate(50, 50);\nwheel();\n");
  const tab = (name) => page.locator("#editor .tabs").getByRole("button", { name, exact: true });
  await tab("Add a file").click();
  await bench.type("wheel.js\n");
  await bench.type("function wheel() { ctx.strokeRect(0, 0, 7, 7); ");
  assert.deepEqual((await bench.state()).trace.steps.map(({ call, line }) => [call, line]), [["translate", 1], ["strokeRect", 1]]);
  await tab("Rename wheel.js").click();
  await bench.type("parts.js\n");
  assert.match((await bench.reload()).code, /parts\.js/);
  await tab("parts.js").click();
  await tab("Delete parts.js").click();
  assert.doesNotMatch(await code(), /strokeRect/);
  await bench.press("Control+z");
  assert.match(await code(), /strokeRect/);
});

test("a click on a problem shows its line", async () => {
  await bench.load(`${"ctx.translate(1, 0);\n".repeat(90)}ctx.rotate(;\n`);
  await bench.goToLine(1);
  assert.ok(!(await bench.shows("line 91")));
  await bench.click("Problem");
  assert.ok(await bench.shows("line 91"));
});

test("after an edit the page finds the new joints by itself", async () => {
  await bench.load(ARM);
  await bench.goToLine(8);
  await bench.type("ctx.rotate(elbow); limb(40);");
  // Nothing here asks for the state, which would finish the work.
  await page.waitForFunction(() => hingebook.locate("elbow"));
});
