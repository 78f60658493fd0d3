// Brings the workbench back after a fault that it cannot go on from. What it needs for that is handed
// over beforehand, and crosses the reload in the tab's history entry, which needs no storage.

/** A second fault this soon, in milliseconds, would most likely come again after every reload. */
const TOO_SOON = 15000;

/** @type {Record<string, string>} */
const remembered = {};
const { resume: resumed = {}, faultAt = 0 } = history.state ?? {};
if (history.state) history.replaceState(null, "");
let hasStopped = false;

/** @param {string} name @param {string} text */
export function remember(name, text) {
  remembered[name] = text;
}

/** What was remembered before the reload, if a fault brought that about. @param {string} name @returns {string | undefined} */
export function recall(name) {
  return resumed[name];
}

/** @param {string} cause */
export function recover(cause) {
  if (hasStopped) return;
  if (document.documentElement.hasAttribute("data-unseen")) return letGo();
  hasStopped = true;
  const isRepeated = Date.now() - faultAt < TOO_SOON;
  history.replaceState({ resume: { ...remembered, cause, ...(isRepeated && { repeated: "" }) }, faultAt: Date.now() }, "");
  const status = /** @type {HTMLElement} */ (document.getElementById("status"));
  status.hidden = false;
  status.textContent = `${cause} ${isRepeated ? "Reload the page to go on. Your work is kept." : "It is starting again…"}`;
  if (!isRepeated) location.reload();
}

/** A frame that is out of view gives up its graphics and its memory. It comes back as it was when it is seen again. */
function letGo() {
  if (hasStopped) return;
  hasStopped = true;
  history.replaceState({ resume: { ...resumed, ...remembered, cause: undefined }, faultAt }, "");
  location.reload();
}

// A whole site in a frame may hold more than is remembered, and so may a figure that is being typed in.
addEventListener("outofview", () => document.documentElement.hasAttribute("data-embedded") && !document.hasFocus() && letGo());

// Running out of memory ends in a trap.
/** @param {unknown} error */
const onError = (error) => {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) recover("The workbench met a fault of its own.");
};
addEventListener("error", (event) => onError(event.error));
addEventListener("unhandledrejection", (event) => onError(event.reason));
