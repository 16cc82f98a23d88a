// The threads that all runs on a page, or in a process, share.

import { localLink, workerLink } from "./link.js";
import { Thread, WorkerDied } from "./thread.js";

const MAX_WORKERS = 16;
/** More workers than the default number of chains would have little to do. */
const DEFAULT_WORKERS = 4;
const ATTEMPTS = 3;

const workers: Thread[] = [];
const local = new Thread(localLink);

export type Threads = [Thread, ...Thread[]];

/** `count` workers, the least busy first; for 0, the calling thread. */
export function threads(count?: number): Threads {
  count ??= Math.min(DEFAULT_WORKERS, globalThis.navigator?.hardwareConcurrency ?? 2);
  if (!Number.isInteger(count) || count < 0 || count > MAX_WORKERS) {
    throw new Error(`The option workers must be a whole number from 0 to ${MAX_WORKERS}, not ${count}.`);
  }
  while (workers.length < count) workers.push(new Thread(workerLink));
  const [first = local, ...rest] = workers.slice(0, count).sort((a, b) => a.load - b.load);
  return [first, ...rest];
}

/** Runs `work` again if a worker dies under it. Work is seeded, so the answer is the same. */
export async function withReplay<T>(work: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof WorkerDied) || attempt === ATTEMPTS) throw error;
    }
  }
}
