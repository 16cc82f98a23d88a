// Keeps the results in line with the state.

import type { LabBoard, Page, State } from "#wasm/wasm.js";
import { here, withDriver } from "../engine/driver.js";
import type { Wasm } from "../engine/module.js";
import type { Thread } from "../engine/thread.js";
import { PAGES } from "./pages.js";

/** The least time between two pictures of a study in progress. */
const UPDATE_MS = 300;

export interface Audience {
  /** The board stays valid until another is shown. */
  show(board: LabBoard, state: State): void;
  /** From 0 to 1. Once the session is not busy, the results are those of the latest state. */
  progress(share: number): void;
  fail(error: unknown): void;
}

interface Work {
  state: State;
  board: LabBoard;
  isStopped: boolean;
}

/** What the results depend on. */
function keyOf(state: State): string {
  const { page, seed, repeats } = state;
  return JSON.stringify(PAGES[page].study ? [page, seed, repeats] : { ...state, present: false });
}

export class Session {
  #wanted: State | undefined;
  #running: { work: Work; abort: AbortController } | undefined;
  #shown: Work | undefined;
  /** A study waits, as far as it has come, while another page is open. */
  readonly #studies = new Map<Page, Work>();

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
    if (this.#running?.work.state.page === state.page && !PAGES[state.page].study) return;
    this.#start(state);
  }

  /** Stops the open study, or goes on with it. */
  toggle(): void {
    const work = this.#wanted && this.#studies.get(this.#wanted.page);
    if (!work) return;
    work.isStopped = this.busy;
    this.#start(work.state);
  }

  #start(state: State): void {
    const [before, kept] = [this.#running, this.#studies.get(state.page)];
    before?.abort.abort();
    const isSame = kept && keyOf(kept.state) === keyOf(state);
    const work = isSame ? kept : { state, board: new this.wasm.LabBoard(state), isStopped: false };
    if (PAGES[state.page].study) this.#studies.set(state.page, work);
    const isOver = work.isStopped || work.board.done === work.board.jobs;
    this.#running = isOver ? undefined : { work, abort: new AbortController() };
    for (const old of new Set([before?.work, kept])) this.#release(old);
    if (PAGES[state.page].study) this.#show(work);
    this.audience.progress(work.board.done / work.board.jobs);
    if (this.#running) void this.#run(work, this.#running.abort.signal);
  }

  async #run(work: Work, signal: AbortSignal): Promise<void> {
    const { state, board } = work;
    let nextUpdate = performance.now() + UPDATE_MS;
    const onUpdate = (): void => {
      this.audience.progress(board.done / board.jobs);
      if (!PAGES[state.page].study || performance.now() < nextUpdate) return;
      this.#show(work);
      nextUpdate = performance.now() + UPDATE_MS;
    };
    try {
      await withDriver({ signal, onUpdate }, async (driver) => {
        signal.throwIfAborted();
        board.resume();
        const hire = (thread: Thread) => thread.create("LabExecutor");
        await driver.run(here(board), { onFirstThread: false }, hire, async () => board);
      });
      if (!signal.aborted) this.#show(work);
    } catch (error) {
      if (!signal.aborted) this.audience.fail(error);
    }
    if (signal.aborted) return;
    const share = board.done / board.jobs;
    this.#running = undefined;
    this.#release(work);
    if (this.#wanted && keyOf(this.#wanted) !== keyOf(state)) this.#start(this.#wanted);
    else this.audience.progress(share);
  }

  #show(work: Work): void {
    const before = this.#shown;
    this.audience.show(work.board, work.state);
    this.#shown = work;
    this.#release(before);
  }

  /** Frees a board that nothing holds any more. */
  #release(work: Work | undefined): void {
    if (![this.#shown, this.#running?.work, ...this.#studies.values()].includes(work)) work?.board.free();
  }
}
