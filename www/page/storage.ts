// Keeps the work of this tab across reloads: in session storage, or if it is large, in IndexedDB.

const PREFIX = "howalike-";
/** Session storage holds about five million characters, and writing them stalls the page. */
const MAX_SMALL = 500_000;
const CHARACTERS_PER_VALUE = 10;
/** Unlike session storage, IndexedDB outlives the tab. What is older than this is deleted. */
const KEPT_MS = 24 * 3600_000;
const STORE = "work";

/** What session storage holds: the value, or its key in IndexedDB, which starts with its time. */
type Entry<T> = { value: T } | { large: [number, number] };

let database: Promise<IDBDatabase> | undefined;

function finished<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function inStore<T>(act: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  if (!database) {
    const opening = indexedDB.open(PREFIX + STORE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = finished(opening);
  }
  const transaction = (await database).transaction(STORE, "readwrite");
  const request = act(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

function entryAt<T>(key: string): Entry<T> | null {
  return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null");
}

/** About how many characters `value` takes as JSON. */
function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (value instanceof Float64Array) return value.length * CHARACTERS_PER_VALUE;
  if (typeof value !== "object" || value === null) return CHARACTERS_PER_VALUE;
  return Object.values(value).reduce((sum: number, part) => sum + sizeOf(part), 0);
}

/** Rejects if the browser does not let it be kept. */
export async function keep(key: string, value: unknown): Promise<void> {
  const earlier = entryAt(key);
  const entry: Entry<unknown> =
    sizeOf(value) > MAX_SMALL ? { large: [Date.now(), Math.random()] } : { value };
  const plain = (_: string, part: unknown) => (part instanceof Float64Array ? [...part] : part);
  sessionStorage.setItem(PREFIX + key, JSON.stringify(entry, plain));
  if ("large" in entry) await inStore((store) => store.put(value, entry.large));
  if (earlier && "large" in earlier) await inStore((store) => store.delete(earlier.large));
}

export async function recall<T>(key: string): Promise<T | undefined> {
  try {
    const entry = entryAt<T>(key);
    return entry && "large" in entry ? await inStore((store) => store.get(entry.large)) : entry?.value;
  } catch {
    return undefined;
  }
}

/** Deletes the large data that closed tabs left behind. */
export function forgetOld(): void {
  inStore((store) => store.delete(IDBKeyRange.upperBound([Date.now() - KEPT_MS]))).catch(() => {});
}
