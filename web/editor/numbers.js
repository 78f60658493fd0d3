// Dragging a number to change it: by the handle that appears under it, or with Alt held. A plain drag selects.

import { syntaxTree } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";

/** @typedef {import("@codemirror/view").EditorView} EditorView */
/** A decimal number, with its minus sign if it has one. @typedef {{ from: number, to: number, text: string }} Literal */

/** When the drag that made a change began. @type {import("@codemirror/state").AnnotationType<number>} */
export const dragBegan = Annotation.define();

/** The pointer rests on a number for so many milliseconds before the handle appears. */
const DWELL = 200;

/** A minus after a value is a subtraction. */
const LITERAL = /(?:(?<![\w$)\]]\s*)-)?(?<![\w$.])(?:\d+\.?\d*|\.\d+)(?=f?(?![\w$.]))/g;

/** @param {EditorView} view @param {MouseEvent} event @returns {Literal | undefined} */
function literalAt(view, { clientX: x, clientY: y }) {
  const at = view.posAtCoords({ x, y });
  if (at === null) return undefined;
  const line = view.state.doc.lineAt(at);
  for (const { 0: text, index } of line.text.slice(0, 2000).matchAll(LITERAL)) {
    const [from, to] = [line.from + index, line.from + index + text.length];
    if (at < from || at > to || /comment|string/i.test(syntaxTree(view.state).resolveInner(to, -1).name)) continue;
    const [start, end] = [view.coordsAtPos(from), view.coordsAtPos(to, -1)];
    if (start && end && x >= start.left && x <= end.right) return { from, to, text };
  }
  return undefined;
}

/** A number after a drag of so many pixels. @param {string} text @param {number} pixels */
function moved(text, pixels) {
  const value = Number(text);
  // A whole number may be a count, so it stays whole. The last digit of any other may be coarse.
  const decimals = text.includes(".") ? Math.min(Math.max(text.split(".")[1].length, 2), 12) : 0;
  const notch = Math.max(10 ** -decimals, 10 ** Math.floor(Math.log10(Math.abs(value) / 200)));
  const notches = Math.trunc(pixels / (decimals === 0 && Math.abs(value) < 10 ? 10 : 2));
  return notches ? (value + notches * notch).toFixed(decimals) : text;
}

export const numberDragging = ViewPlugin.fromClass(
  class {
    /** @type {Literal | undefined} */
    literal;
    timer = 0;
    isDragging = false;

    /** @param {EditorView} view */
    constructor(view) {
      this.view = view;
      this.handle = view.scrollDOM.appendChild(Object.assign(document.createElement("div"), { className: "handle", hidden: true }));
      this.handle.title = "Drag sideways to change the number";
      this.handle.addEventListener("mousedown", (event) => this.literal && this.drag(this.literal, event));
      this.handle.addEventListener("mouseenter", () => clearTimeout(this.timer));
      this.handle.addEventListener("mouseleave", () => this.offer(undefined));
    }

    /** @param {import("@codemirror/view").ViewUpdate} update */
    update({ docChanged }) {
      if (docChanged) this.show(undefined);
    }

    destroy() {
      clearTimeout(this.timer);
      this.handle.remove();
    }

    /** @param {Literal | undefined} literal */
    offer(literal) {
      clearTimeout(this.timer);
      if (literal?.from !== this.literal?.from) this.timer = setTimeout(() => this.show(literal), DWELL);
    }

    /** @param {Literal | undefined} literal */
    show(literal) {
      if (this.isDragging) return;
      clearTimeout(this.timer);
      [this.literal, this.handle.hidden] = [literal, !literal];
      const [start, end] = literal ? [this.view.coordsAtPos(literal.from), this.view.coordsAtPos(literal.to, -1)] : [];
      if (!start || !end) return;
      const { scrollDOM } = this.view;
      const { left, top } = scrollDOM.getBoundingClientRect();
      this.handle.style.left = `${(start.left + end.right) / 2 - left + scrollDOM.scrollLeft}px`;
      this.handle.style.top = `${start.bottom - top + scrollDOM.scrollTop}px`;
    }

    /** @param {Literal} literal @param {MouseEvent} press */
    drag({ from, text }, press) {
      const { view } = this;
      const [began, over] = [performance.now() / 1000, new AbortController()];
      let written = text;
      press.preventDefault();
      view.focus();
      this.isDragging = true;
      /** @param {MouseEvent} event */
      const follow = ({ clientX }) => {
        const number = moved(text, clientX - press.clientX);
        // `a -1` must not become `a --1`.
        const insert = number.startsWith("-") && view.state.sliceDoc(from - 1, from) === "-" ? ` ${number}` : number;
        if (insert === written) return;
        view.dispatch({ changes: { from, to: from + written.length, insert }, annotations: dragBegan.of(began) });
        written = insert;
      };
      const end = () => {
        over.abort();
        this.isDragging = false;
        this.show(undefined);
      };
      addEventListener("mousemove", follow, { signal: over.signal, capture: true });
      addEventListener("pointerup", end, { signal: over.signal, capture: true });
    }
  },
  {
    eventHandlers: {
      mousedown(event, view) {
        const literal = event.altKey && literalAt(view, event);
        if (literal) this.drag(literal, event);
        else this.show(undefined);
        return Boolean(literal);
      },
    },
    eventObservers: {
      mousemove(event, view) {
        this.offer(event.buttons ? undefined : literalAt(view, event));
      },
      mouseleave() {
        this.offer(undefined);
      },
    },
  },
);
