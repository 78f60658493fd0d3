// Programs that each meet a limit, for the tests and for the benchmark.

export const TILE = 'ctx.fillStyle = "#d02090";\nctx.fillRect(0, 0, 50, 50);\n';

/** @type {(open: string, middle: string, close: string, levels: number) => string} */
export const nested = (open, middle, close, levels) => open.repeat(levels) + middle + close.repeat(levels);

const DEEP = 100_000;
const [ENDLESS, MEMORY, CALLS, NESTING] = [/limit on work of 60 million/, /128 MB/, /depth of calls/, /Nesting|nested more than 100/];
const WORK = /1,000,000 steps/;

/** What follows a first draw, on line 3. @type {Record<string, [string, RegExp]>} */
const AFTER_TILE = {
  "a loop that never ends": ["for (;;);", ENDLESS],
  "drawing that never ends": ["for (;;) ctx.fillRect(0, 0, 1, 1);", WORK],
  "saving that never ends": ["for (;;) ctx.save();", WORK],
  "a path that never ends": ["for (;;) ctx.lineTo(1, 1);", WORK],
  "printing that never ends": ['for (;;) console.log("x".repeat(9999));', ENDLESS],
  "a loop that catches its own end": ["for (;;) try { for (;;) Math.random(); } catch {}", ENDLESS],
  "a loop that fills the heap": ["for (const all = []; ; ) all.push(new Float64Array(1e6));", MEMORY],
  "a text that doubles": ['for (let text = "ab"; ; ) text = (text + text).toUpperCase();', /128 MB/],
  "a giant array": ["new Array(1e9).fill(0.5);", MEMORY],
  "a giant array of holes": ["new Array(4e9).reverse();", MEMORY],
  "a pattern that backtracks": ['/(a+)+$/.test("a".repeat(60) + "b");', ENDLESS],
  "recursion through a built-in": ["function f() { [1].map(f); } f();", CALLS],
  "recursion through a conversion": ["const o = { toString() { ctx.rotate(o); } }; ctx.rotate(o);", CALLS],
  "brackets deep in the source": [`${nested("(", "1", ")", DEEP)};`, NESTING],
  "blocks deep in the source": [nested("{", "", "}", DEEP), NESTING],
  "operators deep in the source": [`${"!".repeat(DEEP)}1;`, NESTING],
  "brackets deep in eval": [`eval("(".repeat(${DEEP}) + "1" + ")".repeat(${DEEP}));`, CALLS],
  "arrays deep in JSON.parse": [`JSON.parse("[".repeat(${DEEP}) + "]".repeat(${DEEP}));`, CALLS],
  "arrays deep in JSON.stringify": [`let a = []; for (let i = 0; i < ${DEEP}; i++) a = [a]; JSON.stringify(a);`, CALLS],
};

const doubling = Array.from({ length: 40 }, (_, level) => `#define M${level + 1} M${level} M${level}\n`).join("");
const inC = (/** @type {string} */ text) => `glColor3f(0, 1, 0);\nglutSolidCube(1);\n${text}`;

/** Each with its file's ending, its text, the line to blame and what the message names. @type {Record<string, [string, string, number, RegExp]>} */
const OTHERS = {
  "drawing long texts": ["js", 'for (;;) ctx.fillText("x".repeat(1e5), 0, 0);', 1, WORK],
  "a text of over 1 MB": ["js", `${TILE}//${"x".repeat(1 << 20)}`, 1, /1 MB/],
  "a macro that doubles": ["c", `#define M0 glPushMatrix();\n${doubling}M40`, 42, /1 MB/],
  "brackets deep in C": ["c", inC(`int x = ${nested("(", "1", ")", DEEP)};`), 3, NESTING],
  "a giant array in C": ["c", inC("float all[2000000000];"), 3, MEMORY],
  "a shape that never ends": ["c", inC("glBegin(GL_POINTS); for (;;) glVertex3f(0, 0, 0);"), 3, WORK],
  "a p5.js sketch that wraps texts for ever": [
    "js",
    'function setup() { createCanvas(99, 99); }\nfunction draw() {\n  for (;;) text("x ".repeat(1e5), 0, 0, 50, 50);\n}',
    3,
    WORK,
  ],
  "a Processing sketch that draws for ever": [
    "pde",
    "void setup() { size(99, 99); }\nvoid draw() {\n  while (true) ellipse(9, 9, 9, 9);\n}",
    3,
    WORK,
  ],
  "a page whose handler never ends": ["html", "<canvas></canvas>\n<script>\nonload = () => { for (;;); };\n</script>", 3, ENDLESS],
  "a matrix that is turned for ever": ["js", "function update() {\n  mclear();\n  for (;;) m().rotateZ(1);\n}", 3, WORK],
};

export const RUNAWAYS = [
  ...Object.entries(AFTER_TILE).map(([name, [text, names]]) => {
    return { name, file: "runaway.js", code: TILE + text, line: 3, names, draws: !name.endsWith("in the source") };
  }),
  ...Object.entries(OTHERS).map(([name, [ending, code, line, names]]) => {
    return { name, file: `runaway.${ending}`, code, line, names, draws: false };
  }),
];
