// Keeps one copy of the site, for when its host cannot be reached. The host is always asked first,
// so a reload shows what is deployed. The copy is made by following links, and not from a list made
// by the build, because teachers add files to a site that is already built.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const HOME = worker.registration.scope;
const WORKBOOK = `${HOME}workbook/`;

/** All the sites of an origin share its caches. */
const CACHE = `hingebook ${HOME}`;

/** A host that has not sent a file by now counts as out of reach. Copying one is given up much later. */
const [PATIENCE_MS, COPYING_MS] = [5000, 300000];

/** Its name changes with its content, so it is never fetched twice. */
const LASTING = /-[0-9a-f]{8,}_bg\.wasm$/;

/** A lesson may link to these, but they are not worth every visitor's download. */
const BULKY = /\.(mp4|webm|zip)$/i;

/** A figure with this line runs on the site's copy of the library. */
const IMPORTS_THREE = /\bfrom\s*["']three["']/;

const PAGE_LINKS = [/<(?:link|script|img)\b[^>]*?\b(?:href|src)="([^"]+)"/g];
const STYLE_LINKS = [/\burl\(["']?([^"')]+)/g];

/** Every way in which src/workbook lets a lesson or an exercise name a file. */
const WORKBOOK_LINKS = [
  /\](?:\(|:)\s*<([^>?#\n]+)/g,
  /\](?:\(|:)\s*((?:[^\s<()?#]|\([^\s()]*\))+)/g,
  /^\s*(?:figure|starter)\s*:\s*([^?\r\n]+)/gm,
  /[?&]compare=([^\s&)>]+)/g,
];

/** Pages that came from the copy. They take the rest from it too, so that two versions never mix. */
const offlinePages = new Set();

/** The host has sent a new page, and then nothing. The next visit takes the copy. */
let hasStalled = false;

/** @type {(milliseconds: number) => Promise<undefined>} */
const late = (milliseconds) => new Promise((now) => setTimeout(now, milliseconds));

worker.addEventListener("install", (event) => event.waitUntil(save().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// If this fails the old copy stays, and the next visit tries again.
worker.addEventListener("message", (event) => event.waitUntil(save().catch(() => {})));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(HOME)) event.respondWith(answer(event));
});

/** @param {FetchEvent} event */
async function answer({ request, clientId, resultingClientId }) {
  const saved = await find(request.url);
  if (!saved) return fetchUnsaved(request);
  if (LASTING.test(request.url) || offlinePages.has(clientId)) return saved;

  const isPage = request.mode === "navigate";
  const fresh = isPage && hasStalled ? undefined : await Promise.race([fetchWhole(request), late(PATIENCE_MS)]);
  if (isPage) hasStalled = false;
  if (fresh && fresh.status < 500) return fresh;
  offlinePages.add(isPage ? resultingClientId : clientId);
  return saved;
}

/** Gives nothing unless all of the answer arrives. @param {Request} request */
async function fetchWhole(request) {
  try {
    const response = await fetch(request, { cache: "no-cache" });
    return response.ok ? forOneUse(await response.blob(), response) : response;
  } catch {
    return undefined;
  }
}

/** @param {Request} request */
async function fetchUnsaved(request) {
  if (request.mode === "navigate" || !(await find(HOME))) return fetch(request);
  const response = await Promise.race([fetch(request), late(3 * PATIENCE_MS)]);
  hasStalled ||= !response;
  return response ?? Response.error();
}

/** Brings the copy up to date. It is left alone unless all of the site arrives. */
function save() {
  return navigator.locks.request(CACHE, async () => {
    const files = await gather();
    const cache = await caches.open(CACHE);
    // The page goes last, so that it never names a file that is not there yet.
    for (const [url, response] of [...files].reverse()) {
      if (response) await cache.put(url, response);
    }
    for (const old of await cache.keys()) {
      if (!files.has(old.url)) await cache.delete(old);
    }
  });
}

/** The page first, then all else that can be reached. A lasting file that is saved already has no response. */
async function gather() {
  /** @type {Map<string, Response | undefined>} */
  const files = new Map();

  /** @param {string} url */
  async function visit(url) {
    if (files.has(url)) return;
    files.set(url, undefined);
    if (LASTING.test(url) && (await find(url))) return;
    const response = await download(url);
    // A lesson may have a broken link, but the app must be whole. A redirected page is a sign-in form.
    const isBrokenLink = url.startsWith(WORKBOOK) && [403, 404, 410].includes(response.status);
    const isWhole = isBrokenLink || (response.ok && !(url === HOME && response.redirected));
    if (!isWhole) throw new Error(`${url} could not be saved`);
    let [kept, body] = [response, await response.blob()];
    // A file that is still linked to, and has gone or is empty, is most likely on its way up.
    const earlier = isBrokenLink || body.size === 0 ? await find(url) : undefined;
    if (earlier?.ok) [kept, body] = [earlier, await earlier.blob()];
    files.set(url, forOneUse(body, kept));
    if (kept.ok) await Promise.all((await links(url, body)).map(visit));
  }

  await Promise.all([HOME, `${WORKBOOK}index.md`].map(visit));
  return files;
}

/** The wasm comes from the browser's cache, unless that holds only a part of it. @param {string} url */
async function download(url) {
  /** @type {(cache: RequestCache) => Promise<Response>} */
  const ask = (cache) => fetch(url, { cache, mode: "same-origin", priority: "low", signal: AbortSignal.timeout(COPYING_MS) });
  if (!LASTING.test(url)) return ask("no-cache");
  for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
    const response = await ask(cache);
    if (WebAssembly.validate(await response.clone().arrayBuffer())) return response;
  }
  throw new Error(`${url} is not whole`);
}

/** The files of this site that one of them names. @param {string} url @param {Blob} body */
async function links(url, body) {
  const inWorkbook = url.startsWith(WORKBOOK);
  if (inWorkbook && /\.(m?js|html)$/i.test(url)) return IMPORTS_THREE.test(await textOf(body)) ? [`${HOME}lib/three.js`] : [];
  const [kind, patterns] = inWorkbook ? [/\.(md|exercise)$/i, WORKBOOK_LINKS] : [/\.css$/, STYLE_LINKS];
  if (url !== HOME && !kind.test(url)) return [];
  const text = await textOf(body);
  const names = (url === HOME ? PAGE_LINKS : patterns).flatMap((pattern) => [...text.matchAll(pattern)]);
  return names
    .map(([, name]) => name.trim())
    .filter((name) => /\.\w+$/.test(name) && !BULKY.test(name) && URL.canParse(name, url))
    .map((name) => new URL(name, url).href)
    .filter((link) => link.startsWith(inWorkbook ? WORKBOOK : HOME))
    .map(key);
}

/** A lesson may have been saved as UTF-16. @param {Blob} body */
async function textOf(body) {
  const bytes = new Uint8Array(await body.arrayBuffer());
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  return new TextDecoder(bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8").decode(bytes);
}

/**
 * A response that the page will not keep in memory, from where a reload would take it without asking here.
 * @param {BodyInit | null} body
 * @param {Response} original
 */
function forOneUse(body, { status, headers }) {
  const response = new Response(body, { status, headers });
  response.headers.set("cache-control", "no-cache");
  return response;
}

/** Storage that fails must not take the site down with it. @param {string} url */
const find = (url) => caches.match(key(url), { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

/** One spelling for all the addresses of a file. @param {string} url */
function key(url) {
  const path = url.slice(HOME.length).replace(/[?#].*/, "");
  if (path === "index.html") return HOME;
  try {
    return HOME + decodeURIComponent(path).split("/").map(encodeURIComponent).join("/");
  } catch {
    return HOME + path.replaceAll("%", "%25");
  }
}
