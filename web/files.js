// Files in and out of the page. Nothing here leaves the browser.

/** A file's path and its bytes. @typedef {[string, Uint8Array]} Read */

/** Each is one more than its limit, so that a longer file is refused by name. */
const [MAX_BYTES, MAX_LARGE_BYTES] = [(32 << 20) + 1, (256 << 20) + 1];
const MAX_FILES = 200000;

/** Of a video, a document or a compiled program, only the name is wanted. */
const NEVER_RUN = /\.(mp4|mov|mkv|avi|webm|gif|mp3|wav|pdf|docx?|pptx?|exe|dll|lib|pdb|obj|o|a|so|dylib)$/i;

/** @type {(path: string) => boolean} */
const isLitter = (path) => /(^|\/)(\.|node_modules(\/|$))/.test(path);

/** @type {(path: string, file: File) => Promise<Read>} */
async function read(path, file) {
  if (/\.zip$/i.test(path) && file.size >= 2 * MAX_LARGE_BYTES) throw new Error(`${file.name} is past the limit of 512 MB. Unpack it, and give its folder.`);
  const most = /\.zip$/i.test(path) ? file.size : /\.hingebook$/i.test(path) ? MAX_LARGE_BYTES : NEVER_RUN.test(path) ? 4096 : MAX_BYTES;
  return [path, new Uint8Array(await file.slice(0, most).arrayBuffer())];
}

/** @type {(entry: any, found: Read[]) => Promise<void>} */
async function walk(entry, found) {
  if (found.length >= MAX_FILES || isLitter(entry.name)) return;
  if (entry.isFile) {
    found.push(await read(entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))));
    return;
  }
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const child of batch) await walk(child, found);
  }
}

/**
 * What was dropped, folders and all, or what was chosen in a file input.
 * @param {Event} event
 * @returns {Promise<Read[]>}
 */
export async function readFiles(event) {
  const transfer = /** @type {DragEvent} */ (event).dataTransfer;
  const input = /** @type {HTMLInputElement} */ (event.target);
  // The browser forgets both lists once the event is over.
  const entries = [...(transfer?.items ?? [])].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const files = [...((transfer ?? input).files ?? [])];
  if (!transfer) input.value = "";
  const pathOf = (/** @type {File} */ file) => file.webkitRelativePath || file.name;
  const chosen = files.filter((file) => !isLitter(pathOf(file))).slice(0, MAX_FILES);
  if (!entries.length) return Promise.all(chosen.map((file) => read(pathOf(file), file)));
  /** @type {Read[]} */
  const found = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** It fails where the page is not secure. @param {HTMLInputElement} field */
export async function copy(field) {
  field.select();
  await navigator.clipboard.writeText(field.value);
}

/** Lets the page repaint. @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

/** A time as the reader's own locale writes it. @param {number} milliseconds */
export function dateAndTime(milliseconds) {
  return new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
