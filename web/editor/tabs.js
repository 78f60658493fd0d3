// A tab for each of the program's files, with buttons to add, rename and delete one.

/** @type {(text: string, label: string, onClick: () => void) => HTMLButtonElement} */
function button(text, label, onClick) {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick: onClick });
  if (label) element.ariaLabel = element.title = label;
  return element;
}

/**
 * @param {HTMLElement} bar
 * @param {EditorText} text
 * @param {EditorAct} act
 * @param {() => void} focusText
 */
export function showTabs(bar, text, act, focusText) {
  const { names, file, hasTabs } = text;
  const key = JSON.stringify([text.opening, names, file]);
  bar.hidden = !hasTabs;
  if (bar.dataset.key === key) return;
  bar.dataset.key = key;

  /** Puts a field in a button's place. Enter names the file, and Escape does not. @param {HTMLElement} place @param {number} index */
  const askName = (place, index) => {
    const field = Object.assign(document.createElement("input"), { value: names[index] ?? "", ariaLabel: "The file's name", spellcheck: false });
    let isOver = false;
    const finish = (/** @type {boolean} */ keeps) => {
      if (isOver) return;
      isOver = true;
      field.replaceWith(place);
      if (keeps && field.value.trim() && field.value !== names[index]) act("name", { file: index, name: field.value });
    };
    field.onblur = () => queueMicrotask(() => finish(true));
    field.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      finish(event.key === "Enter");
      focusText();
    };
    place.replaceWith(field);
    field.focus();
    field.select();
  };
  /** @param {string} name @param {number} index */
  const change = (name, index) => () => {
    act(name, { file: index });
    focusText();
  };
  const tabs = names.map((name, index) => {
    const tab = button(name, "", index === file ? focusText : change("choose", index));
    tab.ariaPressed = String(index === file);
    if (index !== file) return [tab];
    tab.ondblclick = () => askName(tab, index);
    const rename = button("✎", `Rename ${name}`, () => askName(tab, index));
    return names.length > 1 ? [tab, rename, button("×", `Delete ${name}`, change("delete", index))] : [tab, rename];
  });
  const add = button("+", "Add a file", () => askName(add, names.length));
  bar.replaceChildren(...tabs.flat(), add);
  bar.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
