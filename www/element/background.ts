// Elements that nobody has scrolled to are computed all the same, since a page may be printed at any time
// and `beforeprint` cannot wait for workers. They go one at a time, and after those in sight.

const DELAY_MS = 2000;

/** What starts each element that is waiting, in the order of their arrival. */
const waiting = new Set<() => Promise<void>>();
let isWorking = false;

async function work(): Promise<void> {
  for (const start of waiting) {
    waiting.delete(start);
    await start();
  }
  isWorking = false;
}

/** `start` resolves when the element has finished. */
export function enqueue(start: () => Promise<void>): void {
  waiting.add(start);
  if (!isWorking) setTimeout(work, DELAY_MS);
  isWorking = true;
}

export function dequeue(start: () => Promise<void>): void {
  waiting.delete(start);
}
