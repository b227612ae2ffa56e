// What the browser keeps under a key. localStorage is the working copy, which all tabs share and
// read at once. Chromium writes it to disk only about once a minute, so each write also goes to
// IndexedDB, and a page that finds that copy ahead takes it back.

/** @typedef {{ key: string, text: string | null }} Entry */

// Counts the writes, in both copies.
const WRITES = "shark:writes";
const ENTRIES = "entries";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;
/** @type {Promise<void> | undefined} */
let restored;
let isDiskFailing = false;

/**
 * Null also when storage is blocked.
 * @param {string} key
 */
export function storedText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** The keys that hold anything; none when storage is blocked. */
export function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("shark:") && key !== WRITES);
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @returns {any} null if there is nothing that can be read
 */
export function recall(key) {
  try {
    return JSON.parse(storedText(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value one that is not true removes the key
 * @returns {boolean} false with storage blocked or full, when things last only as long as the page
 */
export function keep(key, value) {
  const entries = [
    { key, text: value ? JSON.stringify(value) : null },
    { key: WRITES, text: String(Number(storedText(WRITES)) + 1) },
  ];
  try {
    entries.forEach(setEntry);
  } catch {
    return false;
  }
  copyToDisk(entries);
  return true;
}

/** Whether what `keep` has taken would outlast a killed browser, as far as is known. */
export function isDurable() {
  return !isDiskFailing;
}

/** Brings back what a killed browser lost. A page waits for this before it reads or keeps anything. */
export function restoreStorage() {
  restored ??= onDisk("readonly", (store) => store.getAll())
    .then((/** @type {Entry[]} */ entries) => {
      const writes = entries.find(({ key }) => key === WRITES);
      const lead = Number(writes?.text ?? 0) - Number(storedText(WRITES));
      if (lead > 0) entries.forEach(setEntry);
      if (lead >= 0) return;
      // A page that is left takes its last writes to the disk with it.
      const keys = new Set([WRITES, ...storedKeys(), ...entries.map(({ key }) => key)]);
      copyToDisk([...keys].map((key) => ({ key, text: storedText(key) })));
    })
    .catch(() => void (isDiskFailing = true));
  return restored;
}

/** @param {Entry[]} entries */
function copyToDisk(entries) {
  onDisk("readwrite", (store) => entries.map((entry) => store.put(entry))[0]).then(
    () => (isDiskFailing = false),
    () => (isDiskFailing = true),
  );
}

/** @param {Entry} entry */
function setEntry({ key, text }) {
  if (text === null) localStorage.removeItem(key);
  else localStorage.setItem(key, text);
}

/**
 * The result of a request, once its transaction is committed.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} work
 */
async function onDisk(mode, work) {
  const transaction = (await database()).transaction(ENTRIES, mode);
  const request = work(transaction.objectStore(ENTRIES));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

function database() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("shark", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(ENTRIES, { keyPath: "key" });
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // Safari closes the connection of a page that was long in the background.
      request.result.onclose = () => (opened = undefined);
      resolve(request.result);
    };
  });
  return opened;
}
