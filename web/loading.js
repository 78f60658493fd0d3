// What happens before the WebAssembly is there. Trunk waits for this module, and then calls what it exports.

/** A frame starts once it has been in view for so many milliseconds, and is let go once it has been out of view. */
const [SEEN_MS, UNSEEN_MS] = [150, 10000];

const root = document.documentElement;
root.toggleAttribute("data-embedded", location.hash.startsWith("#/embed/"));

// A page has only some sixteen graphics contexts for all its frames. See recover.js for the letting go.
if (window !== top) {
  await new Promise((start) => {
    let [timer, hasStarted] = [0, false];
    const observer = new IntersectionObserver((entries) => {
      const isSeen = entries[entries.length - 1].isIntersecting;
      root.toggleAttribute("data-unseen", !isSeen);
      clearTimeout(timer);
      if (isSeen) timer = window.setTimeout(() => start((hasStarted = true)), SEEN_MS);
      else if (hasStarted) timer = window.setTimeout(() => dispatchEvent(new Event("outofview")), UNSEEN_MS);
    });
    observer.observe(root);
  });
}

export default function loading() {
  // On a narrow screen these are in a menu, which a choice closes.
  const places = document.getElementById("places");
  places?.addEventListener("click", () => places.matches(":popover-open") && places.hidePopover(), true);
  const status = document.getElementById("status");
  const bar = status?.querySelector("progress");
  return {
    /** @param {{ current: number, total: number }} progress */
    onProgress({ current, total }) {
      if (bar && total) bar.value = current / total;
    },
    /** @param {unknown} error */
    onFailure(error) {
      status?.replaceChildren(`Hingebook could not be loaded (${error}). Reload the page to try again.`);
    },
  };
}
