// Keeps the history of this tab across reloads. The timeline is small, and is written to session storage at
// each edit. Each part that holds data is written once, beside it or in the vault, however many versions
// share it.

import { isObject } from "../element/data.js";
import { type Doc, newId, partsOf } from "./document.js";
import { type Timeline, without } from "./history.js";
import { deposit, erase, newTicket, sweep, type Ticket, withdraw } from "./vault.js";

const TIMELINE = "howalike-timeline";
const PART = "howalike-part-";
/** Session storage holds about five million characters, and writing many stalls the page. */
const MAX_SMALL_PART = 250_000;
const MAX_SMALL_PARTS = 2_000_000;

/** Where a part is: in session storage, with its length, or else in the vault. */
interface Place extends Ticket {
  length?: number;
  /** The name, if the part is a file. */
  file?: string;
}

interface Stored {
  /** Each part stands as `{ $part: id }`. */
  timeline: string;
  places: Place[];
}

const toJson = (part: object) =>
  JSON.stringify(part, (_, value) => (value instanceof Float64Array ? { floats: Array.from(value) } : value));
const fromJson = (text: string): object =>
  JSON.parse(text, (_, value) => (value?.floats ? Float64Array.from(value.floats) : value));
const partsIn = ({ steps, recent }: Timeline) => new Set([...steps, ...recent].flatMap(partsOf));

function storedText(): string | null {
  try {
    return sessionStorage.getItem(TIMELINE);
  } catch {
    // Storage is blocked, so nothing was kept.
    return null;
  }
}

async function fetchPart(place: Place): Promise<object> {
  if (place.length !== undefined) return fromJson(sessionStorage.getItem(PART + place.id) ?? "");
  const bytes = await withdraw(place);
  return place.file === undefined ? fromJson(await bytes.text()) : new File([bytes], place.file);
}

export class TabStorage {
  #places = new Map<object, Place>();
  /** The parts that the vault has not confirmed. */
  #unsaved = new Set<object>();
  #isRefused = false;
  /** The timeline as this page last wrote or read it. */
  #text: string | null = null;

  /** Whether another page in this tab has gone on with the history, while this one slept. */
  get isOvertaken(): boolean {
    return storedText() !== this.#text;
  }

  /** Whether leaving the page now would lose any of the user's data. */
  isBehind({ recent }: Timeline): boolean {
    return recent.some((doc) => this.#isRefused || partsOf(doc).some((part) => this.#unsaved.has(part)));
  }

  keep(timeline: Timeline): void {
    try {
      const parts = partsIn(timeline);
      for (const [part, { id }] of this.#places) {
        if (parts.has(part)) continue;
        // What is in the vault stays, since a duplicate of this tab may need it.
        sessionStorage.removeItem(PART + id);
        this.#places.delete(part);
        this.#unsaved.delete(part);
      }
      for (const part of parts) if (!this.#places.has(part)) this.#place(part);
      const refer = (_: string, value: object) =>
        isObject(value) && this.#places.has(value) ? { $part: this.#places.get(value)?.id } : value;
      const stored: Stored = {
        timeline: JSON.stringify(timeline, refer),
        places: [...this.#places.values()],
      };
      const text = JSON.stringify(stored);
      sessionStorage.setItem(TIMELINE, text);
      this.#text = text;
      this.#isRefused = false;
    } catch {
      this.#isRefused = true;
    }
  }

  /** As `keep`, but what the timeline has lost is deleted from the vault too. */
  purge(timeline: Timeline): void {
    const parts = partsIn(timeline);
    const gone = [...this.#places].flatMap(([part, place]) => (parts.has(part) ? [] : [place]));
    this.keep(timeline);
    // Without its key, what cannot be deleted is unreadable all the same.
    erase(gone).catch(() => {});
  }

  /** What this tab kept last, if anything, and whether the browser has lost some of it. */
  async recall(): Promise<{ timeline: Timeline; hasLost: boolean } | undefined> {
    this.#text = storedText();
    const stored: Stored | null = JSON.parse(this.#text ?? "null");
    const known = new Map([...this.#places].map(([part, { id }]) => [id, part]));
    const fetched = await Promise.all(
      (stored?.places ?? []).map(async (place) => {
        const part = known.get(place.id) ?? (await fetchPart(place).catch(() => undefined));
        return part ? [[part, place] as const] : [];
      }),
    );
    this.#places = new Map(fetched.flat());
    this.renew()
      .then(sweep)
      .catch(() => {});
    if (!stored) return undefined;
    const parts = new Map([...this.#places].map(([part, { id }]) => [id, part]));
    const lost = {};
    const all: Timeline = JSON.parse(stored.timeline, (_, value) =>
      value?.$part ? (parts.get(value.$part) ?? lost) : value,
    );
    const isLost = (doc: Doc) => partsOf(doc).includes(lost);
    return { timeline: without(all, isLost), hasLost: all.recent.some(isLost) };
  }

  /** Tells the vault that this tab still needs its parts, and puts back any that are gone. */
  async renew(): Promise<void> {
    const large = [...this.#places].filter(([, place]) => place.length === undefined);
    await Promise.all(large.map(([part, place]) => this.#deposit(part, place)));
  }

  #place(part: object): void {
    const id = newId();
    const text = part instanceof File ? undefined : toJson(part);
    const used = [...this.#places.values()].reduce((sum, { length = 0 }) => sum + length, 0);
    if (text !== undefined && text.length <= Math.min(MAX_SMALL_PART, MAX_SMALL_PARTS - used)) {
      sessionStorage.setItem(PART + id, text);
      this.#places.set(part, { id, length: text.length });
      return;
    }
    const place = { ...newTicket(id), file: part instanceof File ? part.name : undefined };
    this.#places.set(part, place);
    this.#unsaved.add(part);
    this.#deposit(part, place, text);
  }

  #deposit(part: object, place: Place, text?: string): Promise<unknown> {
    return deposit(place, () => (part instanceof File ? part : new Blob([text ?? toJson(part)]))).then(
      () => this.#unsaved.delete(part),
      () => this.#unsaved.add(part),
    );
  }
}
