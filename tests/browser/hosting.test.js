// The zip that `scripts/package` makes, unpacked on a static host: offline use, updates, and its policy.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PNG } from "pngjs";

import { launch } from "./support/chromium.js";
import { LESSONS, scratch } from "./support/files.js";
import { near } from "./support/pixels.js";
import { serve } from "./support/server.js";
import { COARSE, ROOT } from "./support/site.js";
import { Workbench } from "./support/workbench.js";

const PINK = [0xd0, 0x20, 0x90];
const TILE = 'ctx.fillStyle = "#d02090";\nctx.fillRect(0, 0, 50, 50);';
const IMAGE = PNG.sync.write(new PNG({ width: 3, height: 2 }));

const archive = join(mkdtempSync(join(tmpdir(), "hingebook-")), "site.zip");
let browser;

before(async () => {
  execFileSync(join(ROOT, "scripts/package"), [archive], { stdio: "pipe" });
  browser = await launch("webgl2", COARSE);
});
after(async () => {
  await browser.close();
  rmSync(join(archive, ".."), { recursive: true });
});

/** An empty host, and a browser that has never been there. */
async function start(t, headers) {
  const { folder } = scratch(t, {});
  const host = await serve({ "/": folder }, { headers });
  const viewport = { width: 1440, height: 900 };
  const context = await browser.newContext({ viewport, deviceScaleFactor: COARSE, reducedMotion: "reduce" });
  t.after(() => context.close().finally(host.close));
  context.setDefaultTimeout(120_000);
  const bench = new Workbench(await context.newPage());
  bench.page.on("pageerror", (error) => bench.faults.push(String(error)));
  bench.page.on("console", (message) => message.type() === "error" && bench.faults.push(message.text()));
  return {
    host,
    bench,
    unpack: (path) => new Site(join(folder, path), `${host.origin}/${encodeURI(path)}/`, bench.page),
    // Unlike Playwright's own switch, this surely reaches the worker too.
    cutOff: () => (host.interfere = (_, response) => response.destroy()),
    heading: () => bench.page.locator("#lesson h1").textContent(),
  };
}

class Site {
  constructor(folder, url, page) {
    Object.assign(this, { folder, url, page });
    mkdirSync(folder, { recursive: true });
    execFileSync("unzip", ["-q", archive, "-d", folder]);
  }

  path = (file) => join(this.folder, file);
  read = (file) => readFileSync(this.path(file), "utf8");
  files = () => readdirSync(this.folder, { recursive: true }).filter(extname);
  wasm = () => this.files().find((file) => file.endsWith(".wasm"));

  write(files) {
    for (const [file, content] of Object.entries(files)) writeFileSync(this.path(`workbook/${file}`), content);
    return this;
  }

  /** Renames the wasm, as a new build does, and marks the page with a version. */
  rebuild(version) {
    const [old, name] = [this.wasm(), `hingebook-${String(version).repeat(16)}_bg.wasm`];
    renameSync(this.path(old), this.path(name));
    for (const file of this.files().filter((file) => /^[^/]+\.(js|html)$/.test(file))) {
      const text = this.read(file).replaceAll(old, name);
      writeFileSync(this.path(file), text.replace(/<html[^>]*>/, `<html lang="en" data-version="${version}">`));
    }
  }

  /** Waits until the browser's caches hold a file of this site, with nothing under way. Lists all that they hold of it. */
  async saved(file = "") {
    for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
      const urls = await this.page.evaluate(async () => {
        const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
        const isBusy = (await navigator.locks.query()).held.length > 0 || !navigator.serviceWorker.controller;
        return isBusy ? [] : lists.flat().map(({ url }) => url);
      });
      const files = urls.filter((url) => url.startsWith(this.url)).map((url) => decodeURIComponent(url.slice(this.url.length)));
      if (files.includes(file) && files.includes("")) return files;
    }
    assert.fail(`${file || "the page"} was never saved`);
  }
}

test("under a nested path, after one visit, every lesson works offline, and so do a teacher's own files", async (t) => {
  const { bench, unpack, cutOff } = await start(t, { "cache-control": "no-store" });
  const site = unpack("people/~ada/graphics 1");
  site.write({
    "index.md": `${site.read("workbook/index.md")}\n[More](<my lesson.md>)`,
    "my lesson.md": "# More\n\n[A tile](tile(1).js?compare=other%26.js)\n\n![One](été.png) ![Two][two]\n\n[two]: ./b%20c.png",
    "tile(1).js": TILE,
    "other&.js": "ctx.fillRect(60, 0, 5, 5);",
    "été.png": IMAGE,
    "b c.png": IMAGE,
  });
  await bench.visit(`${site.url}#/keys`);
  const figures = await bench.call("figures");
  const saved = await site.saved();
  assert.deepEqual(site.files().filter((file) => file.startsWith("workbook/") && !saved.includes(file)), []);

  cutOff();
  await bench.visit(`${site.url}index.html?from=mail#/`);
  assert.deepEqual(await bench.call("figures"), figures);
  await bench.page.evaluate(() => Promise.all([...document.fonts].map((font) => font.load())));
  let images = 0;
  for (const lesson of ["", ...LESSONS, "my%20lesson"]) {
    await bench.turnTo(`#/${lesson}`);
    await bench.page.$$eval(".exercise [data-act=start]", ([first]) => first?.click());
    assert.deepEqual(await bench.page.locator("#lesson .problem").allTextContents(), [], lesson);
    images += (await bench.page.$$eval("#lesson img", (all) => Promise.all(all.map((image) => image.decode())))).length;
  }
  assert.ok(images >= LESSONS.length + 2);
  assert.ok((await bench.pixels()).area(near(PINK)) > 1000);
  assert.deepEqual(bench.faults, []);
});

test("an edit or a new deployment shows at the next reload, and replaces the offline copy once it is whole", async (t) => {
  // As GitHub Pages does, the host lets files be reused for ten minutes.
  const { host, bench, unpack, cutOff, heading } = await start(t, { "cache-control": "max-age=600" });
  const site = unpack("book").write({ "index.md": "# First\n\n[A tile](old.js)", "old.js": TILE });
  const version = () => bench.page.locator("html").getAttribute("data-version");
  const firstWasm = site.wasm();
  await bench.visit(site.url);
  await site.saved("workbook/old.js");

  host.requests.length = 0;
  site.write({ "index.md": "# Second\n\n[A tile](new.js) [A broken link](gone.md)", "new.js": TILE });
  assert.equal((await bench.reload()).figure, "new");
  assert.ok(!(await site.saved("workbook/new.js")).includes("workbook/old.js"));
  assert.ok(!host.requests.some((path) => path.endsWith(".wasm")), "the same wasm is not downloaded again");

  site.rebuild(2);
  host.interfere = (path, response) => path.endsWith(".svg") && response.writeHead(404).end();
  host.requests.length = 0;
  await bench.reload();
  assert.equal(await version(), "2");
  await bench.until(() => host.requests.filter((path) => path.endsWith("/index.md")).length === 2);
  const whileHalfUploaded = await site.saved();
  assert.ok(whileHalfUploaded.includes(firstWasm) && !whileHalfUploaded.includes(site.wasm()));

  host.interfere = () => false;
  await bench.reload();
  assert.ok(!(await site.saved(site.wasm())).includes(firstWasm));
  cutOff();
  await bench.reload();
  assert.deepEqual([await version(), await heading()], ["2", "Second"]);
});

test("a visit in the middle of an upload leaves the copy whole, and a host that stalls after the page holds nothing up", async (t) => {
  const { host, bench, unpack, cutOff, heading } = await start(t, { "cache-control": "no-store" });
  const site = unpack("book").write({ "index.md": "# Whole\n\n[A tile](tile.js) [More](more.md)", "tile.js": TILE, "more.md": "# More" });
  assert.equal(site.read(".nojekyll"), "", "GitHub Pages is told to serve the lessons as they are");
  await bench.visit(site.url);
  await site.saved("workbook/more.md");

  rmSync(site.path("workbook/tile.js"));
  site.write({ "more.md": "" });
  host.requests.length = 0;
  await bench.reload();
  await bench.until(() => host.requests.filter((path) => path.endsWith("/more.md")).length === 2);
  await site.saved();
  cutOff();
  assert.equal((await bench.reload()).code, TILE);
  await bench.turnTo("#/more");
  assert.equal(await heading(), "More");

  host.interfere = (path) => !path.endsWith("/");
  await bench.reload();
  assert.equal(await heading(), "More");
});

test("two sites on one host keep apart, also when one is inside the other and the host never answers", async (t) => {
  const { host, bench, unpack, heading } = await start(t, { "cache-control": "no-store" });
  const sites = { Outer: unpack("course"), Inner: unpack("course/advanced") };
  for (const [title, site] of Object.entries(sites)) {
    await bench.visit(site.write({ "index.md": `# ${title}` }).url);
    assert.equal(await heading(), title);
    await site.saved();
  }
  host.interfere = () => true;
  for (const [title, site] of Object.entries(sites)) {
    await bench.visit(site.url);
    assert.equal(await heading(), title);
  }
});

test("the policy blocks inline scripts and other origins, and nothing is asked of one", async (t) => {
  const { bench, unpack } = await start(t);
  const other = await serve({}, { headers: { "access-control-allow-origin": "*" } });
  t.after(other.close);
  const site = unpack("book").write({ "index.md": `# Links\n\n[Notes](${other.origin}/notes.md)` });
  const asked = [];
  bench.page.context().on("request", (request) => asked.push(request.url()));
  await bench.visit(site.url);
  await site.saved();
  assert.deepEqual([asked.filter((url) => !url.startsWith(site.url)), bench.faults], [[], []]);

  await bench.page.evaluate((origin) => {
    window.blocked = new Set();
    addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) => {
      window.blocked.add(`${effectiveDirective} ${blockedURI.startsWith(origin) ? "elsewhere" : blockedURI}`);
    });
    const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields));
    add("script", { textContent: "window.ran = true" });
    add("div", { innerHTML: '<button onclick="window.ran = true"></button>' }).firstChild.click();
    setTimeout("window.ran = true");
    add("script", { src: `${origin}/script.js` });
    add("img", { src: `${origin}/image.png` });
    fetch(`${origin}/data`).catch(() => {});
  }, other.origin);
  await bench.page.waitForFunction(() => window.ran || window.blocked.size >= 6);
  assert.deepEqual(await bench.page.evaluate(() => [...window.blocked].sort()), [
    "connect-src elsewhere",
    "img-src elsewhere",
    "script-src eval",
    "script-src-attr inline",
    "script-src-elem elsewhere",
    "script-src-elem inline",
  ]);
  assert.deepEqual([await bench.page.evaluate(() => window.ran), other.requests], [undefined, []]);
});

test("a page of another origin can show the site in a frame", async (t) => {
  const { bench, unpack } = await start(t);
  const frame = `<link rel="icon" href="data:,"><iframe width="1300" height="800" src="${unpack("book").url}#/two-arms"></iframe>`;
  const course = await serve({ "/": scratch(t, { "index.html": frame }).folder });
  t.after(course.close);
  await bench.page.goto(course.origin);
  const framed = new Workbench(bench.page.frames()[1]);
  await framed.started();
  assert.ok((await framed.state()).parts.length > 0);
  assert.deepEqual(bench.faults, []);
});

test("each of twenty frames starts when it is seen, and is let go and comes back as it was", async (t) => {
  const { bench, unpack } = await start(t);
  const frame = `<iframe style="display: block; margin-bottom: 900px" width="700" height="400" src="${unpack("book").url}#/embed/steps/two-arms.js"></iframe>`;
  const course = await serve({ "/": scratch(t, { "index.html": `<link rel="icon" href="data:,">${frame.repeat(20)}` }).folder });
  t.after(course.close);
  await bench.page.goto(course.origin);
  const frames = await Promise.all((await bench.page.$$("iframe")).map((element) => element.contentFrame()));
  const [first, last] = [frames[0], frames[19]].map((frame) => new Workbench(frame));
  const running = async () => (await Promise.all(frames.map((it) => it.evaluate(() => "hingebook" in window)))).flatMap((is, at) => (is ? [at] : []));
  await first.started();
  await first.call("seek", 5);
  assert.deepEqual(await running(), [0]);

  await bench.page.locator("iframe").last().scrollIntoViewIfNeeded();
  await last.started();
  await frames[0].waitForFunction(() => !window.hingebook, undefined, { polling: 200 });
  assert.deepEqual(await running(), [19]);
  await bench.page.locator("iframe").first().scrollIntoViewIfNeeded();
  await first.started();
  assert.deepEqual([(await first.state()).step, bench.faults], [5, []]);
});

test("in a strict sandbox the frame says what it needs", async (t) => {
  const { bench, unpack } = await start(t);
  const { url } = unpack("book");
  const html = ["", "allow-scripts"].map((rights) => `<iframe width="700" height="400" sandbox="${rights}" src="${url}#/embed/steps/two-arms.js"></iframe>`);
  const course = await serve({ "/": scratch(t, { "index.html": html.join("") }).folder });
  t.after(course.close);
  await bench.page.goto(course.origin);
  for (const index of [0, 1]) {
    const status = bench.page.locator("iframe").nth(index).contentFrame().locator("#status");
    await bench.page.waitForTimeout(500);
    assert.match(await status.innerText(), /^[^…]*allow-scripts allow-same-origin/);
  }
});

test("if WebGPU gives an adapter and no device, WebGL2 is used", async (t) => {
  const { bench, unpack } = await start(t);
  await bench.page.addInitScript(() => {
    const adapter = { requestDevice: () => Promise.reject(new DOMException("No device", "OperationError")) };
    Object.defineProperty(navigator, "gpu", { value: { requestAdapter: async () => adapter } });
  });
  await bench.visit(unpack("book").url);
  assert.deepEqual([(await bench.state()).backend, bench.faults], ["webgl2", []]);
});

test("the page and a moving progress bar show before the wasm is there, and it needs no service worker", async (t) => {
  const { host, bench, unpack } = await start(t);
  const site = unpack("book");
  const wasm = readFileSync(site.path(site.wasm()));
  let finish;
  host.interfere = (path, response) => {
    if (!path.endsWith(".wasm")) return false;
    response.writeHead(200, { "content-type": "application/wasm" }).write(wasm.subarray(0, wasm.length >> 1));
    return (finish = () => response.end(wasm.subarray(wasm.length >> 1)));
  };
  await bench.page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await bench.page.goto(site.url, { waitUntil: "commit" });
  // Trunk's total is the size before wasm-opt, so half of the file fills less than half of the bar.
  await bench.page.waitForFunction(() => document.querySelector("progress")?.position > 0.25);
  assert.ok((await bench.page.getByRole("progressbar").evaluate((bar) => bar.position)) <= 0.5);
  assert.ok(await bench.page.getByRole("progressbar").isVisible());
  assert.ok(await bench.page.getByRole("link", { name: "Contents" }).isVisible());

  finish();
  await bench.started();
  // This outlasts the page's own wait before it looks for a worker.
  await bench.page.evaluate(() => new Promise((later) => setTimeout(later, 1100)));
  assert.ok((await bench.state()).parts.length > 0);
  assert.deepEqual(bench.faults, []);
});
