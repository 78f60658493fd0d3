// A student's work is kept, taken elsewhere and handed in, whatever the browser's storage does.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";

import { command } from "./support/command.js";
import { EXERCISES } from "./support/exercises.js";
import { scratch, workbookText } from "./support/files.js";
import { COARSE, DIST, ROOT, startSite } from "./support/site.js";

const TILE = 'ctx.fillStyle = "#d02090";\nctx.fillRect(0, 0, 50, 50);\n';
const DISC = 'ctx.fillStyle = "#20b040";\nctx.arc(0, 0, 30, 0, 7);\nctx.fill();\n';
const EDITED = `// mine\n${workbookText("two-arms.js")}`;

let site;
const opened = [];

before(async () => (site = await startSite("webgl2", COARSE)));
afterEach(() => Promise.all(opened.splice(0).map((bench) => bench.close())));
after(() => site.close());

async function open(fragment, options) {
  opened.push(await site.open(fragment, { painted: false, ...options }));
  return opened.at(-1);
}

const exercise = ({ page }, id) => page.locator(`.exercise[data-file="${id}.exercise"]`);
const values = (inputs) => inputs.evaluateAll((all) => all.map((it) => (it.type === "checkbox" ? it.checked : it.value)));
const alarm = ({ page }) => page.locator("#alert:visible").getByRole("alert").allTextContents().then(String);

async function begin(bench, id, button = "Start") {
  await bench.push(button, exercise(bench, id));
  return exercise(bench, id);
}

async function typeNumbers(bench, id, ...numbers) {
  await begin(bench, id);
  for (const number of numbers) await bench.page.keyboard.type(number).then(() => bench.page.keyboard.press("Tab"));
}

async function paste(bench, text) {
  await (await bench.drawer()).getByLabel("Paste your program").fill(text);
  await bench.until(({ code }) => code === text);
}

async function exported(bench, button = "Export to a file") {
  const [[name, text]] = Object.entries(await bench.download(button));
  return { name, text, ...JSON.parse(text) };
}

test("a figure's edit, each kind of answer, hints and progress outlast a reload", async () => {
  const bench = await open("#/chain-of-joints");
  await begin(bench, "arm-reach");
  await bench.enter("elbow", "40");
  const elbow = await bench.joint("elbow");

  await typeNumbers(bench, "arm-wrist-position", "270", "240");
  for (const button of ["Hint", "Check"]) await bench.push(button, exercise(bench, "arm-wrist-position"));

  await begin(bench, "arm-pivot");
  await bench.goToLine(1);
  await bench.type("//\n");
  const { code: repair } = await bench.edited();

  const lines = await begin(bench, "arm-order");
  await lines.getByLabel("Move down").first().click();
  await lines.getByRole("checkbox").last().uncheck();
  const arrangement = async () => {
    return [await lines.locator("li code").allTextContents(), await values(lines.locator("input")), (await bench.state()).code];
  };
  const arranged = await arrangement();

  await bench.turnTo("#/stick-figure");
  const ticks = await begin(bench, "runner-moves");
  await ticks.getByRole("checkbox").nth(2).check();
  const ticked = await values(ticks.locator("input"));
  await bench.turnTo("#/two-arms");
  await bench.rewrite(EDITED);

  await bench.reload();
  await bench.click("Your version");
  assert.equal((await bench.state()).code, EDITED);
  await bench.turnTo("#/stick-figure");
  assert.deepEqual(await values((await begin(bench, "runner-moves", "Continue")).locator("input")), ticked);
  await bench.turnTo("#/chain-of-joints");
  assert.deepEqual(await bench.page.locator(".badge").allTextContents(), ["", "Solved", "", ""]);
  await begin(bench, "arm-reach", "Continue");
  assert.equal(await bench.joint("elbow"), elbow);
  const numbers = await begin(bench, "arm-wrist-position", "Continue");
  assert.deepEqual([await values(numbers.locator("input")), await numbers.locator(".hint").count()], [["270", "240"], 1]);
  await begin(bench, "arm-pivot", "Continue");
  assert.equal((await bench.state()).code, repair);
  await begin(bench, "arm-order", "Continue");
  assert.deepEqual(await arrangement(), arranged);

  await bench.turnTo("#/");
  assert.match(await bench.page.locator("li", { hasText: "A chain of joints" }).textContent(), /1 of 4 solved/);
  assert.equal(await alarm(bench), "");
});

test("two workbooks on one host keep their work apart", async (t) => {
  const { folder } = scratch(t, {});
  for (const name of ["spring", "autumn"]) symlinkSync(DIST, join(folder, name));
  const host = await startSite("webgl2", COARSE, folder);
  t.after(() => host.close());
  const bench = await host.open("spring/#/playground", { painted: false });
  await paste(bench, TILE);
  await bench.visit(`${host.url}autumn/#/playground`);
  assert.equal((await bench.state()).code, "");
  await paste(bench, DISC);
  await bench.visit(`${host.url}spring/index.html#/playground`);
  assert.equal((await bench.state()).code, TILE);
  await bench.close();
});

test("work is exported, imported over other work without losing it, and regraded for a teacher", async (t) => {
  const home = await open("#/two-arms");
  await home.rewrite(EDITED);
  await typeNumbers(home, "arms-mirror-position", "280", "380");
  await home.push("Check", exercise(home, "arms-mirror-position"));
  await exercise(home, "arms-mirror-position").locator("input").first().fill("1");
  await home.until(async () => (await exercise(home, "arms-mirror-position").locator(".verdict").textContent()) === "");
  await typeNumbers(home, "arms-mirror-matrix", "1", "2");
  await home.turnTo("#/playground");
  await paste(home, TILE);
  await home.turnTo("#/work");
  await home.page.getByLabel("Your name").fill("Åsa Berg");
  const honest = await exported(home);
  assert.deepEqual([honest.name, honest.format], ["Åsa-Berg.hingebook", 2]);

  const record = (fields) => JSON.stringify({ format: 1, ...fields });
  const claims = Object.fromEntries(EXERCISES.map(({ file }) => [`progress/${file}`, record({ solved: true })]));
  const forged = {
    ...claims,
    student: record({ name: "=Boaster" }),
    "answer/arms-mirror-position.exercise": record({ numbers: ["1", "1"] }),
    "answer/arms-way-back.exercise": record({ code: "for (;;);" }),
    "answer/arm-pivot.exercise": record({ code: workbookText("one-arm.js") }),
  };
  const { folder, paths } = scratch(t, {
    "class/asa.hingebook": honest.text,
    "class/boaster.hingebook": record({ records: forged }),
    "class/cut.hingebook": honest.text.slice(0, 200),
  });

  const lab = await open("#/playground");
  await paste(lab, DISC);
  await lab.turnTo("#/work");
  await lab.pick("Import a file", paths[2]);
  await lab.until(async () => /cut.hingebook cannot be opened/.test(await alarm(lab)));
  await lab.pick("Import a file", paths[0]);
  await lab.page.locator("#imported", { hasText: /Added .*“two-arms.js”.*“pasted”/ }).waitFor();
  assert.equal(await lab.page.getByLabel("Your name").inputValue(), "Åsa Berg");
  assert.match(await lab.page.getByRole("row", { name: "Two arms" }).textContent(), /1 of 4/);
  assert.deepEqual(await lab.names(), ["pasted", "pasted"]);
  const { records } = await exported(lab);
  for (const [id, text] of Object.entries(honest.records)) assert.equal(records[id], text, id);
  await lab.push("two-arms.js");
  await lab.until(({ code }) => code === EDITED);

  const boast = (id) => `The file says that ${id} was solved, but no answer in it passes.`;
  await lab.turnTo("#/marking");
  await lab.pick("Choose the folder", join(folder, "class"));
  await lab.page.locator("#marks table").waitFor();
  assert.deepEqual(await lab.page.locator("#marks td:last-child").allTextContents(), [
    `1 of ${EXERCISES.length} passed, 2 tried`,
    `1 of ${EXERCISES.length} passed, 3 tried. ${["arms-mirror-position", "arms-way-back"].map(boast).join(" ")}`,
    "The file cannot be opened: it is damaged.",
  ]);
  const { "progress.csv": csv } = await lab.download("CSV");
  assert.match(csv, /boaster.hingebook","'=Boaster",1,/);

  assert.equal(command(["progress", "class", "--csv"], folder).stdout, csv);
  const { status, stdout } = command(["progress", "class", "--json"], folder);
  assert.equal(status, 1);
  assert.deepEqual(JSON.parse(stdout).results.map(({ exercises }) => exercises), [
    { "arms-mirror-position": true, "arms-mirror-matrix": false },
    { "arms-mirror-position": false, "arms-way-back": false, "arm-pivot": true },
    {},
  ]);
});

test("two tabs keep each other's answers, and both versions of one program", async () => {
  const profile = await site.profile();
  const [left, right] = [await open("#/two-arms", { profile }), await open("#/two-arms", { profile })];
  await typeNumbers(right, "arms-mirror-matrix", "7");
  await left.page.bringToFront();
  await typeNumbers(left, "arms-mirror-position", "5");
  await left.rewrite(EDITED);
  await right.page.bringToFront();
  await right.page.locator("#lesson .card").nth(1).click();
  await right.page.locator("#lesson .card").first().click();
  assert.deepEqual([await alarm(left), await alarm(right)], ["", ""]);

  await right.goToLine(1);
  await right.type(";;");
  const { code: other } = await right.edited();
  assert.match(await alarm(right), /Another tab/);
  await right.turnTo("#/work");
  const { records } = await exported(right);
  const first = (id) => JSON.parse(records[`answer/${id}.exercise`]).numbers[0];
  assert.deepEqual([first("arms-mirror-position"), first("arms-mirror-matrix")], ["5", "7"]);

  await right.push("two-arms.js");
  assert.deepEqual(await right.earlier(), [EDITED]);
  await right.push("Bring back");
  await right.until(({ code }) => code === EDITED);
  assert.deepEqual(await right.earlier(), [other]);
  await left.page.bringToFront();
  await left.page.locator("#lesson .card").first().click();
  await left.click("Your version");
  assert.equal((await left.state()).code, EDITED);
});

test("an older file does not replace newer work, a newer one does, and each says so", async (t) => {
  const [home, lab] = [await open("#/playground"), await open("#/work")];
  await paste(home, TILE);
  await home.turnTo("#/work");
  const older = await exported(home);
  await home.rewrite(DISC);
  const newer = await exported(home);
  const { paths } = scratch(t, { "older.hingebook": older.text, "newer.hingebook": newer.text });
  async function bringIn(bench, path, words, code, earlier) {
    await bench.pick("Import a file", path);
    await bench.page.locator("#imported", { hasText: words }).waitFor();
    await bench.push("pasted");
    await bench.until((state) => state.code === code);
    assert.deepEqual(await bench.earlier(), earlier);
  }
  await bringIn(home, paths[0], "Not replaced, since yours is newer: “pasted”", DISC, [TILE]);
  await bringIn(lab, paths[0], "Added “pasted”", TILE, []);
  await bringIn(lab, paths[1], "Replaced “pasted”", DISC, [TILE]);
  await bringIn(lab, paths[1], "Nothing was added", DISC, [TILE]);
});

/** Puts records into local storage as format 1 had them, and loads the page again. */
async function storeAsFormat1(bench, records) {
  await bench.page.evaluate((records) => {
    for (const [id, record] of Object.entries(records)) localStorage.setItem(`hingebook:${location.pathname}:${id}`, record);
  }, records);
  return bench.reload();
}

test("what format 1 stored arrives whole, and leaves local storage", async () => {
  const fixture = (name) => readFileSync(join(ROOT, "tests/fixtures", name), "utf8");
  const record = (fields) => JSON.stringify({ format: 1, ...fields });
  const [program, model] = [fixture("program-format-1.json"), `// mine\n${workbookText("starter-p5.js")}`];
  const bench = await open("#/playground");
  const { code } = await storeAsFormat1(bench, {
    ...JSON.parse(fixture("work-format-1.hingebook")).records,
    program,
    "previous-program": record({ name: "pasted", text: TILE }),
    "figure/starter-p5.js": record({ name: "starter-p5.js", text: model }),
    "aside/0/figure/two-arms.js": record({ name: "two-arms.js", text: DISC }),
    "answer/arms-mirror-position.exercise": record({ numbers: ["280", "380"] }),
    "progress/arms-mirror-position.exercise": record({ solved: true }),
  });
  assert.equal(code, JSON.parse(program).text);
  assert.equal((await bench.download(/^Download$/, 2, "base64"))["dot.png"], JSON.parse(program).images["dot.png"]);
  assert.deepEqual(await bench.page.evaluate(() => Object.values(localStorage).filter((it) => it.includes("format"))), []);

  await bench.reload();
  assert.deepEqual((await bench.names()).sort(), ["arm.js", "pasted", "starter-p5.js"]);
  await bench.turnTo("#/own-model");
  await bench.until(({ code }) => code === model);
  await bench.turnTo("#/two-arms");
  const numbers = await begin(bench, "arms-mirror-position", "Continue");
  assert.deepEqual([await values(numbers.locator("input")), await numbers.locator(".badge").textContent()], [["280", "380"], "Solved"]);
  await bench.turnTo("#/work");
  await bench.push("two-arms.js");
  await bench.until(({ code }) => code === "// edited\n");
  assert.deepEqual([await bench.earlier(), await bench.page.getByLabel("Your name").inputValue()], [[DISC], "Student A"]);
  assert.equal(await alarm(bench), "");
});

describe("storage that is", () => {
  const programIn = ({ records }) => JSON.parse(Object.entries(records).find(([id]) => id.startsWith("program/"))[1]).text;

  test("full says so, offers a download, and takes the work once there is room", async () => {
    const bench = await open("#/playground");
    await paste(bench, TILE);
    await bench.stored();
    // A browser that is out of room aborts the transaction.
    await bench.page.evaluate(() => {
      window.realCommit = IDBTransaction.prototype.commit;
      IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
    });
    await bench.rewrite(TILE + DISC);
    await bench.until(async () => /full or blocked/.test(await alarm(bench)));
    assert.equal(programIn(await exported(bench, "Download my work")), TILE + DISC);

    await bench.page.evaluate(() => void (IDBTransaction.prototype.commit = window.realCommit));
    await bench.rewrite(DISC + TILE);
    await bench.until(async () => (await alarm(bench)) === "");
    await bench.page.evaluate(() => localStorage.clear());
    assert.deepEqual([(await bench.reload()).code, await bench.earlier()], [DISC + TILE, [TILE + DISC, TILE]]);
  });

  test("slow loses nothing to a reload that comes before it has written", async () => {
    const bench = await open("#/playground");
    await bench.page.evaluate(() => void (IDBObjectStore.prototype.put = IDBTransaction.prototype.commit = () => {}));
    await bench.page.evaluate(() => Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {} }) && null);
    await paste(bench, TILE);
    assert.equal((await bench.reload()).code, TILE);
    assert.ok(Object.values(await bench.stored()).some((record) => JSON.parse(record).text === TILE));
  });

  test("blocked says so, and the work lasts for the visit, downloads and imports", async (t) => {
    const bench = await site.blank({ painted: false });
    opened.push(bench);
    await bench.blockStorage();
    await bench.visit(`${site.url}#/playground`);
    await paste(bench, TILE);
    assert.match(await alarm(bench), /full or blocked/);
    assert.deepEqual(await bench.download(/^Download$/), { "program.js": TILE });
    await bench.turnTo("#/two-arms");
    await typeNumbers(bench, "arms-mirror-position", "5");
    await bench.turnTo("#/playground");
    assert.equal((await bench.state()).code, TILE);
    const work = await exported(bench, "Download my work");
    assert.deepEqual([programIn(work), JSON.parse(work.records["answer/arms-mirror-position.exercise"]).numbers[0]], [TILE, "5"]);

    assert.equal((await bench.reload()).code, "");
    await bench.turnTo("#/work");
    await bench.pick("Import a file", scratch(t, { [work.name]: work.text }).paths);
    await bench.row("pasted").waitFor();
    await bench.turnTo("#/playground");
    assert.equal((await bench.state()).code, TILE);
  });

  test("damaged, or from a later version, says so and is kept, not overwritten", async () => {
    const spoilt = {
      program: '{"format":1,"name":"pasted","te',
      "figure/two-arms.js": '{"format":1,"name":"two-arms.js","te',
      "answer/arms-mirror-position.exercise": '{"format":9,"numbers":["5"]}',
      "progress/arms-mirror-position.exercise": '{"format":1,"hi',
    };
    const bench = await open("#/playground");
    assert.equal((await storeAsFormat1(bench, spoilt)).code, "");
    assert.match(await alarm(bench), /cannot be opened.*is kept/);
    await bench.push("Close", bench.page.locator("#alert"));
    await paste(bench, DISC);
    await bench.turnTo("#/two-arms");
    assert.deepEqual([(await bench.state()).code, await alarm(bench)], [workbookText("two-arms.js"), ""]);
    await typeNumbers(bench, "arms-mirror-position", "6");
    await bench.rewrite(`;${EDITED}`);
    const { records, earlier } = await exported(bench, "Download my work");
    for (const text of Object.values(spoilt)) assert.ok(Object.values({ ...records, ...earlier }).includes(text), text);
  });
});
