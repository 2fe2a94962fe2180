// Where the browser keeps levels: in IndexedDB, or in localStorage when that is full or shut.
//
// A record is never overwritten. Each save has a new id, and removes only the records that it grew
// from. So if two tabs save the same level at once, both versions are kept.

const TABLE = "levels";
const ID_PREFIX = "twinpath level ";

export const newId = () => ID_PREFIX + crypto.randomUUID();

/** A browser may refuse any use of its storage. */
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// For small things. `area` is "localStorage" or "sessionStorage".

export const keysIn = (area, prefix) =>
  attempt(() => Object.keys(window[area]).filter((key) => key.startsWith(prefix)), []);

export const recall = (area, key) => attempt(() => JSON.parse(window[area].getItem(key)), null);

export const forget = (area, key) => attempt(() => window[area].removeItem(key));

/** Returns whether it was kept. */
export function remember(area, key, value) {
  return attempt(() => {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  }, false);
}

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("twinpath", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Shelf {
  /** Another tab has removed these ids, and saved this record, if any, in their place. */
  onNews = (removed, record) => {};
  #database = null;
  #otherTabs = new BroadcastChannel("twinpath levels");

  /** Returns every record. */
  async open() {
    this.#otherTabs.onmessage = ({ data }) => this.onNews(data.removed, data.record);
    this.#database = await openDatabase().catch(() => null);
    const found = await this.#transact("readonly", (table) => table.getAll());
    const spilled = keysIn("localStorage", ID_PREFIX).map((id) => recall("localStorage", id));
    return [...(found?.result ?? []), ...spilled.filter(Boolean)];
  }

  /** Returns whether it was kept. If not, the records that it replaces are still there. */
  async save(record, replaced) {
    const isInDatabase = await this.#transact("readwrite", (table) => {
      const request = table.put(record); // first, so that nothing is deleted if it throws
      for (const id of replaced) table.delete(id);
      return request;
    });
    if (!isInDatabase) {
      if (!this.#spill(record)) return false;
      await this.#deleteFromDatabase(replaced);
    }
    this.#finish(replaced, record);
    return true;
  }

  async remove(ids) {
    await this.#deleteFromDatabase(ids);
    this.#finish(ids, null);
  }

  #spill(record) {
    const withoutUndo = { ...record, history: { ...record.history, past: [], future: [] } };
    return [record, withoutUndo].some((each) => remember("localStorage", each.id, each));
  }

  #deleteFromDatabase(ids) {
    return this.#transact("readwrite", (table) => ids.map((id) => table.delete(id)));
  }

  #finish(removed, record) {
    for (const id of removed) forget("localStorage", id);
    this.#otherTabs.postMessage({ removed, record });
  }

  /** Gives what `use` gave, or null if it failed. It starts at once, as a closing tab needs. */
  #transact(mode, use) {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(TABLE, mode);
      const given = use(transaction.objectStore(TABLE));
      transaction.oncomplete = () => resolve(given);
      transaction.onabort = () => reject(transaction.error);
      transaction.commit();
    }).catch(() => null);
  }
}
