// What leaves the workbench: links, embedded figures, a lecture, paper and pictures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import { command } from "./support/command.js";
import { scratch, workbookText } from "./support/files.js";
import { assertClose } from "./support/geometry.js";
import { Pixels, hasHue, near } from "./support/pixels.js";
import { serve } from "./support/server.js";
import { COARSE, startSite } from "./support/site.js";
import { Workbench } from "./support/workbench.js";

const TILE = 'ctx.fillStyle = "#d02090";\nctx.fillRect(0, 0, 50, 50);\n';

let site, bench, page;

before(async () => {
  site = await startSite("webgl2", COARSE);
  ({ page } = bench = await site.open("#/keys"));
});
afterEach(() => assert.deepEqual(bench.faults.splice(0), []));
after(() => site.close());

const linkTo = (record) => `#/open/${deflateSync(JSON.stringify({ format: 1, ...record })).toString("base64url")}`;

const sight = ({ code, trace, camera, step, selected }) => ({ code, joints: trace.joints, camera, step, selected });

/** Opens the Share dialog for as long as something is done in it. */
async function sharing(action, on = bench) {
  await on.push("Share");
  const outcome = await action();
  await on.push("Close", on.page.getByRole("dialog"));
  return outcome;
}

async function copied(button) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await bench.push(button);
  await page.locator("#shared", { hasText: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

describe("a link", () => {
  test("carries the program, pose, camera, step and selection to another browser", async () => {
    await bench.turnTo("#/robot-arm");
    const first = sight(await bench.state());
    await bench.goToLine(1);
    await bench.type("//é\n");
    await bench.edited();
    await bench.enter("psi", "25");
    await bench.drag(await bench.point("Stage", 0.1, 0.9), await bench.point("Stage", 0.2, 0.8));
    await bench.click(1);
    await bench.press("End", "ArrowLeft");
    const shared = sight(await bench.state());
    for (const aspect of Object.keys(first)) assert.notDeepEqual(shared[aspect], first[aspect], aspect);

    const link = await sharing(() => copied("Copy the link"));
    const packed = link.slice(`${site.url}#/open/`.length);
    assert.equal(JSON.parse(inflateSync(Buffer.from(packed, "base64url"))).format, 2);
    assert.ok(packed.length < shared.code.length, "it is compressed");
    const other = await site.blank({ painted: false });
    await other.visit(link);
    assert.deepEqual(sight(await other.state()), shared);
    await other.close();
  });

  const whole = linkTo({ name: "arm.js", text: workbookText("two-arms.js") });
  const BROKEN = {
    "that was cut short": [whole.slice(0, -40), /cut short/],
    "that lost its last letter": [whole.slice(0, -1), /cut short/],
    "that expands past the limit": [linkTo({ name: "big.js", text: " ".repeat(50 << 20) }), /limit of 1 MB/],
    "from a later version": [linkTo({ format: 3 }), /format 3/],
  };
  for (const [name, [fragment, message]] of Object.entries(BROKEN)) {
    test(`${name} says so`, async () => {
      await bench.turnTo(fragment);
      assert.match(await page.locator("#lesson .problem").textContent(), message);
      await bench.says(message);
    });
  }

  test("just past the limit is not run", async () => {
    await bench.turnTo(linkTo({ name: "big.js", text: TILE + " ".repeat(1 << 20) }));
    await bench.says(/1 MB/);
    assert.deepEqual((await bench.state()).parts, []);
  });

  test("with a sight that does not fit its program still opens the program", async () => {
    const camera = { pan: [1e308, 0], zoom: 0, orbit: [1e308, 1e308], perspective: true };
    const wild = { pose: { none: 1 }, sliders: [0, 99], time: -1, step: 99, selected: 99, base: 99, camera };
    await bench.turnTo(linkTo({ name: "tile.js", text: TILE, sight: wild }));
    const { code, selected, parts } = await bench.state();
    assert.deepEqual([code, selected, parts.length], [TILE, null, 1]);
  });

  test("leaves the reader's own program and figures alone, until it is adopted", async () => {
    await bench.turnTo("#/playground");
    await bench.rewrite(TILE);
    await bench.turnTo("#/two-arms");
    const { code: mine } = await bench.rewrite(`// mine\n${workbookText("two-arms.js")}`);
    const kept = await bench.stored();

    const theirs = `// theirs\n${workbookText("two-arms.js")}`;
    await bench.turnTo(linkTo({ name: "two-arms.js", text: theirs }));
    const opened = page.url();
    await bench.goToLine(1);
    await bench.type(";");
    await bench.edited();
    await bench.until(() => page.url() !== opened);
    await bench.choose("Compare", "With the original");
    for (let swaps = 0; swaps < 2; swaps++) await bench.click("Swap");
    const own = async () => Object.fromEntries(Object.entries(await bench.stored()).filter(([id]) => !id.startsWith("link/")));
    assert.deepEqual([(await bench.state()).code, await own()], [`;${theirs}`, kept]);
    assert.equal((await bench.reload()).code, `;${theirs}`, "an edit is kept in the address");
    assert.deepEqual(await own(), kept);

    await bench.push("Make it my program");
    await page.waitForURL(/#\/playground$/);
    assert.equal((await bench.state()).code, `;${theirs}`);
    await bench.reach(page.locator(".things .name").nth(1));
    await bench.until(({ code }) => code === TILE);
    await bench.turnTo("#/two-arms");
    await bench.click("Your version");
    assert.equal((await bench.state()).code, mine);
    await bench.click("Restore");
  });
});

describe("an embedded figure", () => {
  /** A course page on another site, with a field that has the focus and the figure some way down. */
  async function host(t, iframe, above) {
    const html = `<!doctype html><link rel="icon" href="data:,"><input autofocus>
      <div style="height: ${above}px"></div>${iframe}<div style="height: 3000px"></div>`;
    const server = await serve({ "/": scratch(t, { "index.html": html }).folder });
    const outer = await site.blank({ painted: false, viewport: { width: 1000, height: 700 } });
    t.after(() => outer.page.close().then(server.close));
    const address = `${server.origin.replace("127.0.0.1", "localhost")}/`;
    await outer.page.goto(address);
    const element = await outer.page.locator("iframe").elementHandle();
    const inner = new Workbench(await element.contentFrame());
    if (above < 700) await inner.page.waitForFunction(() => window.hingebook, null, { polling: 100 });
    assert.deepEqual(outer.faults, [`left the site: ${address}`]);
    const place = async (...where) => {
      const [frame, { x, y }] = [await element.boundingBox(), await inner.point(...where)];
      return { x: frame.x + x, y: frame.y + y };
    };
    const scrolled = () => outer.page.evaluate(() => scrollY);
    const focused = () => outer.page.evaluate(() => document.activeElement.tagName);
    return { outer, inner, place, scrolled, focused };
  }

  test("from the dialog has the chosen panels, and takes the wheel only once it is clicked", async (t) => {
    await bench.turnTo("#/two-arms/two-arms.js?set.rightElbow=2&at=7");
    const iframe = await sharing(async () => {
      await page.getByRole("dialog").getByLabel("Stack").uncheck();
      await page.getByRole("dialog").getByLabel("Hierarchy").check();
      return copied("Copy the iframe");
    });
    assert.match(iframe, /^<iframe [^\n]*title="[^"]+"[^\n]*><\/iframe>$/);
    const { outer, inner, place, scrolled, focused } = await host(t, iframe.replace('height="540"', 'height="660"'), 20);
    await inner.started();
    const state = await inner.state();
    assert.deepEqual(sight(state), sight(await bench.state()));
    const panels = ["rightElbow slider", "Timeline", "Hierarchy", "Level 0", "Code"];
    assert.deepEqual(await Promise.all(panels.map((label) => inner.shows(label))), [true, true, true, false, false]);
    assert.equal(await inner.page.locator("#lesson").isVisible(), false);
    assert.equal(await focused(), "INPUT");

    const over = async (...where) => outer.page.mouse.move(...Object.values(await place(...where)));
    await over("Stage", 0.1, 0.9);
    await outer.page.mouse.wheel(0, 40);
    await inner.until(async () => (await scrolled()) === 40);
    assert.deepEqual([(await inner.state()).camera, await focused()], [state.camera, "INPUT"]);

    await over("Stage", 0.1, 0.9);
    await outer.page.mouse.click(...Object.values(await place("Stage", 0.1, 0.9)));
    await inner.settle();
    await outer.page.mouse.wheel(0, 200);
    await inner.until(({ camera }) => camera && camera.zoom !== (state.camera?.zoom ?? 1));
    await outer.page.keyboard.press("ArrowRight");
    await inner.until(({ step }) => step === state.step + 1);
    assert.deepEqual([await scrolled(), outer.faults.length], [40, 1]);
  });

  test("written by hand, and out of sight, neither takes the focus nor scrolls to itself", async (t) => {
    const iframe = `<iframe src="${site.url}#/embed/joints,steps/two-arms.js?at=7" width="900" height="500"></iframe>`;
    const { outer, inner, scrolled, focused } = await host(t, iframe, 1500);
    await outer.page.keyboard.type("still here");
    assert.deepEqual([await scrolled(), await focused()], [0, "INPUT"]);
    assert.equal(await outer.page.locator("input").inputValue(), "still here");

    await outer.page.locator("iframe").scrollIntoViewIfNeeded();
    await inner.started();
    assert.equal(await focused(), "INPUT");
    const { figure, step, trace } = await inner.state();
    assert.deepEqual([figure, trace.steps[step]?.line], ["two-arms", 7]);
    const panels = ["rightElbow slider", "Timeline", "level 0", "Code"];
    assert.deepEqual(await Promise.all(panels.map((label) => inner.shows(label))), [true, true, false, false]);

    await inner.turnTo("#/embed/joints,knees/two-arms.js");
    await inner.says(/no panel knees/);
  });
});

describe("a presentation", () => {
  const where = async () => {
    const { figure, step } = await bench.state();
    return [figure, step];
  };
  const followed = () => page.locator("[data-followed]").getAttribute("data-figure");
  const typeSize = () => page.$eval("#lesson > p:not(.kicker)", (it) => parseFloat(getComputedStyle(it).fontSize));

  test("has large type, and a clicker goes through the steps and on to the next link", async () => {
    await bench.turnTo("#/two-arms");
    const [text, button] = [await typeSize(), (await bench.box("Step")).height];
    await bench.push("Present");
    assert.ok((await typeSize()) >= 1.4 * text);
    assert.ok((await bench.box("Step")).height >= 1.19 * button);

    await bench.press("PageDown", "PageDown", "PageDown", "PageUp");
    assert.deepEqual(await where(), ["two-arms", 1]);
    await bench.press("PageUp", "PageUp");
    assert.deepEqual(await where(), ["two-arms", null]);
    await bench.press("End", "PageDown");
    assert.match(await followed(), /^two-arms.js\?at=/);

    await bench.push("End");
    assertClose([await typeSize(), (await bench.box("Step")).height], [text, button], 1);
  });

  test("walks through every link of the lesson in order, each brought into sight", async () => {
    await bench.turnTo("#/chain-of-joints");
    const links = [...workbookText("chain-of-joints.md").matchAll(/\]\(([\w-]+\.js[^ )]*)/g)].map(([, link]) => link);
    await bench.push("Present");
    await page.getByLabel("Clicker goes by links").check();
    let questions = 0;
    for (const link of links.slice(1)) {
      await page.keyboard.press("PageDown");
      while ((await followed()) === null) {
        const isQuestion = await page.locator("blockquote[data-followed] + .answer:not([open])").count();
        questions += isQuestion;
        await page.keyboard.press("PageDown");
      }
      assert.equal(await followed(), link);
      const [figure, step] = await where();
      assert.deepEqual([`${figure}.js`, step !== null], [link.split("?")[0], link.includes("at=")]);
      const [pane, box] = await Promise.all(["#lesson", "[data-followed]"].map((it) => page.locator(it).boundingBox()));
      assert.ok(box.y >= pane.y && box.y + box.height <= pane.y + pane.height, link);
    }
    assert.ok(questions > 0, "a question is shown before its answer");
    await bench.press("PageDown", "PageUp");
    assert.equal(await followed(), links.at(-2));
    await page.getByLabel("Clicker goes by links").uncheck();
    await bench.push("End");
  });

  test("hides each step's matrices until they are revealed", async () => {
    await bench.turnTo("#/two-arms/two-arms.js?at=7");
    await bench.push("Present");
    const level = () => bench.pixels("Level 2");
    const shown = await level();
    await page.getByLabel("Hide the matrices").check();
    await bench.settle();
    assert.ok((await level()).differences(shown) > 100);
    await bench.press(".");
    assert.equal((await level()).differences(shown), 0);

    await bench.press("PageDown");
    const hidden = await level();
    await bench.push("Reveal");
    assert.ok((await level()).differences(hidden) > 100);
    await page.getByLabel("Hide the matrices").uncheck();
    await bench.push("End");
  });
});

test("a printed lesson has each of its figures and answers, in 2D and 3D, and no controls", async (t) => {
  t.after(() => page.emulateMedia({ media: null }));
  for (const lesson of ["two-arms", "robot-arm"]) {
    await page.emulateMedia({ media: null });
    await bench.turnTo(`#/${lesson}`);
    const pdf = (await page.pdf()).toString("latin1");
    const figures = workbookText(`${lesson}.md`).match(/^\[[^\]]+\]\([\w-]+\.(js|c)\b[^)]*\)$/gm).length;
    assert.ok(pdf.match(/\/Type \/Page\b/g).length > 1, "it is not cut off at the pane's height");
    // A 3D figure is an image. A 2D one is drawn in the pages' streams, and each of these has a green body.
    const streams = [...pdf.matchAll(/FlateDecode[^>]*>> stream\n([^]*?)\nendstream/g)];
    const drawing = streams.map(([, bytes]) => inflateSync(Buffer.from(bytes, "latin1"))).join();
    assert.ok((pdf.match(/\/Subtype \/Image/g) ?? drawing.match(/\.486\d* \.768\d* \.584\d* rg/g)).length >= figures);

    await page.emulateMedia({ media: "print" });
    const pictures = await page.locator(".card img").all();
    assert.equal(pictures.length, figures);
    for (const picture of pictures) {
      const pixels = new Pixels(await picture.screenshot(), await picture.boundingBox());
      assert.ok(pixels.area((colour) => Math.max(...colour) - Math.min(...colour) > 40) > 500, lesson);
    }
    assert.ok(await page.locator(".answer p").first().isVisible());
    assert.equal(await page.locator("button:visible, canvas:visible").count(), 0);
  }
});

describe("an exported picture", () => {
  // At step 1 of each, the first part is drawn, the second is to come, and the axes are in sight.
  const FLAT = `ctx.fillStyle = "#d02090"; ctx.translate(200, 200);
ctx.fillRect(-90, -90, 80, 80); // @part pink
ctx.fillStyle = "#e0b000"; ctx.translate(60, 60); ctx.rotate(bend);
ctx.fillRect(0, 0, 80, 80); // @part gold
`;
  const SOLID = `glColor3f(0.82, 0.13, 0.56); glTranslatef(-1, 0, 0);
glutSolidCube(0.5);
glColor3f(0.88, 0.69, 0); glTranslatef(2, 0, 0);
glutSolidCube(0.5);
`;
  const vivid = (hue) => (colour) => hasHue(hue)(colour) && Math.max(...colour) - Math.min(...colour) > 90;
  const FEATURES = { pink: vivid(-38), gold: vivid(48), "x axis": near([0xd9, 0x2d, 0x20], 25) };

  /** The features that a PNG shows. */
  function features(png) {
    const pixels = new Pixels(png, { x: 0, y: 0, width: png.readUInt32BE(16) });
    // A ghost has an outline, which is far less than a part.
    const least = { pink: 1000, gold: pixels.area(FEATURES.pink) / 3, "x axis": 20 };
    return Object.keys(FEATURES).filter((name) => pixels.area(FEATURES[name]) > least[name]);
  }

  async function painted(svg) {
    const url = await page.evaluate(async (svg) => {
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
      await image.decode();
      const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
      canvas.getContext("2d").drawImage(image, 0, 0);
      return canvas.toDataURL();
    }, svg.toString());
    return Buffer.from(url.split(",")[1], "base64");
  }

  const labels = (svg) =>
    page.evaluate((svg) => {
      return [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map((it) => it.textContent);
    }, svg);

  /** `write` takes a step and whether axes are wanted, and gives a PNG. */
  async function assertExports(write, drawn) {
    assert.deepEqual(features(await write(null, false)), ["pink", "gold"]);
    assert.deepEqual(features(await write(drawn, false)), ["pink"]);
    assert.deepEqual(features(await write(drawn, true)), ["pink", "x axis"]);
  }

  async function assertAppExports(on, name, code, button) {
    await on.call("openProgram", name, code);
    const write = async (step, withAxes) => {
      await on.call("seek", step);
      const download = async () => {
        await on.page.getByLabel("With the axes").setChecked(withAxes);
        return Object.entries(await on.download(button, 1, null))[0];
      };
      const [file, bytes] = await sharing(download, on);
      assert.equal(file, name.replace(/\w+$/, button.slice(-3).toLowerCase()));
      return file.endsWith(".svg") ? painted(bytes) : bytes;
    };
    await assertExports(write, (await on.state()).parts[0].step);
  }

  for (const kind of ["PNG", "SVG"]) {
    test(`of a 2D program, as ${kind}, shows the step, and the axes if asked`, async () => {
      await bench.turnTo("#/playground");
      await assertAppExports(bench, "flat.js", FLAT, `Picture as ${kind}`);
    });
  }

  test("of a 3D program on webgl2 is a PNG and not an SVG", async () => {
    await assertAppExports(bench, "solid.c", SOLID, "Picture as PNG");
    assert.equal(await sharing(() => page.getByRole("button", { name: "Picture as SVG" }).count()), 0);
  });

  test("of a 3D program on webgpu is a PNG", async (t) => {
    const other = await startSite("webgpu", COARSE);
    t.after(() => other.close());
    const on = await other.open("#/playground");
    assert.equal((await on.state()).backend, "webgpu");
    await assertAppExports(on, "solid.c", SOLID, "Picture as PNG");
    await on.close();
  });

  for (const [name, code, output] of [
    ["flat.js", FLAT, "out.png"],
    ["flat.js", FLAT, "out.svg"],
    ["solid.c", SOLID, "out.png"],
  ]) {
    test(`from hingebook render ${name} -o ${output} shows the same`, async (t) => {
      const { folder } = scratch(t, { [name]: code });
      const { steps } = JSON.parse(command(["trace", name, "--json"], folder).stdout);
      const write = (step, withAxes) => {
        const options = [...(step === null ? [] : ["--step", step]), ...(withAxes ? ["--axes"] : [])];
        const { status, stderr } = command(["render", name, "-o", output, ...options], folder);
        assert.equal(status, 0, stderr);
        const bytes = readFileSync(join(folder, output));
        return output.endsWith(".svg") ? painted(bytes) : bytes;
      };
      await assertExports(write, steps.findIndex(({ kind }) => kind === "draw"));
    });
  }

  test("of the hierarchy names every part, and is the same from the command line", async (t) => {
    await bench.turnTo("#/stick-figure");
    const { code, parts } = await bench.state();
    const { "stick-figure.tree.svg": svg } = await sharing(() => bench.download("Hierarchy as SVG"));
    assert.deepEqual(await labels(svg), parts.map(({ name }) => name));

    const { folder } = scratch(t, { "stick-figure.js": code });
    assert.equal(command(["render", "stick-figure.js", "--hierarchy", "-o", "tree.svg"], folder).status, 0);
    assert.equal(readFileSync(join(folder, "tree.svg"), "utf8"), svg);
  });
});
