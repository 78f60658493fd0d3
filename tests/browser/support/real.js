// Hingebook's side of a comparison with a real API, and the page in which the real one runs.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";

import { assertClose } from "./geometry.js";
import { aligned, decode, decodeUrl } from "./likeness.js";
import { BIN, ROOT } from "./site.js";

/** The share of the Stage's tighter side that a program's canvas fills. */
const FRAMED = 0.86;

const LIBRARIES = {
  "p5.min.js": "node_modules/p5/lib/p5.min.js",
  "gl-matrix-min.js": "node_modules/gl-matrix/gl-matrix-min.js",
};

/** The window is tall, so that the Stage shows a program at about its own size. */
export const openPlayground = (site) => site.open("#/playground", { viewport: { width: 1280, height: 1150 } });

/** A copy of one folder of tests/cases/real, which a test may add to. */
export class Programs {
  constructor(family) {
    this.folder = mkdtempSync(join(tmpdir(), "hingebook-"));
    cpSync(join(ROOT, "tests/cases/real", family), this.folder, { recursive: true });
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }

  path(name) {
    return join(this.folder, name);
  }

  /** The draws of a frame. The program must run with nothing refused or left out. */
  draws(name, frame = 0) {
    const { steps, diagnostics } = JSON.parse(this.#run("trace", name, frame, "--json").stdout);
    assert.deepEqual(diagnostics.filter(({ code, severity }) => severity === "error" || code === "unsupported"), []);
    return steps.filter((step) => step.kind === "draw");
  }

  /** What a program prints up to the end of its first frame. */
  printed(name) {
    return this.#run("trace", name, 0, "--json").stderr;
  }

  render(name, frame = 0) {
    this.#run("render", name, frame, "-o", this.path("rendered.png"));
    return decode(readFileSync(this.path("rendered.png")));
  }

  /** The picture of a program with some of its text taken out. */
  renderWithout(name, text, frame = 0) {
    const code = readFileSync(this.path(name), "utf8");
    assert.ok(code.includes(text), `${name} does not hold ${text}`);
    writeFileSync(this.path(`without-${name}`), code.replace(text, ""));
    return this.render(`without-${name}`, frame);
  }

  /** A real picture and the one that the playground paints on the browser's canvas, at one size. */
  async paint(bench, names, real) {
    const text = readFileSync(this.path(names[0]), "utf8");
    await bench.page.evaluate(() => {
      window.hasDecoded = false;
      addEventListener("imagedecoded", () => (window.hasDecoded = true), { once: true });
    });
    await bench.page.locator("input[type=file]").first().setInputFiles(names.map((name) => this.path(name)));
    await bench.until(({ code }) => code.includes(text));
    // An image is grey until the browser has decoded it.
    if (names.some((name) => name.endsWith(".png"))) await bench.page.waitForFunction(() => window.hasDecoded);
    await bench.settle(2);
    const url = await bench.page.evaluate(() => {
      const shown = [...document.querySelectorAll("#workbench canvas:not([hidden])")];
      return shown.find((canvas) => canvas.style.left && canvas.getContext("2d")).toDataURL();
    });
    return aligned(real, decodeUrl(url), FRAMED);
  }

  /** Opens a page of the folder in Chromium. `body` is the page for a program that is only a script. */
  async visit(site, name, body, prepare) {
    const { page, faults } = await site.blank();
    // p5.js asks a CDN for translations. It is answered here, so that nothing leaves the machine.
    await page.route(/^https:/, (route) => route.fulfill({ json: {} }));
    await page.route(`${site.url}real/*`, (route) => {
      const wanted = basename(route.request().url());
      if (wanted === "page.html") return route.fulfill({ contentType: "text/html; charset=utf-8", body });
      const path = wanted in LIBRARIES ? join(ROOT, LIBRARIES[wanted]) : this.path(wanted);
      return existsSync(path) ? route.fulfill({ path }) : route.fulfill({ status: 404 });
    });
    if (prepare) await page.addInitScript(prepare);
    await page.goto(`${site.url}real/${extname(name) === ".html" ? name : "page.html"}`);
    return { page, faults: () => faults.filter((fault) => !/status of 404|^left the site/.test(fault)) };
  }

  #run(command, name, frame, ...options) {
    const args = [command, this.path(name), "--frame", String(frame), ...options];
    const { stdout, stderr, status, error } = spawnSync(BIN, args, { encoding: "utf8", maxBuffer: 1 << 28 });
    assert.ifError(error);
    assert.equal(status, 0, stderr || JSON.stringify(JSON.parse(stdout || "{}").diagnostics));
    return { stdout, stderr };
  }
}

/** The same calls in the same order, under the same matrices. Every real API here rounds to single precision. */
export function assertSameDraws(context, ours, real) {
  const calls = (draws) => draws.map((draw) => draw.call);
  assert.ok(real.length > 0, "the real API drew nothing");
  assert.deepEqual(calls(ours), calls(real));
  let worst = 0;
  for (const [index, { call, line, matrix }] of ours.entries()) {
    const expected = real[index].matrix;
    for (const [at, entry] of expected.entries()) {
      // The last column is in the program's units, and the others are near 1.
      const size = Math.max(1, ...(at < 12 ? expected.slice(0, 12) : expected).map(Math.abs));
      assertClose(matrix[at], entry, 1e-5 * size, `entry ${at} at ${call}, line ${line}:\n${matrix}\n${expected}`);
      worst = Math.max(worst, Math.abs(matrix[at] - entry) / size);
    }
  }
  context.diagnostic(`${real.length} draws, with matrices within ${worst.toExponential(0)}`);
}
