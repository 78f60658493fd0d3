// Has the service worker copy the site, once the app no longer needs the connection for itself.

addEventListener("TrunkApplicationStarted", async (event) => {
  // What did not start, as in the middle of an upload, is not worth keeping.
  if (/** @type {CustomEvent} */ (event).detail.wasm instanceof Error) return;
  // An embedded figure is of no use without the page around it.
  if (window !== top) return;
  await new Promise((later) => setTimeout(later, 1000));
  try {
    // A new worker makes its first copy as it installs.
    (await navigator.serviceWorker.register("service-worker.js")).active?.postMessage("save");
  } catch {
    // Plain HTTP and some private windows have no workers. The site then works online only.
  }
});
