// Carries the tasks of a schedule (src/schedule) to the pool's threads, and their outcomes back.

import type { Order } from "#wasm/wasm.js";
import { type Threads, threads, withReplay } from "./pool.js";
import { move, type Remote, type Thread } from "./thread.js";

/** An executor works this long before it reports, which is also how soon it stops when cancelled. */
const TASK_MS = 20;
/** The least time between updates. They are rarer where an estimate takes long to make. */
const UPDATE_MS = 80;

/** The methods that `export_schedule!` gives a class. */
export interface Host {
  begin(remote: number, local: boolean): Order[];
  work(milliseconds: number): Order[];
  accept(executor: number, outcome: Uint8Array): Order[];
}

export interface Executor {
  perform(task: Uint8Array, milliseconds: number): Uint8Array;
}

export interface WorkOptions<Estimate> {
  /** How many workers to use; 0 runs on the calling thread. It does not change the result. */
  workers?: number;
  /** Gets estimates on the way, each with `done` false. */
  onUpdate?: (estimate: Estimate) => void;
  signal?: AbortSignal;
}

/** A host on the calling thread, whose owner frees it. */
export function here(host: Host): Pick<Remote<Host>, "call"> {
  return { call: async (name, ...args) => Reflect.apply(host[name], host, args) };
}

/** Does `work`, again if a worker dies under it, and rejects as soon as the signal aborts. */
export async function withDriver<Estimate, Result>(
  options: WorkOptions<Estimate>,
  work: (driver: Driver<Estimate>) => Promise<Result>,
): Promise<Result> {
  const { onUpdate, signal } = options;
  if (onUpdate !== undefined && typeof onUpdate !== "function")
    throw new Error("The option onUpdate must be a function.");
  signal?.throwIfAborted();
  let onAbort = (): void => {};
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => reject(signal?.reason);
    signal?.addEventListener("abort", onAbort);
  });
  const attempt = async (): Promise<Result> => {
    const driver = new Driver(options);
    try {
      return await work(driver);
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

/** One attempt at some work. It pulls: nothing goes on in a worker unless it asks. */
export class Driver<Estimate> {
  readonly threads: Threads;
  #held: Promise<{ free(): void }>[] = [];
  #closed = false;
  #nextUpdate = 0;
  #nextPause = performance.now() + TASK_MS;

  constructor(private readonly options: WorkOptions<Estimate>) {
    this.threads = threads(options.workers);
    for (const thread of this.threads) thread.warm();
  }

  /** An object on a thread, which is freed when the work is over. */
  hold<T extends { free(): void }>(created: Promise<T>): Promise<T> {
    this.#held.push(created);
    return created;
  }

  /**
   * Runs the schedule of `host` to its end. If the host lives on the first of `threads`, it works
   * there itself. `estimate` gives what `onUpdate` gets.
   */
  async run(
    host: Pick<Remote<Host>, "call">,
    { onFirstThread }: { onFirstThread: boolean },
    hire: (thread: Thread) => Promise<Pick<Remote<Executor>, "call" | "free">>,
    estimate: () => Promise<Estimate | undefined>,
  ): Promise<void> {
    await this.#proceed();
    const executors = this.threads.slice(onFirstThread ? 1 : 0).map((thread) => this.hold(hire(thread)));
    const follow = async (order: Order): Promise<Order[]> => {
      await this.#proceed();
      if (!order) return host.call("work", TASK_MS);
      const [index, task] = order;
      const outcome = await (await executors[index])?.call("perform", move(task), TASK_MS);
      await this.#proceed();
      return outcome ? host.call("accept", index, move(outcome)) : [];
    };
    await new Promise<void>((resolve, reject) => {
      let open = 0;
      const track = (orders: Promise<Order[]>): void => {
        open++;
        orders.then((next) => {
          for (const order of next) track(follow(order));
          if (--open === 0) resolve();
          else if (performance.now() >= this.#nextUpdate) this.update(estimate).catch(reject);
        }, reject);
      };
      for (const executor of executors) executor.catch(reject);
      track(host.call("begin", executors.length, onFirstThread));
    });
  }

  async update(estimate: () => Promise<Estimate | undefined>): Promise<void> {
    const { onUpdate, signal } = this.options;
    if (this.#closed || !onUpdate) return;
    const asked = performance.now();
    this.#nextUpdate = Number.POSITIVE_INFINITY;
    const result = await estimate();
    const now = performance.now();
    this.#nextUpdate = result ? now + Math.max(UPDATE_MS, 10 * (now - asked)) : now;
    if (result && !this.#closed && !signal?.aborted) onUpdate(result);
  }

  close(): void {
    this.#closed = true;
    for (const held of this.#held)
      held.then(
        (object) => object.free(),
        () => {},
      );
  }

  /** Throws if the work is over. On the calling thread, it first lets other events through. */
  async #proceed(): Promise<void> {
    if (this.options.workers === 0 && performance.now() >= this.#nextPause) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#nextPause = performance.now() + TASK_MS;
    }
    this.options.signal?.throwIfAborted();
    if (this.#closed) throw new Error("The run is over.");
  }
}
