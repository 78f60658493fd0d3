// What the keys do in the editor, and how each language is coloured and indented.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, completeAnyWord } from "@codemirror/autocomplete";
import { defaultKeymap, indentLess, indentMore } from "@codemirror/commands";
import { html } from "@codemirror/lang-html";
import { javascript } from "@codemirror/lang-javascript";
import { StreamLanguage, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { cpp, java } from "@codemirror/legacy-modes/mode/clike";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { completeCall } from "./calls.js";

const LANGUAGES = { javascript: javascript(), html: html(), svg: html({ selfClosingTags: true }), c: StreamLanguage.define(cpp), java: StreamLanguage.define(java) };

/** @param {EditorText} text */
export function languageSupport({ language, dialect }) {
  const calls = completeCall(dialect);
  /** @type {import("@codemirror/autocomplete").CompletionSource} */
  const ownWords = (context) => (context.explicit ? completeAnyWord(context) : null);
  return [LANGUAGES[language], autocompletion({ override: [calls, ownWords], icons: false })];
}

/** @param {EditorAct} act */
export function editing(act) {
  // Tab indents only once the reader has done more than pass through, so that it never traps them.
  let isAtWork = false;
  /** @type {(name: string) => () => boolean} */
  const tell = (name) => () => (act(name), true);
  /** @param {EditorView} view */
  const leave = (view) => {
    /** @type {HTMLElement | null} */ (view.dom.closest("#form section") ?? document.getElementById("surface"))?.focus();
    return true;
  };
  /** @param {EditorView} view */
  const indent = (view) => {
    const { from, empty } = view.state.selection.main;
    const isInsideLine = empty && view.state.sliceDoc(view.state.doc.lineAt(from).from, from).trim() !== "";
    if (isInsideLine) view.dispatch(view.state.replaceSelection(view.state.facet(indentUnit)), { userEvent: "input" });
    return isInsideLine || indentMore(view);
  };
  return [
    EditorState.tabSize.of(4),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    highlightSelectionMatches({ minSelectionLength: 2 }),
    syntaxHighlighting(classHighlighter),
    EditorView.domEventObservers({
      mousedown: () => void (isAtWork = true),
      keydown: ({ key }) => void (isAtWork ||= !["Tab", "Shift"].includes(key)),
      blur: () => void (isAtWork = false),
    }),
    EditorView.domEventHandlers({
      // The browser's own Undo and Redo, from its menu.
      beforeinput: ({ inputType }) => inputType.startsWith("history") && tell(inputType === "historyUndo" ? "undo" : "redo")(),
    }),
    keymap.of([
      { key: "Mod-z", run: tell("undo"), shift: tell("redo") },
      { key: "Mod-y", run: tell("redo") },
      { key: "Tab", run: (view) => isAtWork && (acceptCompletion(view) || indent(view)), shift: (view) => isAtWork && indentLess(view) },
      ...closeBracketsKeymap,
      ...searchKeymap,
      { key: "Escape", run: leave },
      ...defaultKeymap,
    ]),
  ];
}
