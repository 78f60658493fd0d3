// The two columns before the text: breakpoints, and line numbers that run to their line.

import { RangeSet, StateField } from "@codemirror/state";
import { GutterMarker, gutter, lineNumbers } from "@codemirror/view";

import { setMarks } from "./marks.js";

const DOT = new (class extends GutterMarker {
  elementClass = "is-set";
})();

const breakpoints = StateField.define({
  create: () => RangeSet.empty,
  update(dots, { effects, changes, newDoc }) {
    const given = effects.findLast((effect) => effect.is(setMarks));
    if (!given) return dots.map(changes);
    /** @type {number[]} */
    const lines = given.value.breakpoints;
    return RangeSet.of(lines.filter((line) => line <= newDoc.lines).map((line) => DOT.range(newDoc.line(line).from)), true);
  },
});

/** @param {EditorAct} act */
export function gutters(act) {
  /** @param {string} name */
  const onPress = (name) => ({
    /** @type {(view: import("@codemirror/view").EditorView, block: { from: number }) => boolean} */
    mousedown(view, block) {
      if (view.state.readOnly) return false;
      act(name, { line: view.state.doc.lineAt(block.from).number });
      // The keys should now step.
      if (!view.dom.closest("#form")) document.getElementById("surface")?.focus();
      return true;
    },
  });
  return [
    breakpoints,
    gutter({ class: "breakpoints", markers: (view) => view.state.field(breakpoints), renderEmptyElements: true, domEventHandlers: onPress("breakpoint") }),
    lineNumbers({ domEventHandlers: onPress("run-to") }),
  ];
}

/** @param {import("@codemirror/view").EditorView} view @param {string} what */
export function locateInGutter(view, what) {
  return /** @type {Element} */ (view.dom.querySelector(what === "number" ? ".cm-lineNumbers" : ".breakpoints")).getBoundingClientRect();
}
