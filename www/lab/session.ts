// Keeps the results in line with the state.

import type { LabBoard, State } from "#wasm/wasm.js";
import { here, withDriver } from "../engine/driver.js";
import type { Wasm } from "../engine/module.js";
import type { Thread } from "../engine/thread.js";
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
    let [shown, nextUpdate] = [false, 0];
    let board: LabBoard | undefined;
    const show = (board: LabBoard): void => {
      this.audience.show(board, state);
      if (this.#shown !== board) this.#shown?.free();
      [this.#shown, shown] = [board, true];
      nextUpdate = performance.now() + UPDATE_MS;
    };
    const onUpdate = (board: LabBoard): void => {
      if (board.done === board.jobs) return;
      this.audience.progress(board.done / board.jobs);
      if (PAGES[state.page].study && performance.now() >= nextUpdate) show(board);
    };
    try {
      await withDriver({ signal: abort.signal, onUpdate }, async (driver) => {
        if (!shown) board?.free();
        const fresh = new this.wasm.LabBoard(state);
        [board, shown] = [fresh, false];
        onUpdate(fresh);
        const hire = (thread: Thread) => thread.create("LabExecutor");
        await driver.run(here(fresh), { onFirstThread: false }, hire, async () => fresh);
        if (!abort.signal.aborted) show(fresh);
      });
    } catch (error) {
      if (!abort.signal.aborted) this.audience.fail(error);
    }
    const replaced = abort.signal.aborted;
    if (!shown) board?.free();
    if (replaced) return;
    this.#running = undefined;
    if (this.#wanted && keyOf(this.#wanted) !== keyOf(state)) void this.#run(this.#wanted);
    else this.audience.progress(1);
  }
}
