// The page around the workbench: links, addresses, themes, loading, and small screens.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";

import { LESSONS } from "./support/files.js";
import { assertClose } from "./support/geometry.js";
import { near } from "./support/pixels.js";
import { COARSE, startSite } from "./support/site.js";

const ARM = `// @joint bend -1..1 = 0
function bone() {
  ctx.translate(50, 0);
  ctx.fillRect(0, -5, 50, 10); // @part bone
}
bone();
ctx.rotate(bend);
bone();`;

/** A workbook of the tests' own, so that they do not depend on the lessons' prose. */
const WORKBOOK = {
  "index.md": "# Contents\n\n1. [First](first.md)\n2. [Second](second.md)",
  "first.md": `# First\n\n[An arm](arm.js)\n\n[A tile](tile.js)\n
[pose](arm.js?set.bend=0.5), [visit](arm.js?at=3:2), [part](arm.js?select=bone:2), [wrong](arm.js?set.knee=1)`,
  "second.md": "# Second\n\n[A tile](tile.js)",
  "arm.js": ARM,
  "tile.js": 'ctx.fillStyle = "#d02090";\nctx.fillRect(0, 0, 50, 50);',
};

describe("with a GPU", () => {
  let site, bench;

  before(async () => (site = await startSite("webgl2", COARSE)));
  // Closing also checks that nothing was asked of another site, and that the console has no errors.
  afterEach(() => bench.close());
  after(() => site.close());

  async function openWorkbook(fragment) {
    bench = await site.blank();
    await bench.page.route("**/workbook/*", (route) =>
      route.fulfill({ body: WORKBOOK[route.request().url().split("/").at(-1)] }),
    );
    await bench.visit(site.url + fragment);
  }

  async function follow(name) {
    await bench.page.getByRole("link", { name }).first().click();
    await bench.settle();
    return bench.state();
  }

  const heading = () => bench.page.locator("#lesson h1").textContent();

  test("links in the text load a figure, set a pose, go to a step and select a part", async () => {
    await openWorkbook("#/first");
    assert.equal((await bench.state()).figure, "arm");
    assert.equal((await follow("A tile")).figure, "tile");
    assert.ok(near([0xd0, 0x20, 0x90])((await bench.pixels()).at(await bench.point(0))));
    assert.match(await bench.page.locator("#lesson [aria-current]").textContent(), /A tile/);

    const posed = await follow("pose");
    assert.equal(posed.figure, "arm");
    assertClose(posed.trace.steps.at(-1).matrix.slice(12, 14), [50 + 50 * Math.cos(0.5), 50 * Math.sin(0.5)], 1e-9);
    assert.equal((await follow("part")).selected, 1);
    assert.equal((await follow("visit")).step, 3);
    await bench.press("ArrowRight");
    assert.equal((await bench.state()).step, 4, "the keys step straight after a link");
    assert.equal((await follow("wrong")).figure, "arm");
  });

  test("the address names the lesson, and Back and Forward work", async () => {
    await openWorkbook("");
    await follow("First");
    assert.equal(bench.page.url(), `${site.url}#/first`);
    assert.equal((await follow("Second")).figure, "tile");
    assert.equal(await bench.page.title(), "Second · Hingebook");
    await bench.page.goBack();
    await bench.until(({ figure }) => figure === "arm");
    assert.deepEqual([bench.page.url(), await heading()], [`${site.url}#/first`, "First"]);
    await bench.page.goForward();
    await bench.until(({ figure }) => figure === "tile");

    await bench.visit(`${site.url}#/no-such-lesson`);
    assert.match(await heading(), /cannot be shown/);
    await follow("Go to the contents");
    assert.equal(await heading(), "Contents");
  });

  test("an address opens a figure in a pose at a step, and edits outlast a visit elsewhere", async () => {
    await openWorkbook("#/second/arm.js?set.bend=-0.25&step=2");
    const { figure, step } = await bench.state();
    assert.deepEqual([await heading(), figure, step, await bench.joint("bend")], ["Second", "arm", 2, -0.25]);
    await bench.goToLine(2);
    await bench.type(";");
    await follow("A tile");
    assert.equal((await follow("First")).code, ARM);
    await bench.click("Your version");
    assert.equal((await bench.state()).code, ARM.replace("function", ";function"));
    await bench.click("Restore");
    assert.equal((await bench.state()).code, ARM);
  });

  test("every link in the real lessons does what it says", async () => {
    bench = await site.open();
    for (const lesson of LESSONS) {
      await bench.page.locator(`#lesson a[href="#/${lesson}"]`).first().click();
      await bench.page.locator(`[data-page="${lesson}"]`).waitFor();
      const outcomes = await bench.page.$$eval("#lesson [data-figure]", (links) =>
        links.map((link) => {
          link.click();
          const { figure, step, selected, playing, trace } = hingebook.state();
          return { target: link.dataset.figure, figure, step, selected, playing, joints: trace.joints };
        }),
      );
      assert.ok(outcomes.length > 0);
      for (const { target, figure, step, selected, playing, joints } of outcomes) {
        const { pathname, searchParams: query } = new URL(target, "file:///");
        assert.equal(`/${figure}`, pathname.replace(/\.\w+$/, ""), target);
        assert.equal(step !== null, query.has("at") || query.has("step"), target);
        assert.equal(selected !== null, query.has("select"), target);
        assert.equal(playing, query.has("play"), target);
        for (const { name, value } of joints) assert.equal(value, Number(query.get(`set.${name}`) ?? value), target);
      }
      await bench.page.goBack();
    }
  });

  test("the theme follows the system, and a choice outlasts a reload", async () => {
    bench = await site.open("#/robot-arm/ball-joints.js", { colorScheme: "dark" });
    const sides = async () => {
      await bench.settle();
      const dark = (colour) => Math.max(...colour) < 80;
      const header = await bench.page.locator("header").boundingBox();
      const areas = [await bench.pixels("Stage"), await bench.pixels("Code"), await bench.pixels(header)];
      return areas.map((pixels) => (pixels.area(dark) > pixels.area((colour) => !dark(colour)) ? "dark" : "light"));
    };
    assert.deepEqual(await sides(), ["dark", "dark", "dark"]);
    await bench.page.getByRole("button", { name: "Light" }).click();
    assert.deepEqual(await sides(), ["light", "light", "light"]);
    await bench.page.reload();
    await bench.started();
    assert.deepEqual(await sides(), ["light", "light", "light"]);
  });

  test("a loading indicator shows until the workbench has started", async () => {
    bench = await site.blank();
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await bench.page.route("**/*.wasm", (route) => released.then(() => route.continue()));
    await bench.page.goto(site.url, { waitUntil: "commit" });
    await bench.page.locator("#status").getByRole("progressbar").waitFor();
    assert.match(await bench.page.locator("#workbench").getByRole("status").textContent(), /Loading/);
    release();
    await bench.started();
    assert.equal(await bench.page.locator("#status").getByRole("progressbar").isVisible(), false);
  });

  test("an idle page does not repaint", async () => {
    bench = await site.blank({ reducedMotion: "no-preference" });
    await bench.page.addInitScript(() => {
      window.draws = 0;
      const { clear } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.clear = function (...args) {
        window.draws++;
        return clear.apply(this, args);
      };
    });
    const draws = () => bench.page.evaluate(() => window.draws);
    const comesToRest = () =>
      bench.until(async () => {
        const before = await draws();
        await bench.settle(90);
        return (await draws()) === before && before;
      });
    await bench.visit(`${site.url}#/solar-system`);
    await bench.call("pause");
    const atRest = await comesToRest();
    await bench.click("Step");
    assert.ok((await comesToRest()) > atRest, "a step is painted");
    await bench.call("openFigure", "two-arms");
    const flat = await comesToRest();
    await bench.settle(90);
    assert.equal(await draws(), flat, "a 2D figure stays at rest");
  });

  test("a step does not run the program again", async () => {
    bench = await site.open("#/playground");
    await bench.load(`for (let i = 0; i < 1e6; i++) i | 0;\n${ARM}`);
    // The watchdog keeps looking at the clock while a program runs.
    await bench.page.evaluate(() => {
      const now = performance.now.bind(performance);
      performance.now = () => (window.looks++, now());
    });
    const looksDuring = (...call) =>
      bench.page.evaluate(async ([method, ...args]) => {
        window.looks = 0;
        hingebook[method](...args);
        await new Promise(requestAnimationFrame);
        return window.looks;
      }, call);
    const run = await looksDuring("setJoint", "bend", 0.5);
    for (const step of [3, 1]) {
      const looks = await looksDuring("seek", step);
      assert.ok(looks < run / 4, `a step looked ${looks} times, and a run ${run}`);
      assert.equal((await bench.state()).step, step);
    }
  });

  test("on a phone every panel has a tab, and nothing spills sideways", async () => {
    bench = await site.open("#/stick-figure", { viewport: { width: 390, height: 844 } });
    assert.equal(await bench.page.evaluate(() => document.documentElement.scrollWidth), 390);
    assert.ok((await bench.page.locator("#lesson").boundingBox()).height > 200);
    await bench.call("seek", null);
    await bench.click(await bench.part("shin"));
    const turn = (await bench.state()).trace.joints.find(({ name }) => name === "turn");
    const tabs = {
      Code: "Console",
      Steps: "Level 0",
      Tree: "Hierarchy",
      Chain: "How it got here",
      Joints: "turn slider",
    };
    for (const [tab, control] of Object.entries(tabs)) {
      assert.equal(await bench.shows(control), false, control);
      await bench.click(tab);
      const { x, width } = await bench.box(control);
      assert.ok(x >= 0 && x + width <= 390, control);
    }
    await bench.click(tabs.Joints, 0.99);
    assertClose(await bench.joint("turn"), turn.max, (turn.max - turn.min) / 40);
  });
});

test("with no GPU back end there is a plain message, and the lessons can be read", async (t) => {
  const site = await startSite("none");
  t.after(() => site.close());
  const { page } = await site.blank();
  await page.goto(`${site.url}#/two-arms`);
  await page.getByText(/needs WebGPU or WebGL2/).waitFor();
  assert.equal(await page.locator("#status").getByRole("progressbar").isVisible(), false);
  const first = await page.locator("#lesson h1").textContent();
  await page.locator("#lesson .turn a").last().click();
  await page.waitForFunction((first) => document.querySelector("#lesson h1").textContent !== first, first);
});
