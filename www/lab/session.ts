// Keeps the results in line with the state.

import type { LabBoard, State } from "#wasm/wasm.js";
import type { Wasm } from "../engine/module.js";
import { fill } from "./jobs.js";
import { PAGES } from "./pages.js";

/** The least time between two pictures of a study in progress. */
const UPDATE_MS = 300;

export interface Audience {
  /** The board stays valid until another is shown. */
  show(board: LabBoard, state: State): void;
  /** From 0 to 1, which means that the results are those of the latest state. */
  progress(share: number): void;
  fail(error: unknown): void;
}

/** What the results depend on. */
const keyOf = (state: State): string => JSON.stringify({ ...state, present: false });

export class Session {
  #wanted: State | undefined;
  #running: { state: State; abort: AbortController } | undefined;
  #shown: LabBoard | undefined;

  constructor(
    private readonly wasm: Wasm,
    private readonly audience: Audience,
  ) {}

  get busy(): boolean {
    return this.#running !== undefined;
  }

  /** While a slider moves, each run ends before the latest state starts, so pictures keep coming. */
  want(state: State): void {
    if (this.#wanted && keyOf(this.#wanted) === keyOf(state)) return;
    this.#wanted = state;
    if (this.#running?.state.page === state.page && !PAGES[state.page].study) return;
    this.#running?.abort.abort();
    void this.#run(state);
  }

  async #run(state: State): Promise<void> {
    const abort = new AbortController();
    this.#running = { state, abort };
    const board = new this.wasm.LabBoard(state);
    let [shown, nextUpdate] = [false, 0];
    const show = (): void => {
      this.audience.show(board, state);
      if (!shown) this.#shown?.free();
      [this.#shown, shown] = [board, true];
      nextUpdate = performance.now() + UPDATE_MS;
    };
    const update = (done: number): void => {
      if (done === board.jobs) return;
      this.audience.progress(done / board.jobs);
      if (PAGES[state.page].study && performance.now() >= nextUpdate) show();
    };
    update(0);
    try {
      await fill(board, state, abort.signal, update);
      if (!abort.signal.aborted) show();
    } catch (error) {
      if (!abort.signal.aborted) this.audience.fail(error);
    }
    const replaced = abort.signal.aborted;
    // After a failure, the other threads are still at work.
    abort.abort();
    if (!shown) board.free();
    if (replaced) return;
    this.#running = undefined;
    if (this.#wanted && keyOf(this.#wanted) !== keyOf(state)) void this.#run(this.#wanted);
    else this.audience.progress(1);
  }
}
