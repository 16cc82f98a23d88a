// Keeps the work of this tab across reloads: in session storage, or if it is large, in IndexedDB.

import { createStore, del, delMany, get, keys, set } from "idb-keyval";

const PREFIX = "howalike-";
/** Session storage holds about five million characters, and writing them stalls the page. */
const MAX_SMALL = 500_000;
const CHARACTERS_PER_VALUE = 10;
/** Unlike session storage, IndexedDB outlives the tab. What is older than this is deleted. */
const KEPT_MS = 24 * 3600_000;
const STORE = "work";

type Key = [time: number, chance: number];
/** What session storage holds: the value, or its key in IndexedDB. */
type Entry<T> = { value: T } | { large: Key };

const store = createStore(PREFIX + STORE, STORE);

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
  if ("large" in entry) await set(entry.large, value, store);
  if (earlier && "large" in earlier) await del(earlier.large, store);
}

export async function recall<T>(key: string): Promise<T | undefined> {
  try {
    const entry = entryAt<T>(key);
    return entry && "large" in entry ? await get<T>(entry.large, store) : entry?.value;
  } catch {
    return undefined;
  }
}

/** Deletes the large data that closed tabs left behind. */
export async function forgetOld(): Promise<void> {
  try {
    const isOld = ([time]: Key) => time < Date.now() - KEPT_MS;
    await delMany((await keys<Key>(store)).filter(isOld), store);
  } catch {
    // Where the browser keeps nothing, there is nothing to delete.
  }
}
