// Fetches one of the site's copies of three.js and glMatrix, when a program first needs it.

/** The lessons need this one, so it is in the offline copy. */
const THREE = "lib/three.js";

/** @type {string | undefined} */
let savedThree;

/** A request that waits goes past the service worker, so what that has saved is asked for beforehand. */
async function askAhead() {
  if (!navigator.serviceWorker?.controller || !(await caches.match(THREE, { ignoreVary: true }))) return;
  const response = await fetch(THREE);
  const text = await response.text();
  if (response.ok && !text.trimStart().startsWith("<")) savedThree = text;
}

// If it fails, the library is still asked for when it is needed.
askAhead().catch(() => {});

/** It waits for the answer, since a program opens in one step, for the page API as for a class. @param {string} path */
export function fetchLibrary(path) {
  if (path === THREE && savedThree) return savedThree;
  const request = new XMLHttpRequest();
  try {
    request.open("GET", path, false);
    request.send();
  } catch {
    return undefined;
  }
  // Some hosts answer a missing file with their index page.
  return request.status === 200 && !request.responseText.trimStart().startsWith("<") ? request.responseText : undefined;
}
