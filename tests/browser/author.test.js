// A teacher extends an unpacked site with a text editor, and nothing that anyone writes becomes markup.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { command } from "./support/command.js";
import { LESSONS, scratch, workbookText } from "./support/files.js";
import { DEGREE } from "./support/geometry.js";
import { COARSE, DIST, ROOT, startSite } from "./support/site.js";

const EXAMPLE = readFileSync(join(ROOT, "docs/lessons.md"), "utf8").match(/^## An example$([^]*?)^## Markdown$/m)[1];

/** The example's files, each from the block that follows its name. */
const FILES = Object.fromEntries(
  [...EXAMPLE.matchAll(/`([\w-]+\.\w+)`[^`\n]*:\n\n(`{3,})\w+\n([^]*?)^\2$/gm)].map(([, name, , text]) => [name, text]),
);

/** The course's contents, with more lessons at the end. */
const contentsWith = (...links) =>
  workbookText("index.md").replace(/^\d+\. .*\n(?![^]*^\d)/m, (last) => last + links.map((link) => `1. ${link}\n`).join(""));

async function unpack(t, files) {
  const { folder } = scratch(t, {});
  cpSync(DIST, folder, { recursive: true });
  const write = (files) => Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, "workbook", name), text));
  write(files);
  const site = await startSite("webgl2", COARSE, folder);
  t.after(() => site.close());
  return { site, write, folder, check: () => command(["check", "workbook"], folder) };
}

async function follow(bench, name) {
  await bench.page.locator("#lesson").getByRole("link", { name }).click();
  await bench.settle();
  return bench.state();
}

test("the guide's example passes the check, and a wrong claim prints what the guide says", (t) => {
  assert.deepEqual(Object.keys(FILES), ["index.md", "crane.js", "crane.md", "crane-jib.exercise"]);
  const { folder } = scratch(t, Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`book/${name}`, text])));
  const check = () => {
    const { status, stdout, stderr } = command(["check", "book"], folder);
    return [status, (stdout + stderr).trim()];
  };
  assert.deepEqual(check(), [0, ""]);

  writeFileSync(join(folder, "book/crane.md"), FILES["crane.md"].replace("origin 350", "origin 340"));
  assert.deepEqual(check(), [1, EXAMPLE.match(/^```\n(error: [^]*?)\n```$/m)[1]]);

  writeFileSync(join(folder, "book/crane.md"), FILES["crane.md"].replace("(crane.js ", "(crain.js "));
  assert.match(check()[1], /crain\.js[^]*crane\.md:7/);
  writeFileSync(join(folder, "book/crane.md"), FILES["crane.md"]);
  writeFileSync(join(folder, "book/crane-jib.exercise"), FILES["crane-jib.exercise"].replace("repair", "repair\ndraw-calls: 1"));
  assert.match(check()[1], /solution[^]*crane-jib\.exercise/);
});

test("the example becomes a lesson of the site, and a broken file spoils only itself", async (t) => {
  const { site, write, check } = await unpack(t, { ...FILES, "index.md": contentsWith("[A crane](crane.md)") });
  const bench = await site.open("", { painted: false });
  const { page } = bench;
  const { figure, parts } = await follow(bench, "A crane");
  assert.deepEqual([figure, parts.map(({ name }) => name)], ["crane", ["mast", "boom", "jib"]]);
  assert.equal(await page.locator(".kicker").first().textContent(), `Lesson ${LESSONS.length + 1}`);
  assert.ok(await bench.shows("Hierarchy"));
  const { trace, step } = await follow(bench, "the jib starts");
  assert.deepEqual(trace.steps[step].matrix.slice(12, 14), [350, 400]);

  for (const button of ["Start", "Check"]) await bench.push(button);
  assert.match(await page.locator(".verdict").textContent(), /^Not yet/);
  await bench.rewrite(FILES["crane.js"]);
  await bench.push("Check");
  assert.match(await page.locator(".verdict").textContent(), /^Right/);

  write({
    "index.md": contentsWith("[A crane](crane.md)", "[A hoist](hoist.md)"),
    "hoist.md": "---\nformat: 1\npanels: winch\n---\n# A hoist\n",
    "crane-jib.exercise": FILES["crane-jib.exercise"].replace("repair", "mend"),
    "crane.js": FILES["crane.js"].replace("(lift)", "(lift"),
  });
  const broken = await bench.reload();
  assert.deepEqual(broken.trace.diagnostics.map(({ code, line }) => [code, line]), [["syntax", 3]]);
  assert.match(await page.locator(".exercise .problem").textContent(), /crane-jib\.exercise\D+3\b.*kind/);
  await bench.turnTo("#/hoist");
  assert.match(await page.locator("#lesson .problem").textContent(), /hoist\.md\D+3\b.*winch/);
  await bench.turnTo("#/two-arms");
  assert.equal((await bench.state()).parts.length, 5);
  await bench.close();

  const { status, stdout, stderr } = check();
  assert.equal(status, 1);
  const blamed = new Set((stdout + stderr).match(/(?<=--> workbook\/)[\w.-]+:\d+/g));
  for (const place of ["hoist.md:3", "crane-jib.exercise:3", "crane.js:3"]) assert.ok(blamed.has(place), [...blamed].join());
  assert.deepEqual([...blamed].filter((place) => !/^(crane|hoist)/.test(place)), []);
});

test("markup in a lesson, a program's output, a part's name and a file's name stays text", async (t) => {
  // It would get out of an attribute, a text area or an element, and leave an element that nothing else makes.
  const MARKUP = `"'></textarea></pre><meter>&amp;`;
  const NAME = `"'><meter>&amp;`;
  const PROGRAM = `// @joint bend -1..1
console.log(${JSON.stringify(MARKUP)});
ctx.translate(99, 99);
ctx.fillRect(0, 0, 50, 50); // @part ${NAME}
ctx.rotate(bend);
ctx.font = ${JSON.stringify(`20px ${NAME}`)};
ctx.fillText(${JSON.stringify(MARKUP)}, 0, 0);
`;
  const head = (kind) => `---\nformat: 1\nfigure: marked.js\nkind: ${kind}\n---\n# Title ${MARKUP}\n${MARKUP}\n## Hint\n${MARKUP}\n`;
  const { site } = await unpack(t, {
    "index.md": contentsWith("[Marked](marked.md)", "[Scripted](scripted.md)"),
    "scripted.md": "# Scripted\n\n[Run](javascript:alert(1))\n",
    "marked.js": PROGRAM,
    "marked.md": `# Title ${MARKUP}\n\n<meter>block</meter>\n\n[Caption ${MARKUP}](marked.js)\n
$\\text{<meter>}$ \`${MARKUP}\` ![${MARKUP}](thumb-car.png)\n
\`\`\`${NAME}\n${MARKUP}\n\`\`\`\n\n[](moves.exercise)\n\n[](order.exercise)\n`,
    "moves.exercise": head("predict\nask: moves\njoint: bend"),
    "order.exercise": `${head("order")}## Solution lines\n\`\`\`\n${PROGRAM.split("\n").slice(1, 5).join("\n")}\n\`\`\`\n`,
  });
  const bench = await site.open("#/marked", { painted: false });
  const { page } = bench;
  async function assertText(selector, text) {
    await page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });
    assert.equal(await page.locator("meter, [href^=javascript]").count(), 0, selector);
  }

  await assertText("#lesson h1", "<meter>");
  await assertText("#lesson", "<meter>block</meter>");
  await assertText(".card", "<meter>");
  await bench.push("As a form");
  await page.getByRole("radio", { name: NAME }).first().check();
  await assertText("#spoken", NAME);
  await assertText("#form pre", MARKUP);
  assert.equal((await page.locator("#form-code .cm-line").allTextContents()).join("\n"), PROGRAM);
  for (const section of await page.locator(".exercise").all()) {
    for (const button of ["Start", "Hint", "Check", "Show the solution"]) await bench.push(button, section);
  }
  await assertText(".ticks", NAME);
  await assertText(".lines", MARKUP);

  const file = `${NAME}.js`;
  const student = JSON.stringify({ format: 1, name: MARKUP });
  const { folder, paths } = scratch(t, {
    [`programs/${file}`]: PROGRAM,
    [`work/${NAME}.hingebook`]: JSON.stringify({ format: 1, records: { student, [`figure/${NAME}`]: "", [`aside/0/${NAME}`]: MARKUP } }),
  });
  await bench.turnTo("#/playground");
  await bench.pick("Open files", paths[0]);
  await assertText("#form p", file);
  await bench.push("Share");
  const parse = (text, type) =>
    page.evaluate(([text, type]) => {
      const parsed = new DOMParser().parseFromString(text, type);
      const words = [...parsed.querySelectorAll("text, iframe")].map((it) => it.title ?? it.textContent);
      return { strays: parsed.querySelectorAll("meter, parsererror").length, words };
    }, [text, type]);
  const svg = async (button) => parse(Object.values(await bench.download(button))[0], "image/svg+xml");
  assert.deepEqual(await parse(await page.locator("#frame").inputValue(), "text/html"), { strays: 0, words: [`Hingebook: ${NAME}`] });
  assert.equal((await svg("Picture as SVG")).strays, 0);
  const tree = await svg("Hierarchy as SVG");
  assert.deepEqual([tree.strays, tree.words.includes(NAME)], [0, true]);
  await assertText("#shared", NAME);
  await bench.press("Escape");
  await page.locator("#form-code .cm-content").fill(`throw new Error(${JSON.stringify(MARKUP)});`);
  await assertText("#form li", MARKUP);

  await bench.turnTo("#/marking");
  await bench.pick("Choose the folder", join(folder, "work"));
  await assertText("#marks td", MARKUP);
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const [, row] = (await bench.download("CSV"))["progress.csv"].split("\r\n");
  assert.ok(row.includes(`${quoted(`${NAME}.hingebook`).slice(1)},${quoted(MARKUP)},0,`), row);

  await bench.turnTo("#/work");
  await bench.pick("Import a file", paths[1]);
  await assertText("#imported", NAME);
  assert.equal(await page.getByLabel("Your name").inputValue(), MARKUP);
  await bench.turnTo("#/scripted");
  await assertText("#lesson .problem", "javascript:");
  await bench.turnTo(`#/${encodeURIComponent(MARKUP)}`);
  await assertText("#lesson .problem", "<meter>");
  await bench.close();
});

test("each slip is named on its page, on a host that answers a missing file with its index page", async (t) => {
  const lesson = `# A crane\n\n[First](crain.js)\n\n[Second](../crane.js) [Notes](notes.pdf) [Down](#the-end)\n\n[](../crane-jib.exercise)\n\n${"Words.\n\n".repeat(40)}## The end\n`;
  const { folder } = scratch(t, {});
  cpSync(DIST, folder, { recursive: true });
  const files = {
    ...FILES,
    "index.md": "# Book\n\n[Away](../away.md)\n\n1. [A crane](crane.md\n2. [Week two](week2/crane.md)\n",
    "week2/crane.md": Buffer.from(`\ufeff${lesson}`, "utf16le"),
    "week2/notes.pdf": "%PDF-1.4",
  };
  cpSync(scratch(t, files).folder, join(folder, "workbook"), { recursive: true });
  const places = ["index.md:3", "index.md:5", "week2/crane.md:3"];
  assert.deepEqual(command(["check", "workbook"], folder).stdout.match(/(?<=--> workbook\/).*/g), places);

  writeFileSync(join(folder, "workbook/week2/crain.js"), readFileSync(join(folder, "index.html")));
  const site = await startSite("webgl2", COARSE, folder);
  t.after(() => site.close());
  const bench = await site.open("", { painted: false });
  const { page } = bench;
  const named = async () => (await page.locator("#lesson .problem").allTextContents()).map((it) => it.replace(/, line (\d+):.*/, ":$1"));
  assert.deepEqual(await named(), places.slice(0, 2));
  assert.equal((await follow(bench, "Week two")).figure, "crane");
  assert.deepEqual([await named(), await page.locator(".kicker").first().textContent()], [places.slice(2), "Lesson 2"]);
  assert.match(await page.locator("#lesson .problem").textContent(), /crain\.js.*web page/);

  const address = await page.getByRole("link", { name: "Notes" }).evaluate((link) => link.href);
  assert.equal(await (await page.request.get(address)).text(), "%PDF-1.4");
  await bench.call("setJoint", "lift", -1);
  await follow(bench, "Down");
  assert.ok((await page.locator("#h-the-end").boundingBox()).y < page.viewportSize().height);
  assert.equal(await bench.joint("lift"), -1, "the figure is left alone");

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const printed = page.locator(".exercise .printed");
  assert.equal(await printed.isVisible(), false);
  await page.emulateMedia({ media: "print" });
  assert.match(await printed.locator("pre").innerText(), /5 +ctx\.rotate\(tilt\);\n +6 +ctx\.translate\(150, 0\);/);
  assert.ok(await printed.locator("img").evaluate((image) => image.decode().then(() => image.clientWidth > 100)));
  await bench.close();
});

test("three students solve an exercise with numbers of their own, and `progress` rejects a swapped answer", async (t) => {
  const { site, check, folder } = await unpack(t, {
    "index.md": "# Book\n\n1. [Homework](homework.md)\n",
    "homework.md": "# Homework\n\n[](own.exercise)\n",
    "own.exercise": readFileSync(join(ROOT, "tests/fixtures/exercise-for-marks.exercise")),
    "arm.js": "const length = 40;\nctx.translate(100, 50);\nctx.rotate(elbow);\nctx.translate(length, 0);\nctx.fillRect(0, 0, 9, 9); // @part hand\n",
  });
  assert.equal(check().status, 0);
  const [exports, questions] = [{}, new Set()];
  for (const id of ["ab101", "cd202", "ef303"]) {
    const bench = await site.open("#/homework", { painted: false });
    const section = bench.page.locator(".exercise");
    await section.getByRole("link", { name: "My work" }).click();
    await bench.page.getByLabel("Your student id").fill(id);
    await bench.turnTo("#/homework");
    await bench.push("Start");
    const [question, length, degrees] = (await section.textContent()).replace("−", "-").match(/arm is (\d+) long, and turned by (-?\d+)°/);
    questions.add(question);
    assert.ok((await bench.state()).code.startsWith(`const length = ${length};`));
    assert.deepEqual(await section.getByRole("button").allTextContents(), ["Save the answer", "Reset"]);
    await bench.push("As a form");
    assert.deepEqual([...new Set(await bench.page.locator("#form td").allTextContents())], ["?"]);
    await section.getByLabel("x", { exact: true }).fill((100 + length * Math.cos(degrees * DEGREE)).toFixed(2));
    await section.getByLabel("y", { exact: true }).fill((50 + length * Math.sin(degrees * DEGREE)).toFixed(2));
    await bench.push("Save the answer");
    assert.match(await section.locator(".verdict").textContent(), /^Saved/);
    await bench.reload();
    assert.match(await section.textContent(), new RegExp(`Answered.*arm is ${length} `, "s"));
    await bench.turnTo("#/work");
    exports[id] = JSON.parse(Object.values(await bench.download("Export to a file"))[0]);
    await bench.close();
  }
  assert.equal(questions.size, 3);

  const marks = () => {
    const { paths } = scratch(t, Object.fromEntries(Object.entries(exports).map(([id, work]) => [`${id}.hingebook`, JSON.stringify(work)])));
    const { results } = JSON.parse(command(["progress", ...paths, "--workbook", folder, "--json"]).stdout);
    return Object.fromEntries(results.map(({ id, exercises }) => [id, exercises.own]));
  };
  assert.deepEqual(marks(), { ab101: true, cd202: true, ef303: true });
  const [first, second, slot] = [exports.ab101.records, exports.cd202.records, "answer/own.exercise"];
  [first[slot], second[slot]] = [second[slot], first[slot]];
  assert.deepEqual(marks(), { ab101: false, cd202: false, ef303: true });
});
