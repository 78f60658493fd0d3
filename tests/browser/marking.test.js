// A teacher marks a folder of homework in the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { command } from "./support/command.js";
import { scratch } from "./support/files.js";
import { Pixels, near } from "./support/pixels.js";
import { COARSE, startSite } from "./support/site.js";

const SOLUTION = `let bend = 0.4; // @joint bend -1..1
ctx.fillStyle = "#d02090";
ctx.translate(60, 60);
ctx.fillRect(0, -10, 80, 20); // @part upperArm
ctx.translate(80, 0);
ctx.rotate(bend);
ctx.fillRect(0, -10, 60, 20); // @part forearm
`;

const MARKUP = "<img src=x onerror=alert(1)>&amp;.js";
const FORMULA = "=1+2.js";

const CLASS = {
  "class/good.js": SOLUTION.replace("ctx.translate(80, 0);", "ctx.translate(50, 0); ctx.translate(30, 0);"),
  "class/paged/index.html": '<canvas id="c"></canvas><script src="arm.js"></script>',
  "class/paged/arm.js": `const ctx = document.getElementById("c").getContext("2d");\n${SOLUTION}`,
  "class/wrong.js": SOLUTION.replace("rotate(bend)", "rotate(-bend)"),
  "class/broken.js": "ctx.fillRect(0, 0, 9, 9);\nctx.(",
  "class/endless.js": "ctx.fillRect(0, 0, 9, 9);\n\nfor (;;);",
  [`class/${MARKUP}`]: SOLUTION,
  [`class/${FORMULA}`]: SOLUTION,
  "class/.DS_Store": "",
};
const STUDENTS = [MARKUP, FORMULA, "broken.js", "endless.js", "good.js", "paged", "wrong.js"];

const STANDARDS = {
  "solution.js": SOLUTION,
  "two.rubric": "format: 1\nparts 2: 3\nanimation: 1\n",
  "bad.rubric": "format: 1\nbeauty: 3\n",
};

let site, bench, page;

before(async () => (site = await startSite("webgl2", COARSE)));
beforeEach(async () => ({ page } = bench = await site.open("#/marking")));
afterEach(() => bench.close());
after(() => site.close());

/** Each student's verdict, once one of them says something. */
async function verdicts(awaited) {
  await page.locator(".rows li", { hasText: awaited }).first().waitFor();
  const texts = await page.locator(".rows li").allInnerTexts();
  return Object.fromEntries(texts.map((text) => text.trim().match(/^(.*?)\n(.*)$/s).slice(1)));
}

const chooseStandard = (folder, file) => bench.pick("Choose a solution or a rubric", join(folder, file));

test("against a solution each submission has its own row, in the page and in each download", async (t) => {
  const { folder } = scratch(t, { ...CLASS, ...STANDARDS });
  await chooseStandard(folder, "solution.js");
  await page.locator("#standard-name", { hasText: "solution.js" }).waitFor();
  await bench.pick("Choose the folder", join(folder, "class"));
  const rows = await verdicts("Passed.");
  assert.deepEqual(Object.keys(rows), STUDENTS);
  const passed = [MARKUP, FORMULA, "good.js", "paged"];
  assert.deepEqual(STUDENTS.filter((name) => rows[name].startsWith("Passed")), passed);
  assert.match(rows["wrong.js"], /forearm/);
  assert.match(rows["broken.js"], /line 2/);
  assert.match(rows["endless.js"], /line 3/);

  const picture = page.locator(".rows li", { hasText: "good.js" }).locator("img");
  const pixels = new Pixels(await picture.screenshot(), await picture.boundingBox());
  assert.ok(pixels.area(near([0xd0, 0x20, 0x90], 30)) > 50, "the row shows what the program draws");

  const { results } = JSON.parse((await bench.download("JSON"))["marks.json"]);
  assert.deepEqual(results.map((row) => [row.file, row.passed]), STUDENTS.map((name) => [name, passed.includes(name)]));
  const lines = (await bench.download("CSV"))["marks.csv"].trimEnd().split("\r\n").slice(1);
  assert.deepEqual(
    lines.map((line) => line.split(",", 2).join()),
    STUDENTS.map((name) => `"${name === FORMULA ? "'" : ""}${name}","${passed.includes(name)}"`),
  );

  const sheet = await site.blank();
  await sheet.page.setContent((await bench.download("Contact sheet"))["marks.html"]);
  assert.deepEqual(await sheet.page.locator("h2").allTextContents(), STUDENTS);
  assert.equal(await sheet.page.locator("h1").textContent(), "7 submissions, 4 passed, 2 to review");
  const link = await sheet.page.locator("section", { hasText: "wrong.js" }).getByRole("link").getAttribute("href");
  await sheet.close();

  assert.ok(link.startsWith(`${site.url}#/open/`));

  await bench.push("wrong.js");
  await bench.until(({ code }) => code === CLASS["class/wrong.js"]);
  await bench.push("Show where it fails");
  assert.equal(await bench.joint("bend"), 0.4);
  await bench.push("The class");
  assert.deepEqual(await verdicts("Passed."), rows);
});

test("a dropped folder gets the course's rubric, and is marked again against another", async (t) => {
  const { folder } = scratch(t, { ...CLASS, ...STANDARDS });
  await bench.drop([join(folder, "class")], "Stage");
  assert.deepEqual(Object.keys(await verdicts(/of \d+ marks/)), STUDENTS);

  await chooseStandard(folder, "bad.rubric");
  await page.locator("#marking-problem", { hasText: /2.*beauty/ }).waitFor();
  await bench.drop([join(folder, "two.rubric")], "Stage");
  const rows = await verdicts("of 4 marks");
  for (const name of ["good.js", "wrong.js"]) assert.match(rows[name], /3 of 4 marks.*animation/);

  const lines = (await bench.download("CSV"))["marks.csv"].split("\r\n");
  const ending = (start) => lines.find((line) => line.startsWith(`"${start}"`)).split(",").slice(-10, -6).join();
  assert.deepEqual(["file", "good.js", "endless.js"].map(ending), ['"marks","out of","parts","animation"', "3,4,3,0", ",,,"]);
});

test("a platform's zip is reviewed by key, outlasts a reload, and fills the gradebook as the command line does", async (t) => {
  const arm = (length) => SOLUTION.replaceAll("80", length);
  const { folder } = scratch(t, {
    "class/müllerzoë_11_501_arm.js": arm(80),
    "class/müllerzoë_11_502_shot.png": "junk",
    "class/ngben_LATE_12_503_new.js": arm(70),
    "class/ngben_LATE_12_504_old.js": "ctx.fillRect(0, 0, 9, 9);",
    "class/roeray_14_505_arm.js": "ctx.(",
    "marks.rubric": "parts 2: 3\nby-hand Looks: 1\n",
    "book.csv": 'Student,ID,Robot (8)\nPoints Possible,,20\n"Müller, Zoë",11,\n"Ng, Ben",12,\n"Roe, Ray",14,\n',
  });
  execFileSync("zip", ["-qr", "../class.zip", "."], { cwd: join(folder, "class") });
  await bench.drop([join(folder, "class.zip"), join(folder, "marks.rubric")], "Stage");
  assert.deepEqual(Object.keys(await verdicts("by hand")), ["müllerzoë", "ngben", "roeray"]);

  await bench.press("]");
  await bench.until(({ code }) => code === arm(80));
  assert.ok(await bench.shows("Hierarchy"));
  await page.getByRole("spinbutton", { name: "Looks" }).pressSequentially("0.5");
  await page.getByLabel("Comment").pressSequentially("Good [mostly]");
  await bench.push("Next →");
  assert.match(await page.locator("#review").innerText(), /ngben[^]*2 programs/);
  await page.getByLabel("Run").selectOption("new.js");
  await bench.until(({ code }) => code === arm(70));
  await page.getByRole("spinbutton", { name: "Looks" }).pressSequentially("1");
  await page.locator("#review", { hasText: "4 of 4 marks" }).waitFor();

  await bench.reload();
  await bench.until(({ code }) => code === arm(70));
  await bench.press("[");
  assert.deepEqual([await page.getByLabel("Comment").inputValue(), await page.locator("#standard-name").textContent()], ["Good [mostly]", "marks.rubric"]);
  await bench.push("The class");
  await bench.pick("Choose the exported gradebook", join(folder, "book.csv"));
  const { "gradebook.csv": filled } = await bench.download("Fill in the gradebook");
  assert.deepEqual(filled.split("\r\n").slice(2, 5), ['"Müller, Zoë",11,17.5', '"Ng, Ben",12,20', '"Roe, Ray",14,']);
  assert.match(await page.locator("#left-out").textContent(), /roeray has yet/);

  const [reviews] = scratch(t, await bench.download("My marks")).paths;
  const grade = (...args) => command(["grade", "marks.rubric", "--class", "class.zip", "--reviews", reviews, ...args], folder).stdout;
  assert.equal(grade("--gradebook", "book.csv"), filled);
  assert.equal(grade("--json"), (await bench.download("JSON"))["marks.json"]);
});

test("a long run can be stopped and taken up again", async (t) => {
  const many = Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`class/${index}.js`, SOLUTION]));
  await bench.pick("Choose the folder", join(scratch(t, many).folder, "class"));
  await page.getByRole("button", { name: "Stop" }).dispatchEvent("click");
  assert.match(await page.locator("#marks p").textContent(), /^\d+ of 150 are done/);
  await bench.push("Go on");
  assert.equal(Object.keys(await verdicts("marks")).length, 150);
});
