// Every method of the matrix and vector classes gives, for seeded random numbers, what the real class gives.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launch } from "./support/chromium.js";
import { assertSamePrinted } from "./support/printed.js";
import { inProcessing } from "./support/processing.js";
import { Programs } from "./support/real.js";
import { ROOT } from "./support/site.js";

const ROUNDS = 2;
let seed = Number(process.env.HINGEBOOK_SEED ?? 20);

/** Puts a random number for each `#`. None is near zero, so that matrices can be inverted. */
function filled(code) {
  return code.replace(/#(\d*)/g, (_, count) =>
    Array.from({ length: Number(count || 1) }, () => {
      seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
      return ((seed & 0x8000 ? -1 : 1) * (0.3 + (3 * seed) / 2 ** 32)).toFixed(3);
    }).join(", "),
  );
}

/** Calls are set apart by semicolons. */
const list = (calls) => calls.split(";").map((call) => call.trim());
const rounds = (make) => Array.from({ length: ROUNDS }, () => filled(make())).join("\n");

function assertCovered(methods, calls, leftOut = []) {
  assert.ok(methods.length > 5);
  assert.deepEqual(methods.filter((name) => !leftOut.includes(name) && !calls.includes(`.${name}`)), []);
}

const programs = new Programs("processing");
let browser;
before(async () => (browser = await launch("none")));
after(async () => {
  await browser.close();
  programs.remove();
});

/** A page that can reach nothing. */
async function blankPage() {
  const page = await browser.newPage();
  await page.route("**", (route) => route.abort());
  return page;
}

/** Prints each call's result, and what it has done to `a`, `b` and `t`. */
function probes(calls, start) {
  return rounds(() => list(calls).map((call) => `probe(${JSON.stringify(call.replaceAll("#", "n"))}, ${start}, (a, b, t) => ${call});`).join("\n"));
}

const PROBE = `function probe(name, a, b, t, call) {
  let result;
  try { result = call(a, b, t); } catch { result = "throws"; }
  console.log([name, result === a, result === t, show(result), show(a), show(b), show(t)].join(" "));
}`;

function ours(name, code) {
  writeFileSync(programs.path(name), code);
  return programs.printed(name);
}

const READING = `a.translate(#2); a.translate(#3); a.translate(); a.scale(#); a.scale(#2); a.scale(#3); a.scale(#2, 1, #2); a.scale(#6);
  a.scaleNonUniform(#2); a.scale3d(#); a.scale3d(#4); a.rotate(#); a.rotate(90); a.rotate(0, 0, #); a.rotate(#2); a.rotate(#3);
  a.rotateFromVector(#2); a.rotateFromVector(0, 0); a.rotateAxisAngle(#4); a.rotateAxisAngle(0, 0, #2); a.rotateAxisAngle(0, 0, 0, #);
  a.skewX(#); a.skewY(#); a.multiply(b); a.multiply(); a.multiply({ e: #, m22: # }); a.multiply({ m43: # }); a.multiply({ a: 1, m11: 2 });
  a.flipX(); a.flipY(); a.inverse(); a.scale(0).inverse(); a.transformPoint(t); a.transformPoint({ y: # }); a.toFloat32Array();
  a.toFloat64Array(); a.toJSON(); a.toString(); a.is2D; a.isIdentity; t.matrixTransform(a); t.matrixTransform({ e: # }); t.toJSON()`;
const WRITING = `a.multiplySelf(b); a.preMultiplySelf(b); a.translateSelf(#3); a.scaleSelf(#2, 1, #2); a.scale3dSelf(#4); a.rotateSelf(#);
  a.rotateSelf(#3); a.rotateFromVectorSelf(#2); a.rotateAxisAngleSelf(#4); a.skewXSelf(#); a.skewYSelf(#); a.invertSelf();
  a.setMatrixValue("scale(#)"); a.m41 = #; a.f = #; a.m33 = 1; a.m13 = #; t.w = #`;
const MAKING = `new DOMMatrix(); new DOMMatrix([#3]); new DOMMatrix(a); new DOMMatrixReadOnly([#6]).translate(#2); DOMMatrix.fromMatrix(a);
  DOMMatrix.fromMatrix({ b: #, is2D: false }); DOMMatrix.fromFloat32Array(new Float32Array([#6])); DOMMatrix.fromFloat64Array(new Float64Array([#16]));
  new DOMPoint(); new DOMPointReadOnly(#3); DOMPoint.fromPoint({ x: #, w: # }); new DOMMatrix(""); new DOMMatrix("none");
  new DOMMatrix("translate(#px, #in) rotate(#rad) scale(#2)"); new DOMMatrix("matrix(#6) skew(#deg, #deg) skewY(#grad) translateY(#pt)");
  new DOMMatrix("rotateX(#turn) translate3d(#px, #px, #px) scaleZ(#)"); new DOMMatrix("rotateZ(#deg)"); new DOMMatrix("rotate3d(#3, #deg) perspective(300px)");
  new DOMMatrix("matrix3d(#16) scale3d(#3) scaleX(#)"); new DOMMatrix("translate(#em)"); new DOMMatrix("rotate(#)"); new DOMMatrix("wobble(1)");
  (ctx.setTransform(a), ctx.getTransform()); (ctx.resetTransform(), ctx.translate(#2), ctx.getTransform().m41)`;

test("DOMMatrix and DOMPoint", async () => {
  const calls = [READING, WRITING, MAKING].join(";");
  const code = `const ctx = document.createElement("canvas").getContext("2d");
${PROBE}
const show = (it) => (typeof it !== "object" ? it : Object.values(it.toJSON?.() ?? it).map((part) => (part === 0 ? 0 : part)).join(" "));
${["new DOMMatrix([#6]), new DOMMatrix([#6])", "new DOMMatrix([#16]), new DOMMatrix([#16])"].map((two) => probes(calls, `${two}, new DOMPoint(#4)`)).join("\n")}`;
  const page = await blankPage();
  const { printed, methods } = await page.evaluate((code) => {
    const lines = [];
    new Function("console", code)({ log: (line) => lines.push(line) });
    const owners = [DOMMatrix, DOMMatrixReadOnly, DOMPoint, DOMPointReadOnly].flatMap((kind) => [kind, kind.prototype]);
    const methods = owners.flatMap((owner) => Object.entries(Object.getOwnPropertyDescriptors(owner)).filter(([, it]) => typeof it.value === "function"));
    return { printed: lines.join("\n"), methods: methods.map(([name]) => name) };
  }, code);
  assertCovered(methods, calls, ["constructor"]);
  // The console keeps only so much, so the lines are compared a batch at a time.
  const [head, lines] = [code.slice(0, code.indexOf("\nprobe(")), code.split("\n").filter((line) => line.startsWith("probe("))];
  const batches = Array.from({ length: Math.ceil(lines.length / 40) }, (_, at) => ours("dom.js", [head, ...lines.slice(40 * at, 40 * at + 40)].join("\n")));
  assertSamePrinted(batches.join(""), printed, 2e-6);
});

const P5_VECTOR = `a.set(#3); a.set(b); a.set([#3]); a.copy(); a.add(b); a.add(#3); a.add([#3]); a.sub(b); a.sub(#3); a.mult(#); a.mult(b); a.mult(#3);
  a.mult(NaN); a.div(#); a.div(b); a.div(0); a.div(#2, 0); a.rem(#); a.rem(b); a.mag(); a.magSq(); a.dot(b); a.dot(#3); a.cross(b); a.dist(b);
  a.normalize(); a.limit(2); a.limit(20); a.setMag(#); a.heading(); a.rotate(#); a.copy().rotate(#); a.cross(b).heading(); a.angleBetween(b);
  a.angleBetween(b.mult(0)); a.lerp(b, #); a.lerp(#4); a.slerp(b, 0.3); a.slerp(b.set(a).mult(-2), 0.3); a.reflect(b); a.array(); a.equals(b); a.equals(a.copy());
  a.clampToZero(); a.getValue(1); a.setValue(2, #); a.toString(); t.rotate(#); t.heading(); t.angleBetween(a); t.set(#2, 0).setHeading(#);
  V.fromAngle(#); V.fromAngle(#2).heading(); V.fromAngles(#3); V.random2D().mag(); V.random3D().mag(); V.copy(a); V.add(a, b); V.add(a, b, t); V.sub(a, b, t);
  V.mult(a, #); V.mult(a, #, t); V.div(a, #, t); V.rem(a, b); V.rotate(a, #); V.rotate(a, #, t); V.dot(a, b); V.cross(a, b); V.dist(a, b); V.lerp(a, b, #);
  V.lerp(a, b, #, t); V.slerp(a, b, 0.6, t); V.mag(a); V.magSq(a); V.normalize(a); V.normalize(a, t); V.limit(a, 2, t); V.setMag(a, #, t); V.heading(a);
  V.angleBetween(a, b); V.reflect(a, b); V.reflect(a, b, t); V.array(a); V.equals(a, b)`;

for (const mode of ["RADIANS", "DEGREES"]) {
  test(`p5.Vector in ${mode}`, async () => {
    const code = `${PROBE}
const show = (it) => (it?.array ? it.array().map((part) => part + 0).join(" ") : String(it));
function setup() {
createCanvas(10, 10);
angleMode(${mode});
const V = p5.Vector;
${probes(P5_VECTOR, "createVector(#3), createVector(#3), new V(#3)")}
}`;
    const page = await blankPage();
    await page.addScriptTag({ content: `const lines = []; console.log = (line) => lines.push(line);\n${code}` });
    await page.addScriptTag({ path: join(ROOT, "node_modules/p5/lib/p5.min.js") });
    await page.waitForFunction("lines.length > 0");
    const methods = await page.evaluate(`[p5.Vector, p5.Vector.prototype].flatMap((owner) =>
      Object.entries(Object.getOwnPropertyDescriptors(owner)).filter(([name, it]) => typeof it.value === "function" && name[0] !== "_").map(([name]) => name))`);
    assertCovered(methods, P5_VECTOR, ["constructor", "friendlyErrorsDisabled"]);
    assertSamePrinted(ours("vector.js", code), await page.evaluate("lines.join('\\n')"), 1e-9);
  });
}

const P_VECTOR = `a.set(#3); a.set(#2); a.set(b); a.set(new float[] {#2}); a.copy(); a.get(); a.get(new float[3]); a.get(new float[2]); a.mag(); a.magSq();
  a.add(b); a.add(#2); a.add(#3); a.add(a, b); a.sub(b); a.sub(#2); a.sub(#3); a.mult(#); a.div(#); a.div(0); a.dist(b); a.dot(b); a.dot(#3); a.cross(b); a.cross(b, t);
  a.normalize(); a.normalize(t); a.normalize(null); a.mult(0).normalize(); a.limit(2); a.limit(20); a.setMag(#); a.setMag(t, #); a.setMag(null, #); a.heading();
  a.heading2D(); a.setHeading(#); a.rotate(#); a.lerp(b, #); a.lerp(#4); a.array(); a.toString(); a.equals(b); a.equals(a.copy());
  PVector.add(a, b); PVector.add(a, b, t); PVector.add(a, b, b); PVector.sub(a, b, t); PVector.sub(a, b, null); PVector.mult(a, #); PVector.mult(a, #, t);
  PVector.div(a, #, t); PVector.dist(a, b); PVector.dot(a, b); PVector.cross(a, b, t); PVector.cross(a, b, a); PVector.lerp(a, b, #); PVector.angleBetween(a, b);
  PVector.angleBetween(a, new PVector()); PVector.fromAngle(#); PVector.fromAngle(#, t); PVector.random2D().mag(); PVector.random3D(this).mag();
  PVector.random3D(t).mult(0).mag()`;
const P_CHANGES = `m.reset(); m.set(#6); m.set(new float[] {#6}); m.set(m.get()); m.translate(#2); m.rotate(#); m.rotateZ(#); m.scale(#); m.scale(#2); m.shearX(#); m.shearY(#);
  m.apply(#6); m.apply(flat); m.preApply(#6); m.preApply(flat); m.transpose(); m.m02 = #; m.m10 += #; m.set(deep); m.set(#16); m.print()`;
const P_DEEP_CHANGES = `m.translate(#3); m.rotateX(#); m.rotateY(#); m.rotate(#4); m.rotate(#, 0, 0, 0); m.scale(#3); m.apply(#16); m.apply(deep); m.preApply(#16);
  m.preApply(deep); m.set(flat); m.set(new float[] {#16}); m.m32 = #; m = new PMatrix3D(#6); m = new PMatrix3D(flat)`;
const P_QUESTIONS = `m.invert(); m.determinant(); m.get(null); m.get(new float[6]); m.get(new float[16]); m.mult(a, t); m.mult(a, null); m.mult(new float[] {#4}, null);
  m.mult(new float[] {#4}, new float[2]); m.mult(new float[] {#4}, new float[4]); m.multX(#2); m.multY(#2); m.m12 / 2; m.toString()`;
const P_DEEP_QUESTIONS = "m.multX(#3); m.multY(#4); m.multZ(#3); m.multZ(#4); m.multW(#3); m.multW(#4); m.m23";

test("PVector, PMatrix2D and PMatrix3D", () => {
  const isArray = (call) => /get\((null|new)|array|mult\(new/.test(call);
  const shown = (call) => (isArray(call) ? `text(${call})` : `"" + (${call})`);
  const name = (call) => JSON.stringify(call.replaceAll("#", "n"));
  const vectors = list(P_VECTOR).map((call) => `fresh(#9); println(${name(call)}, ${shown(call)}, a, b, t);`);
  const matrices = (kind, count, changes, questions) => {
    const start = `m = new ${kind}(#${count}); fresh(#9);`;
    const end = "text(m.get(null))";
    return [
      `${kind} m; PMatrix2D flat = new PMatrix2D(#6); PMatrix3D deep = new PMatrix3D(#16);`,
      ...list(changes).map((call) => `${start} ${call}; println(${name(call)}, ${end});`),
      ...list(questions).map((call) => `${start} println(${name(call)}, ${shown(call)}, ${end}, t);`),
    ];
  };
  const bodies = [vectors, matrices("PMatrix2D", 6, P_CHANGES, P_QUESTIONS), matrices("PMatrix3D", 16, `${P_CHANGES};${P_DEEP_CHANGES}`, `${P_QUESTIONS};${P_DEEP_QUESTIONS}`)];
  const sketch = (more) => `PVector a, b, t;
void fresh(float... n) { a = new PVector(n[0], n[1], n[2]); b = new PVector(n[3], n[4], n[5]); t = new PVector(n[6], n[7], n[8]); }
String text(float[] numbers) { String all = ""; for (float number : numbers) all += " " + number; return all; }
${calls}
void setup() { size(100, 100); ${names.map((it) => `${it}();`).join(" ")} ${more} }
void draw() { rect(0, 0, 9, 9); }`;
  const functions = Array.from({ length: ROUNDS }).flatMap(() => bodies.map((body) => filled(body.join("\n"))));
  const names = functions.map((_, at) => `probe${at}`);
  const calls = functions.map((body, at) => `void ${names[at]}() {\n${body}\n}`).join("\n");
  const listing = `for (Class<?> kind : new Class<?>[] {PVector.class, PMatrix2D.class, PMatrix3D.class})
    for (var it : kind.getDeclaredMethods()) if (it.getModifiers() % 2 == 1) println("METHOD", it.getName());`;
  writeFileSync(programs.path("real.pde"), sketch(listing));
  const [printed, ...methods] = inProcessing(programs.folder, "real.pde").printed.split("METHOD ");
  assertCovered(methods.map((it) => it.trim()), calls, ["hashCode"]);
  assertSamePrinted(ours("classes.pde", sketch("")), printed, 2e-4);
});
