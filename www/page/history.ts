// The versions of the document, for undo and redo, and the user's recent data. No DOM.

import { blankDoc, countOwn, type Doc, newId, partsOf, sameData } from "./document.js";

const MAX_STEPS = 100;
/** Edits of one kind that follow each other within this time are undone together. */
const PAUSE_MS = 1000;

export interface Timeline {
  steps: Doc[];
  /** The index of the present step. */
  at: number;
  /** The latest version of each of the user's data sets, the newest first. Only the user removes any. */
  recent: Doc[];
}

export class History {
  timeline: Timeline;
  #gesture: { name: string; time: number } | undefined;

  constructor(timeline: Timeline) {
    this.timeline = timeline;
  }

  static of(doc: Doc): History {
    return new History({ steps: [doc], at: 0, recent: [] });
  }

  get present(): Doc {
    return this.timeline.steps[this.timeline.at] as Doc;
  }

  /** The recent data that are not on show. Edited examples come after all the user's own. */
  get others(): Doc[] {
    const others = this.timeline.recent.filter((doc) => !sameData(doc, this.present));
    return others.toSorted((a, b) => Math.sign(countOwn(b)) - Math.sign(countOwn(a)));
  }

  /** `gesture` names a run of small edits, such as typing in one box. */
  commit(next: Doc, gesture?: string): void {
    const { steps, at, recent } = this.timeline;
    const { present } = this;
    // An edit of an undone version must not overwrite the later one.
    const latest = recent.find((doc) => doc.id === next.id);
    const isBranch = latest && !sameData(latest, present) && !sameData(latest, next);
    const doc = isBranch ? { ...next, id: newId() } : next;

    const time = performance.now();
    const last = this.#gesture;
    const goesOn = last && last.name === gesture && time - last.time < PAUSE_MS && doc.id === present.id;
    this.#gesture = gesture === undefined ? undefined : { name: gesture, time };
    const kept = [...steps.slice(0, goesOn ? at : at + 1), doc].slice(-MAX_STEPS);
    const isRecent = doc.isOwn && partsOf(doc).length > 0;
    const rest = recent.filter((other) => other.id !== doc.id && !sameData(other, doc));
    this.timeline = { steps: kept, at: kept.length - 1, recent: isRecent ? [doc, ...rest] : recent };
  }

  canStep(by: -1 | 1): boolean {
    return this.timeline.steps[this.timeline.at + by] !== undefined;
  }

  /** Undoes with -1, and redoes with 1. */
  step(by: -1 | 1): void {
    this.#gesture = undefined;
    if (this.canStep(by)) this.timeline = { ...this.timeline, at: this.timeline.at + by };
  }

  /** Removes every version of the documents that `isGone` picks. */
  forget(isGone: (doc: Doc) => boolean): void {
    this.timeline = without(this.timeline, isGone);
  }
}

/** If the present step goes, a blank one takes its place, so that no other data pass for it. */
export function without({ steps, at, recent }: Timeline, isGone: (doc: Doc) => boolean): Timeline {
  const kept = (docs: Doc[]) => docs.filter((doc) => !isGone(doc));
  const [past, [present = blankDoc()]] = [kept(steps.slice(0, at)), kept(steps.slice(at, at + 1))];
  return { steps: [...past, present, ...kept(steps.slice(at + 1))], at: past.length, recent: kept(recent) };
}
