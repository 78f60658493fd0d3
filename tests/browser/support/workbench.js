// Drives the workbench as a reader does, with the real mouse and keyboard.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { Pixels } from "./pixels.js";

export class Workbench {
  faults = [];
  #programs = 0;
  #pointer = { x: 0, y: 0 };

  constructor(page) {
    this.page = page;
  }

  async visit(url) {
    await this.page.goto(url);
    await this.started();
  }

  async started() {
    await this.page.waitForFunction(() => window.hingebook?.locate("Stage"));
    await this.settle();
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  /** Waits for input to be read, for its commands to be carried out, and for the repaint after them. */
  settle(frames = 4) {
    return this.page.evaluate(async (frames) => {
      for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    }, frames);
  }

  /** Waits for a test to pass, and returns what it gave. It is handed the state. */
  async until(passes) {
    const deadline = Date.now() + Number(process.env.HINGEBOOK_PATIENCE ?? 120) * 500;
    for (;;) {
      const result = await passes(await this.state());
      if (result) return result;
      assert.ok(Date.now() < deadline, `it never came true that ${passes}`);
      await this.settle(1);
    }
  }

  async call(method, ...args) {
    const result = await this.page.evaluate(([method, args]) => hingebook[method](...args), [method, args]);
    await this.settle();
    return result;
  }

  /** Opens a program under a new name, so that nothing is carried over from the last. */
  async load(code) {
    await this.call("openProgram", `program-${++this.#programs}.js`, code);
    return this.state();
  }

  async state() {
    // As one string, a long trace crosses far faster than Playwright carries objects.
    return JSON.parse(await this.page.evaluate(() => JSON.stringify(hingebook.state())));
  }

  async joint(name) {
    return (await this.state()).trace.joints.find((joint) => joint.name === name).value;
  }

  /** The number of the nth part with a name. */
  async part(name, nth = 0) {
    const found = (await this.state()).parts.flatMap((part, index) => (part.name === name ? [index] : []))[nth];
    assert.notEqual(found, undefined, `no part is called ${name}`);
    return found;
  }

  /** The number of the first line that holds some text. */
  async line(text) {
    const index = (await this.state()).code.split("\n").findIndex((line) => line.includes(text));
    assert.ok(index >= 0, `no line holds ${text}`);
    return index + 1;
  }

  /** How many of "node 0", "node 1" and so on are on the screen. */
  count(kind) {
    return this.page.evaluate((kind) => {
      return Array.from({ length: 100 }, (_, index) => hingebook.locate(`${kind} ${index}`)).filter(Boolean).length;
    }, kind);
  }

  shows(label) {
    return this.page.evaluate((label) => hingebook.locate(label) !== null, label);
  }

  /** A control by its label, or a part by its number. */
  async box(what) {
    const box = await this.page.evaluate((what) => hingebook.locate(what), what);
    assert.ok(box, `${what} is not on the screen`);
    return box;
  }

  /** A point of a control, some way across it. A point is passed through. */
  async point(what, across = 0.5, down = 0.5) {
    if (typeof what === "object") return what;
    const { x, y, width, height } = await this.box(what);
    return { x: x + width * across, y: y + height * down };
  }

  async hover(what, across, frames) {
    const { x, y } = await this.point(what, across);
    await this.page.mouse.move(x, y);
    this.#pointer = { x, y };
    await this.settle(frames);
  }

  async click(what, across) {
    const at = await this.point(what, across);
    await this.hover(at, undefined, 2);
    // Press and release go together, since a slow frame between them would make a long press.
    await this.page.mouse.click(at.x, at.y);
    await this.settle();
  }

  /** Goes to a control in small steps over half a second or more, as a hand does, and waits there a moment. */
  async approach(what) {
    const [from, to, moves] = [this.#pointer, await this.point(what), 12];
    for (let move = 1; move <= moves; move++) {
      const t = move / moves;
      await this.hover({ x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t }, undefined, 1);
      await this.page.waitForTimeout(30);
    }
    await this.page.waitForTimeout(150);
  }

  /** Clicks a control of the workbench or an element of the page, at a person's pace. */
  async reach(what) {
    if (what.isVisible && !(await what.isVisible())) await this.drawer();
    await what.scrollIntoViewIfNeeded?.();
    const box = await what.boundingBox?.();
    const target = box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : what;
    await this.approach(target);
    await this.click(target);
  }

  async choose(menu, item) {
    await this.click(menu);
    await this.click(item);
  }

  async holding(key, action) {
    await this.page.keyboard.down(key);
    await action();
    await this.page.keyboard.up(key);
  }

  async drag(from, to, moves = 2) {
    await this.hover(from, undefined, 2);
    await this.page.mouse.down();
    await this.settle(2);
    for (let move = 1; move <= moves; move++) {
      const t = move / moves;
      await this.hover({ x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t }, undefined, 2);
    }
    await this.page.mouse.up();
    await this.settle();
  }

  /** Turns the wheel, and waits for `watched` to end the smooth movement that follows. */
  async wheel(over, distance, watched) {
    const place = () => this.page.evaluate((what) => JSON.stringify(hingebook.locate(what)), watched);
    await this.hover(over, undefined, 2);
    let last = await place();
    await this.page.mouse.wheel(0, distance);
    await this.until(async () => (await place()) !== last);
    await this.until(async () => {
      last = await place();
      await this.settle();
      return (await place()) === last;
    });
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.settle();
  }

  /** Types over a number field. */
  async enter(name, text) {
    await this.click(`${name} value`);
    await this.page.keyboard.press("Control+a");
    await this.type(text);
    await this.press("Enter");
  }

  async clickInCode() {
    const { x, y, width, height } = await this.page.locator("#editor .cm-scroller").boundingBox();
    const gutters = await this.page.locator("#editor .cm-gutters").boundingBox();
    await this.click({ x: x + Math.min(gutters.width + 8, width), y: y + height / 2 });
  }

  /** Opens the playground's drawer, which has the paste box, the file choosers and the list of programs. */
  async drawer() {
    const button = this.page.locator("body:not(:has(dialog[open])) #drawer[aria-expanded=false]");
    if (await button.isVisible()) await button.click();
    return this.page;
  }

  /** Clicks in the code and takes the cursor to the start of a line. */
  async goToLine(line) {
    await this.clickInCode();
    await this.page.keyboard.press("Control+Home");
    await Promise.all(Array.from({ length: line - 1 }, () => this.page.keyboard.down("ArrowDown")));
    await this.page.keyboard.up("ArrowDown");
    await this.settle();
  }

  /** The state after an edit. A rerun that does much work needs a click. */
  async edited() {
    if (await this.shows("Run anyway")) await this.click("Run anyway");
    return this.state();
  }

  /** Clicks a button that copies, and returns the text. */
  async copy(button) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.click(button);
    return this.until(() => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  /** Pastes into whatever has the focus. */
  async paste(text) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** Pastes over all the code. */
  async rewrite(text) {
    await this.clickInCode();
    await this.page.keyboard.press("Control+a");
    await this.paste(text);
    await this.until(({ code }) => code === text);
    return this.edited();
  }

  /** Drags files or folders from the disk onto a control or a point. */
  async drop(files, onto) {
    const [session, at] = [await this.page.context().newCDPSession(this.page), await this.point(onto)];
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, ...at, data: { items: [], files, dragOperationsMask: 1 } });
    }
    await session.detach();
  }

  /** Clicks a file input of the page, and picks files or a folder. */
  async pick(label, files) {
    await this.drawer();
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.page.getByLabel(label).click()]);
    await chooser.setFiles(files);
  }

  /** Clicks a button of the page by its whole name. */
  async push(name, within = this.page) {
    const button = within.getByRole("button", { name, exact: true }).and(this.page.locator(":not(#drawer)"));
    if (!(await button.count())) await this.drawer();
    await button.click();
    await this.settle();
  }

  /** Clicks a button of the page, and returns what it downloads, by name. */
  async download(name, count = 1, encoding = "utf8") {
    await this.drawer();
    const downloads = [];
    const collect = (download) => downloads.push(download);
    this.page.on("download", collect);
    await this.page.getByRole("button", { name }).first().click();
    await this.until(() => downloads.length >= count);
    this.page.off("download", collect);
    const read = async (download) => [download.suggestedFilename(), await readFile(await download.path(), encoding)];
    return Object.fromEntries(await Promise.all(downloads.map(read)));
  }

  /** Goes to a page of the site without loading it again. */
  async turnTo(fragment) {
    await this.page.evaluate(async (fragment) => {
      if (location.hash === fragment) return;
      location.hash = fragment;
      await new Promise((shown) => addEventListener("hashchange", shown, { once: true }));
    }, fragment);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.started();
    return this.state();
  }

  /** Does something that makes the page load itself again, and waits for the new workbench. */
  async restartedBy(action) {
    await Promise.all([this.page.waitForEvent("load"), action()]);
    await this.started();
    return this.state();
  }

  /** Makes storage refuse every use, as a browser's privacy settings can. It holds from the next load. */
  blockStorage() {
    return this.page.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied.", "SecurityError");
      };
      for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
    });
  }

  written() {
    return this.page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes(":unsaved/")));
  }

  /** The database's records by id, once the page has nothing left to write. */
  async stored() {
    await this.written();
    return this.page.evaluate(async () => {
      const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open(`hingebook:${location.pathname}`));
      const records = database.transaction("records").objectStore("records");
      const [ids, texts] = await Promise.all([records.getAllKeys(), records.getAll()].map(result));
      database.close();
      return Object.fromEntries(ids.map((id, index) => [id, texts[index]]));
    });
  }

  /** The row of a list of work that has a name. */
  row(name) {
    return this.page.locator(".things > li").filter({ has: this.page.getByRole("button", { name, exact: true }) });
  }

  /** The names in the first list of work on the page. */
  names() {
    return this.page.locator(".things").first().locator(".name").allTextContents();
  }

  /** Opens the chosen row's list of earlier versions, if it has any, and returns their texts. */
  async earlier() {
    await this.drawer();
    const [toggle, older] = [/^Earlier versions/, "Older versions"].map((name) => this.page.getByRole("button", { name }));
    if (!(await toggle.count())) return [];
    if ((await toggle.getAttribute("aria-expanded")) === "false") await toggle.click();
    await this.page.locator(".versions").waitFor();
    while (await older.count()) await older.click().then(() => this.settle(10));
    return this.page.locator(".versions pre").allTextContents();
  }

  /** Waits for the live region to say something, and returns all that it says. */
  async says(text) {
    return this.page.locator("#spoken", { hasText: text }).textContent();
  }

  /** Whether a line of the code is tinted as an error or a warning. */
  async isMarked(line) {
    const pixels = await this.pixels(`line ${line}`);
    return pixels.area(([red, , blue]) => red > blue + 8) > pixels.area(() => true) / 2;
  }

  /** Stops the page's clock for good, so that no part of an animation can slip by on a slow machine. */
  freeze() {
    return this.page.evaluate(() => {
      window.frozenAt = performance.now();
      performance.now = () => window.frozenAt;
    });
  }

  async advance(seconds) {
    await this.page.evaluate((seconds) => (window.frozenAt += 1000 * seconds), seconds);
    await this.settle(2);
  }

  /** Takes the pointer off the workbench, so that nothing is lit. */
  rest() {
    return this.hover({ x: 300, y: 20 });
  }

  /** The pixels of a control or a box, with the pointer left where it is. */
  async pixels(what = "Stage") {
    const clip = typeof what === "object" ? what : await this.box(what);
    return new Pixels(await this.page.screenshot({ clip }), clip);
  }
}
