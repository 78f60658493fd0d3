// The linked debugger: from a part to the calls, matrices and joints that placed it.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";

import { DEGREE, assertClose, distance, fromCanvas, shifted, turned } from "./support/geometry.js";
import { hasHue } from "./support/pixels.js";
import { COARSE, startSite } from "./support/site.js";

const [RED, GREEN, BLUE] = [0, 120, 240].map(hasHue);

/** The body's middle is the shoulder, and each bone is 100 long. */
const ARM = `// @joint shoulder -1..1 = 0
// @joint elbow -2.5..2.5 = 0.5
ctx.translate(300, 200);
ctx.fillStyle = "#e02020"; ctx.fillRect(-25, -25, 50, 50); // @part body
ctx.save();
ctx.rotate(shoulder);
ctx.fillStyle = "#20c020"; ctx.fillRect(0, -12, 100, 24); // @part upper
ctx.translate(100, 0);
ctx.rotate(elbow);
ctx.fillStyle = "#2020e0"; ctx.fillRect(0, -12, 100, 24); // @part fore
ctx.restore();`;
const [BODY, UPPER, FORE] = [0, 1, 2];

const ARM_3D = `// @joint shoulder -90..90 = 0
// @joint elbow -150..150 = 30
glColor3f(1, 0, 0); glutSolidCube(1); // @part body
glRotatef(shoulder, 0, 0, 1);
glTranslatef(2, 0, 0);
glColor3f(0, 1, 0); glutSolidCube(0.8); // @part upper
glRotatef(elbow, 0, 0, 1);
glTranslatef(2, 0, 0);
glColor3f(0, 0, 1); glutSolidCube(0.8); // @part fore`;

const CAR = `ctx.fillRect(0, 0, 400, 60); // @part body
for (let wheel = 0; wheel < 4; wheel++) {
  ctx.save();
  ctx.translate(50 + 100 * wheel, 70);
  ctx.rotate(roll);
  ctx.strokeRect(-30, -30, 60, 60); // @part wheel
  for (let bolt = 0; bolt < 5; bolt++) {
    ctx.save();
    ctx.rotate((bolt * 2 * Math.PI) / 5);
    ctx.translate(18, 0);
    ctx.fillRect(-3, -3, 6, 6); // @part bolt
    ctx.restore();
  }
  ctx.restore();
}`;

let site, bench;

before(async () => (site = await startSite("webgl2", COARSE)));
after(() => site.close());

/** A group of tests that share a page with every panel open. */
function group(name, tests) {
  describe(name, () => {
    before(async () => (bench = await site.open("#/two-arms/two-arms.js?panels=hierarchy,chain")));
    afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
    after(() => bench.close());
    tests();
  });
}

const selected = async () => (await bench.state()).selected;
const step = async () => (await bench.state()).step;
const pose = async () => (await bench.state()).trace.joints.map((joint) => joint.value);

async function toggleLimbs() {
  await bench.choose("Show", "Dragging bends the whole limb");
  await bench.press("Escape");
}

/** Which of the red, green and blue parts are painted in full. */
async function vivid() {
  const pixels = await bench.pixels();
  const strong = (colour) => Math.max(...colour) - Math.min(...colour) > 110;
  const places = await Promise.all([BODY, UPPER, FORE].map((part) => bench.point(part)));
  return [RED, GREEN, BLUE].map((hue, part) => pixels.share(places[part], (it) => hue(it) && strong(it)) > 0.3);
}

/** Where a point of ARM's canvas is on the page, from the middles of two parts at rest. */
async function armToPage() {
  const [body, upper] = [await bench.point(BODY), await bench.point(UPPER)];
  const scale = distance(body, upper) / 50;
  return (x, y) => shifted(body, (x - 300) * scale, (y - 200) * scale);
}

/** Runs code on Chromium's own canvas, and returns the matrix at each fill and at the end. */
async function runInChromium(code) {
  return bench.page.evaluate((code) => {
    const ctx = document.createElement("canvas").getContext("2d");
    const matrices = [];
    const note = () => matrices.push([..."abcdef"].map((key) => ctx.getTransform()[key]));
    ctx.fillRect = ctx.fill = note;
    new Function("ctx", code)(ctx);
    note();
    return matrices;
  }, code);
}

const placed = (radians, x, y) => [Math.cos(radians), Math.sin(radians), -Math.sin(radians), Math.cos(radians), x, y];

group("picking and dragging", () => {
  for (const [space, code] of Object.entries({ "2D": ARM, "3D": ARM_3D })) {
    test(`${space}: a click selects a part, and a click on nothing lets go`, async () => {
      await bench.load(code);
      assert.deepEqual(await vivid(), [true, true, true]);
      for (const [part, factors] of [[FORE, 4], [UPPER, 2]]) {
        await bench.click(part);
        assert.deepEqual([await selected(), await bench.count("factor")], [part, factors]);
      }
      await bench.click(await bench.point("Stage", 0.03, 0.1));
      assert.deepEqual([await selected(), await bench.count("factor")], [null, 0]);
    });
  }

  test("3D: a click takes the nearer of two parts, whichever is drawn first", async () => {
    const cubes = ["glutSolidCube(2);", "glutSolidCube(1);"];
    for (const outer of [0, 1]) {
      await bench.load((outer ? cubes.toReversed() : cubes).join("\nglTranslatef(0.1, 0, 0);\n"));
      await bench.click(1 - outer);
      assert.equal(await selected(), outer);
    }
  });

  test("2D: a dragged part turns its own joint, as far as its range", async () => {
    await bench.load(ARM);
    const onPage = await armToPage();
    const fore = await bench.point(FORE);
    await bench.drag(fore, turned(fore, onPage(400, 200), -1.2));
    assertClose(await pose(), [0, 0.5 - 1.2], 0.04);
    assert.deepEqual(await vivid(), [true, true, true]);

    const upper = await bench.point(UPPER);
    await bench.drag(upper, turned(upper, await bench.point(BODY), 1.5));
    assertClose(await pose(), [1, 0.5 - 1.2], 0.04);
  });

  test("3D: a dragged part turns its own joint", async () => {
    await bench.load(ARM_3D);
    const from = await bench.point(FORE);
    await bench.call("setJoint", "elbow", 0);
    const to = await bench.point(FORE);
    await bench.call("setJoint", "elbow", 30);
    await bench.drag(from, to);
    // The pointer holds a face of the cube, which turns a little differently from its middle.
    assertClose(await pose(), [0, 0], 5);
    assert.equal(await bench.joint("shoulder"), 0);
  });

  test("2D: a whole limb follows its tip, and points at what it cannot reach", async (t) => {
    await bench.load(ARM);
    await toggleLimbs();
    t.after(toggleLimbs);
    const onPage = await armToPage();
    await bench.drag(await bench.point(FORE), onPage(420, 190));
    const [shoulder, elbow] = await pose();
    const reached = [Math.cos, Math.sin].map((along) => 100 * along(shoulder) + 50 * along(shoulder + elbow));
    assertClose(reached, [120, -10], 2);

    await bench.load(ARM);
    await bench.drag(await bench.point(FORE), onPage(500, 240), 4);
    assertClose(await pose(), [Math.atan2(40, 200), 0], 0.12);
  });

  test("3D: a whole limb follows its tip", async (t) => {
    await bench.load(ARM_3D);
    await toggleLimbs();
    t.after(toggleLimbs);
    const from = await bench.point(FORE);
    await bench.drag(from, shifted(from, -50, 10));
    const [shoulder, elbow] = await pose();
    assert.ok(shoulder < -5 && elbow > 40, `the arm folds: ${shoulder}, ${elbow}`);
    assert.ok(distance(await bench.point(FORE), shifted(from, -50, 10)) < 20);
  });
});

group("linked views", () => {
  test("hovering a line, a joint, a step, a node or a stack entry lights the parts concerned", async () => {
    const { steps } = (await bench.load(ARM)).trace;
    const subjects = [
      ["line 8", [false, false, true]],
      ["shoulder slider", [false, true, true]],
      [await bench.point("Timeline", 1.5 / steps.length), [true, false, false]],
      ["node 2", [false, false, true]],
    ];
    for (const [subject, lit] of subjects) {
      await bench.hover(subject);
      assert.deepEqual(await vivid(), lit, JSON.stringify(subject));
    }
    await bench.call("seek", steps.length - 2);
    await bench.hover("level 1");
    assert.deepEqual(await vivid(), [false, true, true]);
    await bench.rest();
    assert.deepEqual(await vivid(), [true, true, true]);
  });

  test("the code marks the calls that placed a part, and dims those that a pop undid", async () => {
    await bench.load(`ctx.translate(10, 0);
ctx.save();
ctx.translate(20, 0);
ctx.fillRect(0, 0, 9, 9);
ctx.restore();
ctx.translate(40, 0);
ctx.fillRect(0, 0, 9, 9);
ctx.translate(80, 0);`);
    const look = async (line) => {
      const pixels = await bench.pixels(`line ${line}`);
      return { paper: pixels.area((it) => Math.min(...it) > 250), ink: pixels.area((it) => Math.max(...it) < 150) };
    };
    const plain = await look(3);
    await bench.call("select", 1);
    const banded = [];
    for (const line of [1, 3, 4, 6, 7, 8]) if ((await look(line)).paper < plain.paper / 4) banded.push(line);
    assert.deepEqual(banded, [1, 6, 7]);
    assert.ok((await look(3)).ink < plain.ink / 2);
  });

  test("a car is a body, four wheels and twenty bolts, which fold into three nodes", async () => {
    const { parts } = await bench.load(CAR);
    const family = parts.map(({ name, parent }) => `${parts[parent]?.name} > ${name}`);
    const wheel = ["body > wheel", ...Array(5).fill("wheel > bolt")];
    assert.deepEqual(family, ["undefined > body", ...wheel, ...wheel, ...wheel, ...wheel]);
    await bench.click("node 3");
    assert.equal(await selected(), 3);
    await bench.click("Shared parts");
    assert.equal(await bench.count("node"), 3);
    await bench.click("node 1");
    assert.equal(parts[await selected()].name, "wheel");
    await bench.click("Tree");
    assert.ok((await bench.count("node")) > 3);
  });

  test("the hierarchy of 10,000 parts follows a selection, and folds", async () => {
    const { parts } = await bench.load(`for (let row = 0; row < 100; row++) {
  ctx.save();
  ctx.translate(0, 6 * row);
  ctx.fillRect(0, 0, 5, 5); // @part stem
  for (let column = 1; column < 100; column++) {
    ctx.save();
    ctx.translate(6 * column, 0);
    ctx.fillRect(0, 0, 5, 5); // @part leaf
    ctx.restore();
  }
  ctx.restore();
}`);
    assert.equal(parts.length, 10_000);
    await bench.call("select", 7654);
    await bench.click("node 7655");
    assert.equal(await selected(), 7655);
    await bench.click("Shared parts");
    assert.equal(await bench.count("node"), 2);
    await bench.click("Tree");
  });

  test("the chain is the part's matrix, and a factor leads to its step", async () => {
    const { steps } = (await bench.load(ARM)).trace;
    await bench.call("setJoint", "shoulder", -0.25);
    await bench.call("select", FORE);
    const code = await bench.copy("Copy chain");
    assert.match(code, /rotate\(shoulder\)[^]*rotate\(elbow\)/);
    const [product] = await runInChromium(`const shoulder = -0.25, elbow = 0.5;\n${code}`);
    assertClose(product, placed(0.25, 300 + 100 * Math.cos(0.25), 200 - 100 * Math.sin(0.25)), 1e-3);

    const plain = await bench.pixels();
    await bench.hover("factor 0");
    assert.ok((await bench.pixels()).differences(plain) > 200, "the partial product's axes are shown");
    await bench.click("factor 2");
    assert.equal(steps[await step()].line, 8);
  });

  test("a second part gives the transform from one to the other", async () => {
    await bench.load(ARM);
    await bench.click(UPPER);
    await bench.holding("Shift", () => bench.click(FORE));
    const { selected, base } = await bench.state();
    assert.deepEqual([selected, base, await bench.count("factor")], [UPPER, FORE, 2]);
    const [product] = await runInChromium(`const elbow = 0.5;\n${await bench.copy("Copy chain")}`);
    assertClose(product, placed(-0.5, -100 * Math.cos(0.5), 100 * Math.sin(0.5)), 1e-3);
    await bench.choose("from fore", "canvas");
    assert.equal((await bench.state()).base, null);
  });

  test("the stack shows either way round, and the projection stack when it is used", async () => {
    await bench.load(ARM);
    await bench.call("seek", 5);
    const gap = async () => (await bench.box("level 0")).y - (await bench.box("level 1")).y;
    const together = await gap();
    await bench.choose("View", "Current beside saved copies");
    assert.ok((await gap()) > together);
    await bench.choose("View", "The top entry is current");
    assert.equal(await bench.shows("Projection"), false);

    await bench.load(`glMatrixMode(GL_PROJECTION); gluPerspective(40, 1, 1, 20);
glMatrixMode(GL_MODELVIEW); gluLookAt(0, 0, 6, 0, 0, 0, 0, 1, 0);
glPushMatrix(); glutSolidCube(1); glPopMatrix();`);
    await bench.call("select", 0);
    assert.equal(await bench.count("level"), 2);
    await bench.click("Projection");
    assert.equal(await bench.count("level"), 1);
  });
});

describe("motion", () => {
  beforeEach(async () => (bench = await site.open("#/two-arms/two-arms.js?panels=chain")));
  afterEach(() => bench.close());

  /** Lets time pass until `look` sees `last`, and returns the different things that it saw. */
  async function watch(seconds, look, last) {
    const seen = new Set();
    for (let moment = 0; moment < 40 && !seen.has(last); moment++) {
      for (const sight of look(await bench.pixels(), await bench.point(0), await bench.point(1))) seen.add(sight);
      await bench.advance(seconds);
    }
    return [...seen];
  }

  const READINGS = { "Move axes →": "slid", "← Move shape": "turned" };
  for (const [button, halfway] of Object.entries(READINGS)) {
    test(`under “${button}” a part deep in the stack is first ${halfway}`, async () => {
      await bench.load(`ctx.fillRect(-2, -2, 4, 4);
ctx.save(); ctx.translate(100, 0);
ctx.save(); ctx.scale(3, 3); ctx.restore();
ctx.save(); ctx.rotate(Math.PI / 2);
ctx.fillStyle = "#e020e0"; ctx.fillRect(40, -15, 30, 30);
ctx.restore(); ctx.restore();`);
      await bench.call("select", 1);
      await bench.freeze();
      await bench.click(button);
      const places = { unmoved: [55, 0], slid: [155, 0], turned: [0, 55], both: [100, 55] };
      const look = (pixels, origin, tile) => {
        const scale = (tile.x - origin.x) / 100;
        const isTile = ([red, green, blue]) => Math.min(red, blue) - green > 120;
        const holdsTile = ([x, y]) => pixels.share(shifted(origin, x * scale, y * scale), isTile) > 0.3;
        return Object.keys(places).filter((name) => holdsTile(places[name]));
      };
      assert.deepEqual(await watch(0.25, look, "both"), ["unmoved", halfway, "both"]);
    });
  }

  const SWEEPS = { "no-preference": ["right", "down", "left", "up"], reduce: ["up"] };
  for (const [reducedMotion, ways] of Object.entries(SWEEPS)) {
    test(`with the motion setting “${reducedMotion}”, three quarters of a turn take x ${ways.join(", ")}`, async () => {
      await bench.load("ctx.strokeRect(-99, -99, 198, 198);\nctx.rotate(1.5 * Math.PI);\nctx.strokeRect(-90, -90, 180, 180);");
      await bench.page.emulateMedia({ reducedMotion });
      await bench.call("seek", 0);
      await bench.freeze();
      await bench.press("ArrowRight");
      const look = (pixels, origin) => {
        const isAxis = ([red, green, blue]) => red - Math.max(green, blue) > 70;
        const inkAt = (degrees) => pixels.share(turned(shifted(origin, 50, 0), origin, degrees * DEGREE), isAxis, 4);
        const [degrees] = Array.from({ length: 72 }, (_, index) => 5 * index).sort((a, b) => inkAt(b) - inkAt(a));
        return [["right", "down", "left", "up"][Math.round(degrees / 90) % 4]];
      };
      assert.deepEqual(await watch(0.04, look, "up"), ways);
    });
  }
});

group("the code", () => {
  test("dragging a number changes it, as one step to undo", async () => {
    await bench.load(ARM);
    const text = "ctx.translate(100, 0);";
    const number = await bench.point("line 8", (text.indexOf("100") + 1.5) / text.length);
    await bench.holding("Alt", () => bench.drag(number, shifted(number, 60, 0), 3));
    const { code, trace, parts } = await bench.edited();
    const length = Number(code.split("\n")[7].match(/\d+/)[0]);
    assert.ok(length > 110);
    assert.equal(code, ARM.replace("translate(100", `translate(${length}`));
    assert.equal(trace.steps[parts[FORE].step].matrix[12], 300 + length);
    await bench.press("Control+z");
    assert.equal((await bench.state()).code, ARM);
    assert.equal(await bench.shows("Undo"), false);
    await bench.press("Control+Shift+Z");
    assert.equal((await bench.state()).code, code);
  });

  test("a call gets a slider of its own, and the text stays as it is", async () => {
    const start = await bench.load(ARM);
    await bench.hover("line 8");
    await bench.click("+ slider");
    await bench.enter("translate@8.y", "40");
    const { code, trace, parts } = await bench.state();
    assertClose(trace.steps[parts[FORE].step].matrix, fromCanvas(placed(0.5, 400, 240)), 1e-9);
    assert.equal(code, ARM);
    for (let slider = 0; slider < 2; slider++) await bench.click("×");
    assert.deepEqual((await bench.state()).trace, start.trace);
  });

  test("a click on a line's number runs to its next visit", async () => {
    const { steps } = (await bench.load(CAR)).trace;
    const visits = steps.flatMap(({ line }, index) => (line === 4 ? [index] : []));
    for (const visit of visits.slice(0, 2)) {
      await bench.click("number 4");
      assert.equal(await step(), visit);
    }
  });

  test("Continue and auto-play stop at a breakpoint, until it is cleared", async () => {
    const { steps } = (await bench.load(CAR)).trace;
    const visits = steps.flatMap(({ line }, index) => (line === 6 ? [index] : []));
    await bench.click("breakpoint 6");
    await bench.click("Continue");
    assert.equal(await step(), visits[0]);
    await bench.press("c");
    assert.equal(await step(), visits[1]);
    await bench.click("Fill the window with Steps");
    await bench.choose("1.5 steps/s", "50 steps/s");
    await bench.click("Show all the panels");
    await bench.click("Auto");
    await bench.until(async ({ step }) => step > visits[1] && (await bench.shows("Auto")));
    assert.equal(await step(), visits[2]);
    await bench.click("breakpoint 6");
    await bench.click("Auto");
    await bench.until(({ step }) => step === steps.length - 1);
  });

  test("what a program prints appears in the console", async () => {
    await bench.load(ARM);
    assert.equal(await bench.shows("Console output"), false);
    assert.equal((await bench.load('console.log("sum", 2 + 3);')).console.trim(), "sum 5");
    assert.ok(await bench.shows("Console output"));
    await bench.click("Console");
  });

  test("a frame copied in another notation puts its parts in the same places", async () => {
    const expected = [placed(0, 300, 200), placed(0, 300, 200), placed(0.5, 400, 200)];
    await bench.load(ARM);
    await bench.choose("Canvas2D", "This frame as Canvas2D");
    const canvas = await bench.copy("Copy");
    assertClose((await runInChromium(canvas)).slice(0, -1).flat(), expected.flat(), 1e-4, canvas);
    await bench.choose("As Canvas2D", "This frame as p5.js");
    assert.match(await bench.copy("Copy"), /push\(\)[^]*\srotate\(elbow\)[^]*pop\(\)/);
    await bench.choose("As p5.js", "This frame as OpenGL");
    const gl = await bench.copy("Copy");
    await bench.click("Back to the program");
    assert.ok(await bench.shows("line 1"));

    const { dialect, steps } = (await bench.load(gl)).trace;
    assert.equal(dialect, "gl");
    const drawn = steps.filter(({ kind }) => kind === "draw").flatMap(({ matrix }) => matrix);
    assertClose(drawn, expected.flatMap(fromCanvas), 1e-4, gl);
  });
});

group("comparing", () => {
  test("two programs share their joints, and the first difference is one click away", async () => {
    const { steps } = (await bench.load(ARM)).trace;
    const whole = await bench.box("Stage");
    await bench.call("compare", "other.js", ARM.replace("rotate(elbow)", "rotate(-elbow)"));
    const own = await bench.box("Stage");
    assertClose(own.width, whole.width / 2, 4);
    const other = { ...own, x: own.x + own.width + 4 };
    const before = await bench.pixels(other);
    assert.ok(before.area(BLUE) > 500);
    await bench.call("setJoint", "elbow", 0);
    assert.ok((await bench.pixels(other)).differences(before) > 500, "the other program follows the joint");
    assert.equal(await bench.shows("First difference"), false);

    await bench.call("setJoint", "elbow", 1);
    await bench.click("First difference");
    assert.equal(steps[await step()].line, 9);
    await bench.click("Swap");
    assert.match((await bench.state()).code, /rotate\(-elbow\)/);
    assert.equal(await bench.joint("elbow"), 1);
    await bench.click("Close");
    assert.deepEqual(await bench.box("Stage"), whole);
  });

  test("a copy stays behind as a ghost while the code is edited", async () => {
    await bench.load(ARM);
    await bench.choose("Compare", "With a copy of the code as it is now");
    await bench.click("Ghost");
    assert.equal(await bench.shows("First difference"), false);
    await bench.goToLine(9);
    await bench.type("//");
    await bench.edited();
    await bench.rest();
    const onPage = await armToPage();
    const [red, , blue] = (await bench.pixels()).at(onPage(400 + 80 * Math.cos(0.5), 200 + 80 * Math.sin(0.5)));
    assert.ok(blue - red > 10 && red > 150, "the old forearm is a pale blue");
    assert.ok(await bench.shows("First difference"));
  });
});

group("awkward programs", () => {
  const AWKWARD = {
    "an empty program": { code: "", parts: 0 },
    "a singular matrix": { code: ARM.replace("ctx.translate(100, 0)", "ctx.scale(0, 1)"), parts: 3 },
    "a singular matrix in 3D": { code: ARM_3D.replace("glRotatef(elbow, 0, 0, 1)", "glScalef(0, 0, 0)"), parts: 3 },
    "a matrix that is not finite": { code: ARM_3D.replace("(elbow,", "(NaN,"), parts: 3, problem: "not-finite" },
    "a push with no pop": { code: ARM.replace("ctx.restore();", ""), parts: 3, depth: 1 },
    "a pop with no push": { code: ARM.replace("ctx.save();", ""), parts: 3, problem: "stack-underflow" },
  };
  for (const [name, { code, parts, problem, depth = 0 }] of Object.entries(AWKWARD)) {
    test(`${name} leaves every panel sensible`, async () => {
      const { trace } = await bench.load(code);
      if (problem) assert.ok(trace.diagnostics.some(({ code }) => code === problem));
      await bench.click("Last");
      assert.equal(await step(), parts ? trace.steps.length - 1 : null);
      assert.deepEqual([await bench.count("level"), await bench.count("node")], [depth + 1, parts]);
      for (const card of ["Picture", "Joints", "Stack", "Code", "Hierarchy", "How it got here"]) await bench.box(card);
      if (!parts) return;

      assert.ok((await bench.pixels()).share(await bench.point(BODY), RED) > 0.3, "the body is still painted");
      await bench.click("node 2");
      assert.equal(await selected(), FORE);
      assert.ok((await bench.count("factor")) > 0);
      await bench.hover(BODY);
      await bench.click("← Move shape");
      await bench.click("node 0");
      await bench.holding("Shift", () => bench.click("node 2"));
      const invertible = !/singular|finite/.test(name);
      assert.equal((await bench.count("factor")) > 0, invertible, "there is a way back only through an inverse");
    });
  }
});
