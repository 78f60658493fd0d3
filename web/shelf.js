// What a teacher has given the marking page, kept in IndexedDB so that it outlasts a reload. A student's own work
// is elsewhere, in database.js.

const STORE = "things";

/** @type {<T>(name: string, mode: IDBTransactionMode, use: (store: IDBObjectStore) => IDBRequest<T>) => Promise<T>} */
const inStore = (name, mode, use) =>
  new Promise((done, fail) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = fail;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = use(transaction.objectStore(STORE));
      transaction.oncomplete = () => done(request.result);
      transaction.onabort = fail;
      opening.result.close();
    };
  });

/** @param {string} name @param {string} key @returns {Promise<unknown>} */
export function take(name, key) {
  return inStore(name, "readonly", (store) => store.get(key));
}

/** @param {string} name @param {string} key @param {unknown} value */
export function keep(name, key, value) {
  return inStore(name, "readwrite", (store) => store.put(value, key));
}
