// The player's files, in IndexedDB. The game reads and changes a copy in memory, and `flush` stores the changes.
//
// Tabs take turns through a Web Lock, and the copy is read afresh at the start of each turn.

/**
 * A photo or a pack is a Blob, which the browser reads only when it is asked to.
 * @typedef {{ path: string, contents: Uint8Array<ArrayBuffer> | Blob, modified: number }} StoredFile
 */

// Not named after the page's path, which on itch.io changes with every release.
const DATABASE = "whiskerwatt";
const STORE = "files";
const TURN = "whiskerwatt turn";
const LOCK = "whiskerwatt lock ";

/** @type {Map<string, StoredFile>} */
let files = new Map();
/** @type {((store: IDBObjectStore) => void)[]} */
let changes = [];
/** @type {IDBDatabase | undefined} */
let database;

/** @type {Map<string, Promise<() => void>>} */
const ownLocks = new Map();
/** @type {Set<string | undefined>} */
let otherTabsLocks = new Set();
let finishTurn = () => {};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
  const opened = await answerTo(opening);
  // A browser may close it at any time, as when the player clears the site's data.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return (database = opened);
}

async function readAll() {
  /** @type {StoredFile[]} */
  const all = await answerTo((database ?? (await connect())).transaction(STORE).objectStore(STORE).getAll());
  files = new Map(all.map((file) => [file.path, file]));
}

/**
 * Words that can follow "because".
 * @param {unknown} error
 */
function reasonFor(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return "the browser's storage is full";
  // Chrome refuses another site's iframe with an UnknownError.
  if (name === "SecurityError" || String(error).includes("denied permission")) return "the browser blocks this site's storage";
  return `the browser's storage has failed (${error})`;
}

/** @returns {Promise<string | undefined>} Why nothing can be stored, if that is so. */
export async function openStorage() {
  // Firefox asks the player, who has the pointer now and will not have it in play. The answer may be no.
  navigator.storage?.persist().catch(() => {});
  await beginTurn();
  return readAll().then(() => undefined, reasonFor).finally(endTurn);
}

/**
 * Waits for a lock, and gives the way to let go of it. Without HTTPS, or with storage blocked, there are no locks.
 * @param {string} name
 * @returns {Promise<() => void>}
 */
function hold(name) {
  return new Promise((granted) => {
    const keep = () => /** @type {Promise<void>} */ (new Promise((release) => granted(release)));
    (async () => navigator.locks.request(name, keep))().catch(() => granted(() => {}));
  });
}

async function findOtherTabsLocks() {
  const { held = [] } = await navigator.locks.query();
  const thisTab = held.find((lock) => lock.name === TURN)?.clientId;
  otherTabsLocks = new Set(held.filter((lock) => lock.clientId !== thisTab).map((lock) => lock.name));
}

/** If the store cannot be read, the copy stays as it is, and the next `flush` tells of the fault. */
export async function beginTurn() {
  finishTurn = await hold(TURN);
  await Promise.allSettled([readAll(), findOtherTabsLocks()]);
}

export function endTurn() {
  // The next tab must find the locks that were taken in this turn.
  void Promise.all(ownLocks.values()).then(finishTurn);
}

/** Stores every change since the last call, or none of them. Nothing is awaited first, since the page may be closing. */
export async function flush() {
  const batch = changes;
  changes = [];
  if (batch.length === 0) return;
  try {
    const transaction = (database ?? (await connect())).transaction(STORE, "readwrite", { durability: "strict" });
    batch.forEach((change) => change(transaction.objectStore(STORE)));
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (cause) {
    await readAll().catch(() => {});
    throw new Error(reasonFor(cause), { cause });
  }
}

/** @param {StoredFile} file */
function put(file) {
  // `add` fails rather than replace a file that another tab has made meanwhile.
  const method = files.has(file.path) ? "put" : "add";
  files.set(file.path, file);
  changes.push((store) => store[method](file));
}

/** @param {string} path */
export function read(path) {
  const contents = files.get(path)?.contents;
  return contents instanceof Blob ? undefined : contents;
}

/** @param {string} path */
export async function readLarge(path) {
  const file = files.get(path);
  if (!file) throw new Error("it is no longer there");
  return new Blob([file.contents]).arrayBuffer();
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes They lie in the game's memory, so they are copied.
 */
export function write(path, bytes) {
  const copy = bytes.slice();
  put({ path, contents: /^photos\/.*\.png$|\.wwpack$/.test(path) ? new Blob([copy]) : copy, modified: Date.now() });
}

/** @param {string} path */
export function remove(path) {
  changes.push((store) => store.delete(path));
  return files.delete(path);
}

/**
 * @param {string} from
 * @param {string} to
 */
export function rename(from, to) {
  const file = files.get(from);
  if (file) put({ ...file, path: to });
  return remove(from);
}

/**
 * The paths of the files and folders in a folder.
 * @param {string} folder
 */
export function list(folder) {
  const depth = folder.split("/").length + 1;
  const within = [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
  return [...new Set(within.map((path) => path.split("/", depth).join("/")))];
}

/** @param {string} path */
export function modified(path) {
  return files.get(path)?.modified;
}

/** @param {string} name */
export function isLocked(name) {
  return ownLocks.has(name) || otherTabsLocks.has(LOCK + name);
}

/** @param {string} name */
export function lock(name) {
  if (isLocked(name)) return false;
  ownLocks.set(name, hold(LOCK + name));
  return true;
}

/** @param {string} name */
export function unlock(name) {
  void ownLocks.get(name)?.then((release) => release());
  ownLocks.delete(name);
}
