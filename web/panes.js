// The text beside the workbench: its width, folding it away, and the playground's drawer.

(() => {
  const KEY = "hingebook.text-width.1";
  /** Of the window's width, in per cent. */
  const [LEAST, MOST, NOTCH] = [16, 60, 2];
  const root = document.documentElement;
  const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [divider, drawer, lesson] = ["divider", "drawer", "lesson"].map(element);

  /** With no width, it has its usual one. @param {number} width */
  function setWidth(width) {
    const kept = width ? Math.min(Math.max(width, LEAST), MOST) : 0;
    if (kept) root.style.setProperty("--text-width", `max(240px, ${kept}vw)`);
    else root.style.removeProperty("--text-width");
    divider.ariaValueNow = String(Math.round((100 * lesson.offsetWidth) / innerWidth));
    return kept;
  }

  /** @param {number} width */
  function choose(width) {
    const kept = setWidth(width);
    try {
      localStorage.setItem(KEY, String(kept));
    } catch {
      // With storage blocked, it lasts for this visit.
    }
  }

  try {
    setWidth(Number(localStorage.getItem(KEY)));
  } catch {
    // As above.
  }
  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", (event) => {
    if (divider.hasPointerCapture(event.pointerId)) choose((100 * Math.max(event.clientX, 1)) / innerWidth);
  });
  divider.addEventListener("dblclick", () => choose(0));
  divider.addEventListener("keydown", ({ key }) => {
    const way = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    if (way) choose((100 * lesson.offsetWidth) / innerWidth + way * NOTCH);
  });

  /** @param {boolean} isFolded */
  function fold(isFolded) {
    root.toggleAttribute("data-folded", isFolded);
    for (const button of document.querySelectorAll("[data-folds]")) button.textContent = isFolded ? "Show the text" : "Hide the text";
  }
  for (const button of document.querySelectorAll("[data-folds]")) {
    button.addEventListener("click", () => fold(!root.hasAttribute("data-folded")));
  }
  // Whoever turns to a page wants to see it.
  addEventListener("hashchange", () => fold(false));

  const isOpen = () => root.hasAttribute("data-writing") && drawer.ariaExpanded === "true";
  drawer.addEventListener("click", () => {
    drawer.ariaExpanded = String(!isOpen());
    if (isOpen()) lesson.focus();
  });
  document.querySelector('nav a[href="#/playground"]')?.addEventListener("click", () => {
    if (root.hasAttribute("data-writing")) drawer.click();
  });
  lesson.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    drawer.ariaExpanded = "false";
    drawer.focus();
  });
  element("desk").addEventListener("pointerdown", () => (drawer.ariaExpanded = "false"), true);
})();
