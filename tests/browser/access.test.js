// Every student can use it: with a screen reader, the keyboard alone, a finger, or a magnified page.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";

import axe from "axe-core";

import { EXERCISES } from "./support/exercises.js";
import { scratch, workbookFiles, workbookText } from "./support/files.js";
import { DEGREE, assertClose, shifted } from "./support/geometry.js";
import { COARSE, startSite } from "./support/site.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** A window of 1440 by 900 at 200%. */
const ZOOMED = { viewport: { width: 720, height: 450 } };

const PAGES = [...workbookFiles(".md").map((file) => file.replace(/\.md$/, "").replace(/^index$/, "")), "work", "nowhere"];

const LEAKY = "function bar(bend) {\n  ctx.save();\n  ctx.rotate(bend);\n  ctx.fillRect(0, 0, 60, 6);\n}\nbar(1);\nbar(2);\n";

let site, bench, page;

before(async () => (site = await startSite("webgl2", COARSE)));
afterEach(async () => {
  await bench?.close();
  bench = undefined;
});
after(() => site.close());

const open = async (fragment, options) => ({ page } = bench = await site.open(fragment, { painted: false, ...options }));

async function fromMenu(name) {
  const menu = page.getByRole("button", { name: "Menu" });
  if (await menu.isVisible()) await menu.click();
  await bench.push(name);
}

/** What is wider than its place, other than a formula or a listing, which scroll by themselves. */
const spills = () =>
  page.$$eval("html, header, #lesson, #form, #presenter, dialog", (all) => {
    return all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => `${it.id || it.localName} is ${it.scrollWidth} wide`);
  });

describe("axe-core finds no violation", () => {
  const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"];
  const found = [];

  /** Only colours change with the theme, so the dark one gets only their rules. */
  async function audit(what) {
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    for (const [colorScheme, runOnly] of [["light", RULES], ["dark", ["color-contrast", "link-in-text-block"]]]) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      const violations = await page.evaluate(async (runOnly) => {
        const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"], preload: false });
        return violations.map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 120)}`);
      }, runOnly);
      found.push(...violations.map((violation) => `${what}, ${colorScheme}: ${violation}`));
    }
    found.push(...(await spills()).map((spill) => `${what}: ${spill}`));
  }
  const assertClean = () => assert.deepEqual(found.splice(0), []);

  const unfold = () =>
    page.$eval("#lesson", (lesson) => {
      for (const answer of lesson.querySelectorAll("details")) answer.open = true;
      for (const act of ["start", "hint", "solution"]) lesson.querySelectorAll(`[data-act=${act}]`).forEach((it) => it.click());
      lesson.querySelector("[data-act=check]")?.click();
    });

  test("on any page, light or dark, with its exercises started and its answers open", async () => {
    await open("#/keys");
    for (const id of PAGES) {
      await bench.turnTo(`#/${id}`);
      await unfold();
      await audit(`#/${id}`);
    }
    assertClean();

    await page.$eval("#lesson", (lesson) => lesson.append(new Image()));
    await audit("a planted fault");
    assert.match(found.splice(0).join(), /image-alt/);
  });

  test("in the form, the dialog, the alert, a presentation, marks or an embedded figure", async (t) => {
    await open("#/robot-arm/robot-arm.c?step=9");
    await bench.push("As a form");
    await page.getByRole("radio").last().check();
    await page.getByLabel("Write this frame as").selectOption({ index: 1 });
    await bench.settle();
    await audit("the form");
    await bench.turnTo("#/playground");
    await bench.load(`${LEAKY}console.log(time);`);
    await audit("the form with a problem");
    await bench.push("Share");
    await audit("the dialog");
    const link = await page.locator("#link").inputValue();
    await bench.press("Escape");
    await bench.push("As a form");
    await bench.turnTo(new URL(link).hash);
    await audit("a shared link");

    const { folder, paths } = scratch(t, { "a.js": LEAKY, "b.js": "(" });
    await bench.turnTo("#/work");
    await bench.pick("Import a file", paths[0]);
    await page.locator("#alert").waitFor();
    await audit("the alert");
    await bench.push("Close", page.locator("#alert"));
    await bench.turnTo("#/marking");
    await bench.pick("Choose the folder", folder);
    await page.locator(".rows").waitFor();
    await audit("the marks");

    await bench.turnTo("#/two-arms");
    await bench.push("Present");
    await bench.press("]");
    await page.getByLabel("Hide the matrices").check();
    await audit("a presentation");
    await bench.restartedBy(() => page.goto(`${site.url}#/embed/joints,steps/two-arms.js`));
    await audit("an embedded figure");
    await bench.push("As a form");
    await audit("an embedded form");
    assertClean();
  });

  test("at 390 px, where no page scrolls sideways", async () => {
    await open("#/keys", PHONE);
    for (const id of PAGES) {
      await bench.turnTo(`#/${id}`);
      await unfold();
      if (["", "robot-arm", "apis", "work"].includes(id)) await audit(`#/${id}`);
      else assert.deepEqual(await spills(), [], id);
    }
    await bench.turnTo("#/robot-arm");
    await page.getByRole("button", { name: "Menu" }).tap();
    await audit("the menu");
    await bench.push("As a form");
    await audit("the form");
    await fromMenu("Share");
    await audit("the dialog");
    assertClean();
  });
});

describe("with the keyboard alone", () => {
  const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.localName);
  const isInWorkbench = () => page.evaluate(() => document.activeElement.closest("#workbench, #editor") !== null);

  /** Presses Tab or Shift+Tab until a control has the focus. */
  async function reach(locator) {
    const control = await locator.elementHandle();
    for (let presses = 0; presses < 200; presses++) {
      const order = await control.evaluate((it) => it.compareDocumentPosition(document.activeElement));
      if (order === 0) return;
      await page.keyboard.press(order & 2 ? "Tab" : "Shift+Tab");
    }
    assert.fail(`Tab never reaches ${locator}`);
  }

  async function activate(name, within = page) {
    await reach(within.getByRole("button", { name, exact: true }));
    await bench.press("Enter");
  }

  test("a whole lesson's exercises are solved", async () => {
    await open("#/chain-of-joints");
    const [pose, position, repair, order] = EXERCISES.filter(({ lesson }) => lesson === "chain-of-joints");
    const solve = async ({ file }, answer) => {
      const section = page.locator(`.exercise[data-file="${file}"]`);
      await activate("Start", section);
      await answer(section);
      await activate("Check", section);
      assert.match(await section.getByRole("status").textContent(), /^Right/, file);
    };
    await activate("Go to the workbench as a form");
    assert.equal(await focused(), "form");

    await solve(pose, async () => {
      for (const [name, value] of new URLSearchParams(pose.pose)) {
        await reach(page.getByRole("spinbutton", { name }));
        await bench.type(`${Math.round(value / DEGREE)}\n`);
      }
    });
    await solve(position, () => page.keyboard.type("270").then(() => bench.press("Tab")).then(() => bench.type("240")));
    await solve(repair, async () => {
      const line = await bench.line(repair.given[0]);
      await reach(page.locator("#form-code .cm-content"));
      await page.keyboard.press("Control+Home");
      for (let row = 1; row < line + repair.given.length; row++) await page.keyboard.press(row < line ? "ArrowDown" : "Shift+ArrowDown");
      await bench.paste(`${repair.right.join("\n")}\n`);
      await bench.press("Escape");
      assert.equal((await bench.state()).code, workbookText(repair.figure));
    });
    await solve(order, async (section) => {
      const item = (line) => section.locator("li").filter({ has: page.getByText(line, { exact: true }) });
      const lines = async () => (await section.locator("li code").allTextContents()).filter((it) => order.right.includes(it));
      for (const line of order.given) await reach(item(line).getByRole("checkbox")).then(() => bench.press("Space"));
      for (const [place, line] of order.right.entries()) {
        await reach(item(line).getByLabel("Move up"));
        for (let moves = 0; (await lines()).indexOf(line) > place; moves++) {
          assert.ok(moves < 9, "the focus goes with the line");
          await bench.press("Enter");
        }
      }
    });
    assert.deepEqual(await page.locator(".badge").allTextContents(), Array(4).fill("Solved"));
  });

  test("the form poses, steps, selects and repairs, and the live region says what happened", async () => {
    await open("#/two-arms");
    await activate("As a form");
    const form = page.getByRole("region", { name: "The workbench as a form" });
    assert.equal(await page.locator("#spoken").getAttribute("role"), "status");
    await reach(form.getByRole("slider", { name: "rightElbow" }));
    await bench.press("ArrowRight", "ArrowRight");
    assertClose(await bench.joint("rightElbow"), 0.9 + 2 * DEGREE, DEGREE / 2);

    await activate("Step", form);
    await bench.says(/^Step 1 of 21, line 15: save /);
    await bench.press("Enter");
    await bench.says(/^Step 2 of 21, line 16: translate /);
    const cells = await form.getByRole("table", { name: "Level 1, current" }).getByRole("cell").allTextContents();
    assert.deepEqual(cells, ["1", "0", "300 changed", "0", "1", "300 changed", "0", "0", "1"]);

    await activate("Whole picture", form);
    await reach(form.getByRole("radio", { name: "No part" }));
    await bench.press("ArrowDown", "ArrowDown");
    await bench.says(/^upperArm has its origin at \(320, 300\)/);
    assert.equal((await bench.state()).selected, await bench.part("upperArm"));
    assert.ok(await form.getByRole("radio", { name: "upperArm under body", checked: true }).isVisible());

    await reach(page.locator("#form-code .cm-content"));
    await bench.press("Control+a");
    await page.keyboard.insertText(`${LEAKY}ctx.(`);
    await bench.says(/^Error on line 8/);
    await bench.press(...Array(5).fill("Backspace"));
    // The first may only close a list of completions.
    await bench.press("Escape", "Escape");
    await activate("Go to line 2", form);
    assert.match(await page.evaluate(() => getSelection().anchorNode.parentElement.closest(".cm-content > *").textContent), /^ {2}ctx.save/);
    await activate("Add ctx.restore()", form);
    assert.match((await bench.state()).code, /ctx.restore\(\);\n}/);
    assert.notEqual(await focused(), "body", "the focus is not lost with the button");
  });

  test("the canvas is one stop, Enter goes in among its controls, and there is always a way out", async () => {
    await open("#/two-arms");
    const surface = page.locator("#surface");
    async function assertLeaves(where, ...keys) {
      assert.ok(await isInWorkbench(), where);
      await bench.press(...keys);
      assert.equal(await isInWorkbench(), false, where);
    }
    await reach(surface);
    await bench.press("ArrowRight");
    await bench.says(/^Step 1 of/);
    await assertLeaves("forwards, past the code", "Tab", "Tab");
    await reach(surface);
    await assertLeaves("backwards", "Shift+Tab");

    await reach(surface);
    await bench.press("Enter");
    for (let stops = 0; (await focused()) !== "input"; stops++) {
      assert.ok(stops < 24 && (await isInWorkbench()), "Tab reaches the first joint's number");
      await bench.press("Tab");
    }
    await bench.type("45");
    await bench.press("Tab", "ArrowRight");
    assertClose(await bench.joint("rightShoulder"), 45 * DEGREE, 1e-9);
    assert.ok((await bench.joint("rightElbow")) > 0.9, "the next stop is a slider");
    await assertLeaves("from a slider", "Escape", "Tab", "Tab");

    await bench.goToLine(2);
    await bench.type(";");
    await assertLeaves("from the code", "Escape", "Escape", "Shift+Tab");
    await bench.goToLine(2);
    await assertLeaves("from the code, forwards", "Escape", "Tab", "Tab");

    await bench.call("openProgram", "keys.html", `<canvas id="c"></canvas><script>
      addEventListener("keydown", (event) => { event.preventDefault(); console.log(event.key); });
      document.getElementById("c").getContext("2d").fillRect(0, 0, 99, 99);</script>`);
    await bench.click("Use the program");
    await bench.click(0);
    await bench.press("q");
    assert.match((await bench.state()).console, /q/);
    await assertLeaves("from a program that takes the keys", "Shift+Tab");
  });
});

test("a finger at 390 px steps, moves a slider, drags a part, pinches and follows a link", async () => {
  await open("#/two-arms", PHONE);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  async function swipe(from, to) {
    await touch("touchStart", from);
    for (const t of [0, 0.3, 0.6, 1]) {
      await touch("touchMove", shifted(from, t * (to.x - from.x), t * (to.y - from.y)));
      await bench.settle(2);
    }
    await touch("touchEnd");
    await bench.settle();
  }
  async function tap(what) {
    await page.touchscreen.tap(...Object.values(await bench.point(what)));
    await bench.settle();
  }

  await tap("Step");
  await tap("Step");
  assert.equal((await bench.state()).step, 1);
  await tap("Whole picture");
  await tap("Joints");
  await swipe(await bench.point("rightShoulder slider", 0.35), await bench.point("rightShoulder slider", 0.5));
  assertClose(await bench.joint("rightShoulder"), 0, 0.1);

  const [elbow, forearm] = [await bench.joint("rightElbow"), await bench.point(await bench.part("forearm"))];
  await swipe(forearm, shifted(forearm, 10, -45));
  assert.ok((await bench.joint("rightElbow")) < elbow - 0.5);

  const middle = await bench.point("Stage", 0.5, 0.85);
  for (const [index, spread] of [20, 25, 45, 70].entries()) {
    await touch(index ? "touchMove" : "touchStart", shifted(middle, -spread, 0), shifted(middle, spread, 0));
    await bench.settle(2);
  }
  await touch("touchEnd");
  assert.ok((await bench.state()).camera.zoom > 1.5);

  await page.getByRole("link", { name: "Stop at the mirror" }).tap();
  await bench.says(/line 24: scale/);
  assert.deepEqual(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
  // eframe hears a moving finger on the document, where Chromium remarks on its needless `preventDefault`.
  bench.faults = bench.faults.filter((fault) => !fault.includes("passive event listener"));
});

test("at 200% zoom the lesson, each panel, the form and the dialog are within reach", async () => {
  await open("#/robot-arm", ZOOMED);
  const assertInSight = ({ x, y, width, height }, what) => {
    assert.ok(x >= 0 && y >= 0 && x + width <= 720 && y + height <= 450 && width > 0, what);
  };
  for (const [tab, control] of Object.entries({ Joints: "theta slider", Code: "Console", Steps: "Step" })) {
    await bench.click(tab);
    assertInSight(await bench.box(control), control);
  }
  await bench.click("Step");
  assert.equal((await bench.state()).step, 0);
  for (const id of PAGES) {
    await bench.turnTo(`#/${id}`);
    assert.deepEqual(await spills(), [], id);
  }
  await fromMenu("As a form");
  await fromMenu("Share");
  assert.deepEqual(await spills(), []);
  assertInSight(await page.getByRole("dialog").boundingBox(), "the dialog");
});
