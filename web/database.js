// The student's records in IndexedDB: texts by id. Other tabs of the site are told of each change.

/** An id with its text, or with null. @typedef {[string, string | null]} Entry */

const STORE = "records";

/** Some browsers never answer when storage is blocked. In milliseconds. */
const PATIENCE = 10000;

/** @type {IDBDatabase | undefined} */
let database;
/** @type {BroadcastChannel | undefined} */
let channel;
/** @type {(id: string) => boolean} */
let isLarge = () => false;
let hasAskedToPersist = false;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });

/** @param {IDBTransactionMode} mode */
function records(mode) {
  if (!database) throw new Error("The database is not open");
  return database.transaction(STORE, mode).objectStore(STORE);
}

/**
 * Gives every id, with its text unless it is large.
 * @param {string} name
 * @param {string[]} large how the ids of large records begin
 * @param {(added: Entry[], removed: Entry[]) => void} onChange for another tab's changes
 * @returns {Promise<Entry[]>}
 */
export async function open(name, large, onChange) {
  isLarge = (id) => large.some((prefix) => id.startsWith(prefix));
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  /** @type {Promise<never>} */
  const timeout = new Promise((_, fail) => setTimeout(fail, PATIENCE));
  database = await Promise.race([result(request), timeout]);
  database.onversionchange = () => database?.close();
  channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }) => onChange(data.added, data.removed);
  const ids = (await result(records("readonly").getAllKeys())).map(String);
  return [...(await read(ids.filter((id) => !isLarge(id)))), ...ids.filter(isLarge).map(bare)];
}

/** @type {(id: string) => Entry} */
const bare = (id) => [id, null];

/** Leaves out any that are not there. @param {string[]} ids @returns {Promise<Entry[]>} */
export async function read(ids) {
  const store = records("readonly");
  const texts = await Promise.all(ids.map((id) => result(store.get(id))));
  return ids.flatMap((id, index) => (texts[index] === undefined ? [] : [[id, String(texts[index])]]));
}

/** All or nothing. Null removes a record. @param {Entry[]} changes */
export async function write(changes) {
  const store = records("readwrite");
  try {
    for (const [id, text] of changes) {
      if (text === null) store.delete(id);
      else store.put(text, id);
    }
  } catch (error) {
    store.transaction.abort();
    throw error;
  }
  // Without this, nothing is written until the program that is about to run has ended.
  store.transaction.commit();
  await new Promise((done, fail) => Object.assign(store.transaction, { oncomplete: done, onabort: fail }));
  const added = changes.filter(([, text]) => text !== null).map((entry) => (isLarge(entry[0]) ? bare(entry[0]) : entry));
  channel?.postMessage({ added, removed: changes.filter(([, text]) => text === null) });
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
  hasAskedToPersist = true;
}
