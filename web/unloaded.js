// Says why the app's script could not be loaded, in place of "Loading".

addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLScriptElement && target.type === "module")) return;
    const why =
      window.origin === "null" && window !== top
        ? "This frame’s sandbox keeps Hingebook from loading. It needs sandbox=\"allow-scripts allow-same-origin\"."
        : "Hingebook could not be loaded. Reload the page to try again.";
    document.getElementById("status")?.replaceChildren(why);
  },
  true,
);
