// Fetches one of the site's copies of three.js and glMatrix, when a program first needs it.

/** It waits for the answer, since a program opens in one step, for the page API as for a class. @param {string} path */
export function fetchLibrary(path) {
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
