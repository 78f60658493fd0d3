// The editor that lies over the workbench's Code panel. The workbench owns the text and its history.

import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import { editing, languageSupport } from "./editing.js";
import { gutters, locateInGutter } from "./gutters.js";
import { marks, setMarks } from "./marks.js";
import { dragBegan, numberDragging } from "./numbers.js";
import { showTabs } from "./tabs.js";

/** A change that comes from the workbench, and so is not sent back. */
const fromWorkbench = Annotation.define();
const support = new Compartment();

const root = /** @type {HTMLElement} */ (document.getElementById("editor"));
const home = /** @type {HTMLElement} */ (root.previousElementSibling);
const tabs = root.appendChild(Object.assign(document.createElement("div"), { className: "tabs" }));

/** @type {EditorView} */
let view;
/** @type {EditorAct} */
let act;
/** @type {EditorText | undefined} */
let shown;
/** For the files that have been left, by name, their cursors and how far they were scrolled. */
const places = new Map();

/** @param {EditorText} text */
const fileKey = ({ opening, names, file, isReadOnly }) => `${opening} ${isReadOnly} ${names.length > 1 ? names[file] : ""}`;

/** @param {import("@codemirror/view").ViewUpdate} update */
function report({ docChanged, transactions, state }) {
  if (!docChanged || transactions.some((it) => it.annotation(fromWorkbench))) return;
  const text = state.doc.toString();
  const began = transactions.map((it) => it.annotation(dragBegan)).find(Boolean);
  const isTyped = transactions.every((it) => ["input.type", "delete.backward", "delete.forward"].some((kind) => it.isUserEvent(kind)));
  const isNewLine = transactions.every((it) => it.isUserEvent("input") && !["input.paste", "input.drop", "input.replace"].some((kind) => it.isUserEvent(kind)));
  if (began) act("drag", { text, began });
  else if (isTyped || isNewLine) act("type", { text, time: performance.now() / 1000 });
  else act("replace", { text });
}

/** @param {EditorText} text */
function stateFor(text) {
  const selection = places.get(fileKey(text))?.selection;
  return EditorState.create({
    doc: text.text,
    selection: selection?.main.to <= text.text.length ? selection.asSingle() : undefined,
    extensions: [
      support.of(languageSupport(text)),
      EditorState.readOnly.of(text.isReadOnly),
      EditorView.contentAttributes.of({ "aria-label": "The code. Escape leaves it.", tabindex: "0" }),
      EditorView.updateListener.of(report),
      editing(act),
      gutters(act),
      marks(act),
      text.isReadOnly ? [] : numberDragging,
    ],
  });
}

/** Changes only the stretch that differs, and puts the cursor after it. @param {string} text */
function replaceText(text) {
  const old = view.state.doc.toString();
  if (old === text) return;
  let [from, kept] = [0, 0];
  while (from < old.length && old[from] === text[from]) from++;
  while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  view.dispatch({
    changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    selection: { anchor: text.length - kept },
    scrollIntoView: view.hasFocus,
    annotations: fromWorkbench.of(true),
  });
}

/** @param {(json: string) => void} tell */
export function start(tell) {
  act = (name, details) => tell(JSON.stringify({ act: name, ...details }));
  view = new EditorView({ parent: root });
  root.addEventListener("pointerdown", () => act("focus"));
  // eframe listens on the document, and would take these for its own.
  for (const name of ["touchstart", "touchmove", "touchend"]) root.addEventListener(name, (event) => event.stopPropagation(), { passive: true });
}

/** @param {string} json */
export function showText(json) {
  const [before, text] = [shown, /** @type {EditorText} */ (JSON.parse(json))];
  shown = text;
  showTabs(tabs, text, act, () => view.focus());
  if (before && fileKey(before) === fileKey(text)) {
    replaceText(text.text);
    const isOther = before.language !== text.language || before.dialect !== text.dialect;
    if (isOther) view.dispatch({ effects: support.reconfigure(languageSupport(text)) });
    return;
  }
  if (before?.opening !== text.opening) places.clear();
  else places.set(fileKey(before), { selection: view.state.selection, top: view.scrollDOM.scrollTop });
  view.setState(stateFor(text));
  view.scrollDOM.scrollTo(0, places.get(fileKey(text))?.top ?? 0);
}

/** @param {string} json */
export function showMarks(json) {
  view.dispatch({ effects: setMarks.of(JSON.parse(json)) });
}

/** @param {string} json */
export function place(json) {
  const { rect, hole, zoom, isInForm } = /** @type {EditorPlace} */ (JSON.parse(json));
  const form = isInForm && document.getElementById("form-code");
  if (form && root.parentElement !== form) form.append(root);
  if (!form && root.previousElementSibling !== home) home.after(root);
  root.hidden = !form && !rect;
  root.style.cssText = "";
  if (form || !rect) return;
  const [left, top, width, height] = rect;
  root.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px; --zoom: ${zoom}`;
  if (!hole) return;
  const gap = `M${hole[0] - left} ${hole[1] - top}h${hole[2]}v${hole[3]}h${-hole[2]}z`;
  root.style.clipPath = `path(evenodd, "M0 0h${width}v${height}h${-width}z${gap}")`;
}

/** @param {number} number @param {boolean} movesCursor */
export function reveal(number, movesCursor) {
  const { from } = view.state.doc.line(Math.min(number, view.state.doc.lines));
  const [block, { scrollTop, clientHeight }] = [view.lineBlockAt(from), view.scrollDOM];
  const isNear = block.bottom > scrollTop - 2 * block.height && block.top < scrollTop + clientHeight + 2 * block.height;
  const yMargin = Math.min(2 * block.height, (clientHeight - block.height) / 2 - 1);
  const effects = EditorView.scrollIntoView(from, { y: isNear ? "nearest" : "center", yMargin: Math.max(yMargin, 0) });
  view.dispatch({ effects, selection: movesCursor ? { anchor: from } : undefined });
  if (movesCursor) view.focus();
}

export function cursorLine() {
  return view.state.doc.lineAt(view.state.selection.main.head).number;
}

/** Where a line's text, number or breakpoint is in the window, or the offer of a slider. @param {string} what @param {number} number */
export function locate(what, number) {
  if (root.hidden) return null;
  const box = what === "slider" ? root.querySelector(".offer")?.getBoundingClientRect() : onLine(what, number);
  const window = view.scrollDOM.getBoundingClientRect();
  const isInSight = box && box.y + box.height / 2 > window.top && box.y + box.height / 2 < window.bottom;
  return isInSight ? { x: box.x, y: box.y, width: Math.min(box.width, window.right - box.x), height: box.height } : null;
}

/** @param {string} what @param {number} number */
function onLine(what, number) {
  if (number < 1 || number > view.state.doc.lines) return undefined;
  const line = view.state.doc.line(number);
  const [start, end, block] = [view.coordsAtPos(line.from), view.coordsAtPos(line.to, -1), view.lineBlockAt(line.from)];
  if (!start || !end) return undefined;
  const { x, width } = what === "line" ? { x: start.left, width: end.right - start.left } : locateInGutter(view, what);
  return { x, y: view.documentTop + block.top, width, height: block.height };
}
