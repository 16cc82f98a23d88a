// Runs an experiment's jobs across the pool's threads.

import type { LabBoard, State } from "#wasm/wasm.js";
import { threads, withReplay } from "../engine/pool.js";

/** With more jobs than this, each thread has its next one waiting, and works on while the page draws. */
const MANY_JOBS = 200;

/** Fills the board, calling `onJob` with the number done. Once `signal` aborts, the board is left alone. */
export async function fill(
  board: LabBoard,
  state: State,
  signal: AbortSignal,
  onJob: (done: number) => void,
): Promise<void> {
  const queue = Array.from({ length: board.jobs }).keys();
  const pool = threads();
  let done = 0;
  await Promise.all(
    (board.jobs > MANY_JOBS ? [...pool, ...pool] : pool).map(async (thread) => {
      for (const job of queue) {
        const outcome = await withReplay(() => thread.call("runLabJob", state, job));
        if (signal.aborted) return;
        board.accept(job, outcome);
        onJob(++done);
      }
    }),
  );
}
