// `compare`: drives the stages of a run (src/compare/run.rs) across the pool's threads.

import type { Chains, Comparison, Run, Settings } from "#wasm/wasm.js";
import { type GroupInput, toGroups } from "./groups.js";
import { type Threads, threads, withReplay } from "./pool.js";
import { move, type Remote } from "./thread.js";

/** A chain works this long before it reports, which is also how soon it stops when cancelled. */
const CHUNK_MS = 20;
/** The least time between updates. They are rarer where a summary takes long to make. */
const UPDATE_MS = 80;

export interface CompareOptions extends Settings {
  /** How many workers to use; 0 runs on the calling thread. It does not change the result. */
  workers?: number;
  /** Gets estimates on the way, each with `done` false. */
  onUpdate?: (estimate: Comparison) => void;
  signal?: AbortSignal;
}

/** Estimates each group's density, and how far apart each pair of them is. */
export async function compare(
  groups: readonly GroupInput[],
  options: CompareOptions = {},
): Promise<Comparison> {
  const { workers, onUpdate, signal, ...settings } = options ?? {};
  if (onUpdate !== undefined && typeof onUpdate !== "function")
    throw new Error("The option onUpdate must be a function.");
  signal?.throwIfAborted();
  const data = toGroups(groups);
  let onAbort = (): void => {};
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => reject(signal?.reason);
    signal?.addEventListener("abort", onAbort);
  });
  const attempt = async (): Promise<Comparison> => {
    const driver = new Driver(threads(workers), workers === 0, onUpdate, signal);
    try {
      return await driver.run(driver.threads[0].create("Run", data, settings));
    } finally {
      driver.close();
    }
  };
  try {
    return await Promise.race([aborted, withReplay(attempt)]);
  } finally {
    signal?.removeEventListener("abort", onAbort);
  }
}

/** One attempt at a run. It pulls: nothing goes on in a worker unless it asks. */
class Driver {
  #held: Promise<Remote<unknown>>[] = [];
  #closed = false;
  #nextUpdate = 0;
  #nextPause = performance.now() + CHUNK_MS;

  constructor(
    readonly threads: Threads,
    private readonly onCallingThread: boolean,
    private readonly onUpdate: CompareOptions["onUpdate"],
    private readonly signal: AbortSignal | undefined,
  ) {
    for (const thread of threads) thread.warm();
  }

  async run(created: Promise<Remote<Run>>): Promise<Comparison> {
    const run = await this.#hold(created);
    await this.#proceed();
    if (this.onUpdate) await this.#update(() => run.call("sketch"));
    for (let jobs = await run.call("jobs", []); jobs.length > 0; )
      jobs = await run.call("jobs", await this.#fit(jobs));
    const count = await run.call("start");
    const hosts = await Promise.all(
      this.threads.slice(1, 1 + count).map(async (thread) => {
        const plan = await run.call("plan");
        await this.#proceed();
        return this.#hold(thread.create("Chains", move(plan)));
      }),
    );
    // The run's own thread takes its turn last, so any odd chain goes elsewhere.
    const chains = Array.from({ length: count }, (_, index) => hosts[index % this.threads.length]);
    for (;;) {
      await Promise.all(chains.map((host, index) => this.#sample(run, host, index)));
      const thinning = await run.call("conclude");
      if (thinning === undefined) break;
      await Promise.all(hosts.map((host) => host.call("extend", thinning)));
    }
    return (await run.call("summary")) as Comparison;
  }

  close(): void {
    this.#closed = true;
    for (const held of this.#held)
      held.then(
        (object) => object.free(),
        () => {},
      );
  }

  #hold<T>(created: Promise<Remote<T>>): Promise<Remote<T>> {
    this.#held.push(created);
    return created;
  }

  /** Each thread takes the next job as soon as it is free. */
  async #fit(jobs: Uint8Array[]): Promise<Uint8Array[]> {
    const fits: Uint8Array[] = [];
    const queue = jobs.entries();
    await Promise.all(
      this.threads.map(async (thread) => {
        for (const [index, job] of queue) {
          await this.#proceed();
          fits[index] = move(await thread.call("runJob", move(job)));
        }
      }),
    );
    return fits;
  }

  /** Without a `host`, the chain is on the run's own thread. */
  async #sample(run: Remote<Run>, host: Remote<Chains> | undefined, index: number): Promise<void> {
    let accepted: Promise<unknown> | undefined;
    for (;;) {
      await this.#proceed();
      // The chain need not wait while its last chunk is recorded.
      const advanced = host ? host.call("advance", index, CHUNK_MS) : run.call("advance", index, CHUNK_MS);
      const [chunk] = await Promise.all([advanced, accepted]);
      if (!chunk) return;
      const recorded = chunk === true ? Promise.resolve() : run.call("accept", index, move(chunk));
      accepted = recorded.then(() => {
        if (this.onUpdate && performance.now() >= this.#nextUpdate)
          return this.#update(() => run.call("summary"));
      });
      // It is awaited in the next turn, unless the run is cancelled first.
      accepted.catch(() => {});
    }
  }

  async #update(estimate: () => Promise<Comparison | undefined>): Promise<void> {
    if (this.#closed) return;
    const asked = performance.now();
    this.#nextUpdate = Number.POSITIVE_INFINITY;
    const result = await estimate();
    const now = performance.now();
    this.#nextUpdate = result ? now + Math.max(UPDATE_MS, 3 * (now - asked)) : now;
    if (result && !this.#closed && !this.signal?.aborted) this.onUpdate?.(result);
  }

  /** Throws if the run is over. On the calling thread, it first lets other events through. */
  async #proceed(): Promise<void> {
    if (this.onCallingThread && performance.now() >= this.#nextPause) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#nextPause = performance.now() + CHUNK_MS;
    }
    this.signal?.throwIfAborted();
    if (this.#closed) throw new Error("The run is over.");
  }
}
