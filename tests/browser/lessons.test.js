// The lessons' figures under the real mouse and keyboard, on both GPU back ends.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";

import { DEGREE, assertClose, distance, multiply, rotation, shifted } from "./support/geometry.js";
import { hasHue, near } from "./support/pixels.js";
import { COARSE, startSite } from "./support/site.js";

/** `joint` turns `part` about `axis` and leaves `root` alone. `across` is a far place on its slider. */
const LESSONS = [
  { id: "two-arms", joint: "rightShoulder", axis: "z", part: "forearm", root: "body", across: 0.7 },
  { id: "stick-figure", joint: "leftHip", axis: "z", part: "shin", root: "torso", across: 0.95 },
  { id: "robot-arm", joint: "phi", axis: "z", part: "upperArm", root: "base", across: 0.25 },
  { id: "solar-system", joint: "year", axis: "y", part: "planet", root: "sun", across: 0.75 },
];

for (const backend of ["webgpu", "webgl2"]) {
  describe(backend, () => {
    let site, bench;

    before(async () => {
      site = await startSite(backend, COARSE);
      bench = await site.open();
    });
    afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
    after(() => site.close());

    /** Goes by way of an empty program, so that the figure opens with a fresh view. */
    async function openLesson(id) {
      await bench.page.evaluate(() => hingebook.openProgram("empty.js", ""));
      await bench.page.goto(`${site.url}#/${id}`);
      await bench.page.evaluate((id) => (hingebook.openFigure(id), hingebook.pause()), id);
      await bench.rest();
      const state = await bench.state();
      const complaints = state.trace.diagnostics.filter(({ severity }) => severity !== "note");
      assert.deepEqual([state.figure, state.backend, complaints], [id, backend, []]);
      return state;
    }

    /** The picture with nothing lit. */
    async function picture() {
      await bench.rest();
      return bench.pixels();
    }

    for (const lesson of LESSONS) {
      describe(lesson.id, () => {
        let start, whole, part, home, paint;

        beforeEach(async () => {
          start = await openLesson(lesson.id);
          part = await bench.part(lesson.part);
          [whole, home] = [await bench.pixels(), await bench.point(part)];
          paint = whole.hueAt(home);
          assert.ok(whole.share(home, paint) > 0.3, "the part is painted");
        });

        test("a slider and a typed value turn a joint", async () => {
          const { min, max, unit, value } = start.trace.joints.find((joint) => joint.name === lesson.joint);
          const radians = unit === "degrees" ? DEGREE : 1;
          const rail = (across) => bench.point(`${lesson.joint} slider`, across);
          await bench.drag(await rail((value - min) / (max - min)), await rail(lesson.across));
          const dragged = await bench.joint(lesson.joint);
          assertClose(dragged, min + lesson.across * (max - min), (max - min) / 50);

          const { steps } = (await bench.state()).trace;
          const turn = steps.findIndex((step, index) => `${step.matrix}` !== `${start.trace.steps[index].matrix}`);
          const expected = multiply(start.trace.steps[turn].matrix, rotation(lesson.axis, (dragged - value) * radians));
          assertClose(steps[turn].matrix, expected, 1e-4);
          const root = start.parts[await bench.part(lesson.root)].step;
          assert.deepEqual(steps[root], start.trace.steps[root]);

          const moved = await picture();
          assert.ok(moved.share(await bench.point(part), paint) > 0.3, "the part is at its new place");
          assert.ok(moved.share(home, paint) < 0.1, "the part has left its old place");

          await bench.enter(lesson.joint, "-35");
          assertClose((await bench.joint(lesson.joint)) * radians, -35 * DEGREE, 1e-9);
          await bench.click("Reset");
          assert.deepEqual((await bench.state()).trace, start.trace);
          assert.equal((await picture()).differences(whole), 0);
        });

        test("a part is a ghost until the step that draws it", async () => {
          const { step } = start.parts[part];
          await bench.click("Timeline", (step - 0.5) / start.trace.steps.length);
          assert.equal((await bench.state()).step, step - 1);
          const ghost = await picture();
          await bench.press("ArrowRight");
          assert.equal((await bench.state()).step, step);
          const drawn = await bench.pixels();
          assert.ok(drawn.share(home, paint) > ghost.share(home, paint) + 0.15, "the step paints the part");
          assert.ok(await bench.shows(`line ${start.trace.steps[step].line}`), "the code follows the step");
          assert.equal(await bench.count("level"), start.trace.steps[step].depth + 1);

          await bench.click("Back");
          assert.equal((await picture()).differences(ghost), 0);
          await bench.press("Escape");
          assert.equal((await bench.state()).step, null);
          assert.equal((await bench.pixels()).differences(whole), 0);
        });

        test("typing reruns the code, and undo brings it back", async () => {
          const line = await bench.line(`@part ${lesson.part}`);
          await bench.goToLine(line);
          await bench.type("//");
          const edited = await bench.edited();
          const lines = start.code.split("\n");
          assert.equal(edited.code, lines.with(line - 1, `//${lines[line - 1]}`).join("\n"));
          assert.ok(!edited.parts.some((part) => part.name === lesson.part));
          assert.ok((await picture()).area(paint) < whole.area(paint) / 4, "the part is no longer painted");

          // A slow machine can put a pause between the two keys, which makes two steps to undo.
          await bench.press("Control+z", "Control+z");
          const undone = await bench.edited();
          assert.deepEqual([undone.code, undone.trace], [start.code, start.trace]);
          assert.ok((await picture()).share(await bench.point(part), paint) > 0.3);
        });
      });
    }

    const MOVES = {
      buttons: { id: "two-arms", act: "click", by: ["Step", "Back", "Over", "Out", "First", "Last"] },
      keys: { id: "robot-arm", act: "press", by: ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "Home", "End"] },
    };
    for (const [name, { id, act, by }] of Object.entries(MOVES)) {
      test(`the ${name} step forward, back, over, out and to either end`, async () => {
        const [forward, back, over, out, first, last] = by;
        const { steps } = (await openLesson(id)).trace;
        const push = steps.findIndex((step) => step.kind === "push" && step.depth === 2);
        const popTo = (depth) => steps.findIndex((step, index) => index > push && step.depth === depth);
        await bench.click("Timeline", (push - 0.5) / steps.length);
        const route = [
          [forward, push],
          [back, push - 1],
          [over, popTo(1)],
          [out, popTo(0)],
          [first, 0],
          [back, 0],
          [last, steps.length - 1],
          [forward, steps.length - 1],
        ];
        for (const [move, step] of route) {
          await bench[act](move);
          assert.equal((await bench.state()).step, step, move);
        }
      });
    }

    test("the timeline scrubs, joints stay live, and auto-play runs to the end", async () => {
      const count = (await openLesson("stick-figure")).trace.steps.length;
      const cell = (step) => bench.point("Timeline", (step + 0.5) / count);
      await bench.drag(await cell(2), await cell(12));
      const stopped = await picture();
      await bench.click("turn slider", 0.6);
      assert.equal((await bench.state()).step, 12);
      assert.ok((await picture()).differences(stopped) > 1000);

      await bench.click("Auto");
      await bench.choose("1.5/s", "50/s");
      await bench.until(({ step }) => step === count - 1);
      await bench.until(() => bench.shows("Auto"));
      await bench.click("Fill the window with Steps");
      await bench.choose("50 steps/s", "1.5 steps/s");
      await bench.click("Show all the panels");
      await bench.press("a");
      await bench.until(({ step }) => step > 0 && step < count - 1);
      await bench.click("Stop");
      const { step } = await bench.state();
      await bench.settle(60);
      assert.equal((await bench.state()).step, step);
    });

    test("a 2D picture pans with the pointer and zooms about it", async () => {
      await openLesson("two-arms");
      const [body, arm] = [await bench.part("body"), await bench.part("upperArm")];
      const [plain, bodyAt, armAt] = [await bench.pixels(), await bench.point(body), await bench.point(arm)];
      const corner = await bench.point("Stage", 0.1, 0.1);
      await bench.drag(corner, shifted(corner, -40, 60));
      assertClose(await bench.point(body), shifted(bodyAt, -40, 60), 1);
      assertClose((await picture()).at(shifted(armAt, -40, 60)), plain.at(armAt), 6);

      await bench.wheel(body, -200, arm);
      const zoom = distance(await bench.point(body), await bench.point(arm)) / distance(bodyAt, armAt);
      assert.ok(zoom > 1.2, `zoomed by ${zoom}`);
      assertClose(await bench.point(body), shifted(bodyAt, -40, 60), 2);
      const green = near(plain.at(bodyAt));
      assertClose((await picture()).area(green) / plain.area(green) / zoom ** 2, 1, 0.15);

      await bench.click("Reset view");
      assert.equal((await picture()).differences(plain), 0);
    });

    test("a 3D picture orbits, zooms and resets, and the trace stays as it is", async () => {
      const { trace } = await openLesson("robot-arm");
      const [base, arm] = [await bench.part("base"), await bench.part("upperArm")];
      const [plain, armAt] = [await bench.pixels(), await bench.point(arm)];
      const paint = plain.hueAt(armAt);
      const corner = await bench.point("Stage", 0.05, 0.1);
      await bench.drag(corner, shifted(corner, 160, 60));
      const orbited = await picture();
      assert.ok(orbited.differences(plain) > 2000);
      assert.ok(orbited.share(await bench.point(arm), paint) > 0.3);

      const span = async () => distance(await bench.point(base), await bench.point(arm));
      const before = await span();
      await bench.wheel("Stage", 200, arm);
      const zoom = (await span()) / before;
      assert.ok(zoom < 0.8, `zoomed by ${zoom}`);
      assertClose((await picture()).area(paint) / orbited.area(paint) / zoom ** 2, 1, 0.3);
      assert.deepEqual((await bench.state()).trace, trace);

      await bench.press("r");
      assert.equal((await bench.pixels()).differences(plain), 0);
    });

    test("the nearer of two equal balls looks bigger, but not in the orthographic view", async () => {
      await bench.load(`
        glTranslatef(0, 0, 3); glColor3f(1, 0, 0); glutSolidSphere(1, 32, 16);
        glTranslatef(0, 0, -6); glColor3f(0, 1, 0); glutSolidSphere(1, 32, 16);`);
      const ratio = (pixels) => pixels.area(hasHue(0)) / pixels.area(hasHue(120));
      assert.ok(ratio(await picture()) > 1.5);
      await bench.choose("Show", "Perspective");
      await bench.press("Escape");
      assertClose(ratio(await picture()), 1, 0.08);
    });

    test("a mirrored solid is lit as its twin is, and hides what is behind it", async () => {
      const balls = (mirror) => `
        glPushMatrix(); glScalef(${mirror}, 1, 1); glColor3f(1, 0, 0); glutSolidSphere(2, 48, 24); glPopMatrix();
        glColor3f(0, 1, 0); glutSolidSphere(1, 16, 8);`;
      await bench.load(balls(1));
      const plain = await picture();
      await bench.load(balls(-1));
      const mirrored = await bench.pixels();
      assert.ok(mirrored.area(hasHue(0)) > 5000);
      assert.equal(mirrored.area(hasHue(120)), 0);
      assert.ok(mirrored.differences(plain) < 100);
    });

    test("the clock plays, pauses and can be set", async () => {
      const start = await openLesson("solar-system");
      const planet = await bench.part("planet");
      const [still, home] = [await bench.pixels(), await bench.point(planet)];
      await bench.click("Play");
      await bench.until(({ playing, time }) => playing && time > 0.3);
      await bench.click("Pause");
      const paused = await bench.state();
      assert.notDeepEqual(paused.trace.steps, start.trace.steps);
      await bench.settle(20);
      assert.deepEqual(await bench.state(), { ...paused, playing: false });

      await bench.click("time slider", 0.25);
      assertClose((await bench.state()).time, 5, 0.2);
      const later = await picture();
      assert.ok(distance(await bench.point(planet), home) > 30);
      assert.ok(later.share(await bench.point(planet), still.hueAt(home)) > 0.3);

      await bench.enter("time", "0");
      assert.deepEqual((await bench.state()).trace.steps, start.trace.steps);
      await bench.press("Space");
      await bench.until(({ playing }) => playing);
      await bench.press("ArrowRight");
      assert.equal((await bench.state()).playing, false);
    });
  });

  test(`${backend}: an edge is one device pixel wide at pixel ratio 2, also when zoomed`, async (t) => {
    const site = await startSite(backend, 2);
    t.after(() => site.close());
    const bench = await site.open("", { viewport: { width: 400, height: 900 } });
    await bench.load("ctx.fillRect(0, 0, 40, 40);\nctx.fillRect(0, 50, 40, 5);");
    for (const zoomed of [false, true]) {
      if (zoomed) await bench.wheel("Stage", -150, 1);
      await bench.rest();
      const [pixels, { y }] = [await bench.pixels(), await bench.point(0)];
      const row = Array.from({ length: pixels.png.width }, (_, x) => pixels.at({ x: pixels.box.x + (x + 0.5) / 2, y })[0]);
      assert.equal(pixels.ratio, 2);
      assert.ok(row.filter((red) => red < 30).length > 100, "the square is there");
      assert.ok(row.filter((red) => red >= 200).length > 100, "so is the paper");
      assert.ok(row.filter((red) => red >= 30 && red < 200).length <= 2, `its two edges are blurred: ${row}`);
    }
    await bench.close();
  });
}
