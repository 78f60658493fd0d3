// What the run says of the lines: the step, the levels, dimmed calls, values and problems.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<EditorMarks>} */
export const setMarks = StateEffect.define();

/** The levels above the base repeat their colours, as in src/app/theme.rs. @param {number} depth */
const levelColour = (depth) => `var(--level-${depth && 1 + ((depth - 1) % 5)})`;

/** Something after the end of a line that is no part of the text. */
class Aside extends WidgetType {
  /** @param {"gloss" | "offer"} kind @param {string} text @param {() => void} [onPress] */
  constructor(kind, text, onPress) {
    super();
    this.kind = kind;
    this.text = text;
    this.onPress = onPress;
  }

  /** @param {Aside} other */
  eq(other) {
    return !this.onPress && other.text === this.text;
  }

  toDOM() {
    const element = Object.assign(document.createElement("span"), { className: this.kind, ariaHidden: "true" });
    element.dataset.text = this.text;
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.onPress?.();
    });
    return element;
  }
}

/** @param {import("@codemirror/state").Text} doc @param {EditorMarks} marks @param {EditorAct} act */
function decorate(doc, { bands, dimmed, bars, gloss, problems, offer }, act) {
  /** @type {import("@codemirror/state").Range<Decoration>[]} */
  const all = [];
  const line = (/** @type {number} */ number) => doc.line(Math.min(number, doc.lines));
  /** @type {(number: number, name: string, style?: string) => unknown} */
  const markLine = (number, name, style = "") => all.push(Decoration.line({ class: name, attributes: { style } }).range(line(number).from));
  /** @type {(number: number, widget: Aside) => unknown} */
  const append = (number, widget) => all.push(Decoration.widget({ widget, side: 1 }).range(line(number).to));

  for (const { line, role, depth } of new Map(bands.map((band) => [band.line, band])).values()) {
    markLine(line, role, `--level: ${levelColour(depth)}`);
    if (role === "current" && gloss) append(line, new Aside("gloss", gloss));
  }
  for (const number of dimmed) markLine(number, "dimmed");
  bars.forEach(([from, to, depth], place) => {
    for (let number = from; number <= Math.min(to, doc.lines); number++) markLine(number, "barred", `--bar-${place}: ${levelColour(depth)}`);
  });
  for (const problem of problems) {
    const { from, to } = line(problem.line);
    const [start, end] = problem.columns.map((column) => Math.min(from + column, to));
    const underline = Decoration.mark({ class: `underline ${problem.severity}`, attributes: { title: problem.text } });
    if (problem.severity !== "note") markLine(problem.line, `has-${problem.severity}`);
    if (to > from) all.push(end > start ? underline.range(start, end) : underline.range(Math.max(start - 1, from), Math.max(start, from + 1)));
  }
  if (offer) append(offer, new Aside("offer", "+ slider", () => act("slider", { line: offer })));
  return Decoration.set(all, true);
}

/** @param {EditorAct} act */
export function marks(act) {
  /** @type {number | null} */
  let pointed = null;
  /** @param {number | null} line */
  const point = (line) => {
    if (line !== pointed) act("point", { line: (pointed = line) });
  };
  const field = StateField.define({
    create: () => Decoration.none,
    update(decorations, transaction) {
      const given = transaction.effects.findLast((effect) => effect.is(setMarks));
      return given ? decorate(transaction.newDoc, given.value, act) : decorations.map(transaction.changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  const pointing = EditorView.domEventObservers({
    mousemove({ clientY, buttons }, view) {
      const block = view.lineBlockAtHeight(clientY - view.documentTop);
      const isOnLine = !buttons && !view.composing && clientY - view.documentTop <= block.bottom;
      point(isOnLine ? view.state.doc.lineAt(block.from).number : null);
    },
    mouseleave: () => point(null),
    keydown: () => point(null),
  });
  return [field, pointing];
}
