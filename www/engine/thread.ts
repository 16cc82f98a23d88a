// Typed calls into the wasm module on another thread.

import type { Link, Listener } from "./link.js";
import type { Wasm } from "./module.js";
import { buffersIn, type Reply, type Request } from "./protocol.js";

/**
 * A worker with requests pending that says nothing for this many ticks is taken for dead. While this
 * thread is busy or asleep it can hear no reply, and all that time is one tick.
 */
const DEADLINE_TICKS = 20;
const TICK_MS = 1000;
/** A worker that holds nothing for this long is stopped, which returns its memory. */
const IDLE_MS = 15_000;

type Functions<T> = { [K in keyof T as T[K] extends (...args: never[]) => unknown ? K : never]: T[K] };
type Classes = {
  [K in keyof Wasm as Wasm[K] extends new (...args: never[]) => unknown ? K : never]: Wasm[K];
};
type Arguments<F> = F extends (...args: infer A) => unknown ? A : never;
type Returned<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

/** A wasm object that lives on a thread. */
export interface Remote<T> {
  call<K extends keyof Functions<T> & string>(name: K, ...args: Arguments<T[K]>): Promise<Returned<T[K]>>;
  /** Calls a method that returns another object, which the caller must free. */
  derive<K extends keyof Functions<T> & string>(
    name: K,
    ...args: Arguments<T[K]>
  ): Promise<Remote<Returned<T[K]>>>;
  free(): void;
}

/** The worker died, and with it the objects that it held. The next call starts another. */
export class WorkerDied extends Error {}

const movable = new WeakSet<object>();

/** Marks bytes as no longer needed here, so that a call moves them instead of copying. */
export function move<T extends ArrayBufferView>(view: T): T {
  movable.add(view.buffer);
  return view;
}

/** One worker's life, from its start to its death. */
interface Life {
  link: Promise<Link>;
  pending: Map<number, { resolve(value: unknown): void; reject(error: Error): void }>;
  objects: number;
  death?: Error;
}

/** A worker that starts on first use, stops when idle and is replaced when it dies. */
export class Thread<Exports = Wasm> {
  #open: (listener: Listener) => Promise<Link>;
  #life: Life | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #nextId = 0;

  constructor(open: (listener: Listener) => Promise<Link>) {
    this.#open = open;
  }

  /** How much the thread has to do and to hold. */
  get load(): number {
    return this.#life ? this.#life.pending.size + this.#life.objects : 0;
  }

  /** Starts the worker ahead of its first request. */
  warm(): void {
    this.#watch(this.#live());
  }

  /** Calls an exported function. */
  call<K extends keyof Functions<Exports> & string>(
    name: K,
    ...args: Arguments<Exports[K]>
  ): Promise<Returned<Exports[K]>> {
    return this.#ask(this.#live(), { kind: "call", id: this.#nextId++, name, args });
  }

  /** Constructs an exported class. The caller must free the object. */
  async create<K extends keyof Classes & string>(
    name: K,
    ...args: ConstructorParameters<Classes[K]>
  ): Promise<Remote<InstanceType<Classes[K]>>> {
    return this.#hold(this.#live(), { kind: "create", id: this.#nextId++, name, args });
  }

  /** Stops the worker now. */
  stop(): void {
    if (this.#life) this.#end(this.#life, new WorkerDied("The worker was stopped."));
  }

  async #hold<T>(life: Life, request: Request): Promise<Remote<T>> {
    const object: number = await this.#ask(life, request);
    life.objects++;
    this.#watch(life);
    return {
      call: (name, ...args) => this.#ask(life, { kind: "invoke", id: this.#nextId++, object, name, args }),
      derive: (name, ...args) => this.#hold(life, { kind: "derive", id: this.#nextId++, object, name, args }),
      free: () => {
        life.objects--;
        // If the worker has died, the object went with it.
        this.#ask(life, { kind: "drop", id: this.#nextId++, object }).catch(() => {});
      },
    };
  }

  #live(): Life {
    if (this.#life) return this.#life;
    const life: Life = {
      link: this.#open({
        onReply: (reply) => this.#settle(life, reply),
        onDeath: (cause) => this.#die(life, cause),
      }),
      pending: new Map(),
      objects: 0,
    };
    life.link.catch((error: Error) => this.#end(life, error));
    this.#life = life;
    return life;
  }

  #ask<T>(life: Life, request: Request): Promise<T> {
    if (life.death) return Promise.reject(life.death);
    const transfer = buffersIn(request).filter((buffer) => movable.has(buffer));
    return new Promise((resolve, reject) => {
      life.pending.set(request.id, { resolve, reject });
      this.#watch(life);
      life.link
        .then((link) => link.send(request, transfer))
        .catch((error: Error) =>
          this.#settle(life, { kind: "refused", id: request.id, message: error.message }),
        );
    });
  }

  #settle(life: Life, reply: Reply): void {
    if (reply.kind === "crashed") {
      this.#die(life, reply.message);
      return;
    }
    const waiting = life.pending.get(reply.id);
    life.pending.delete(reply.id);
    this.#watch(life);
    if (reply.kind === "done") waiting?.resolve(reply.value);
    else waiting?.reject(new Error(reply.message));
  }

  #watch(life: Life): void {
    if (life.death) return;
    const busy = life.pending.size > 0;
    life.link.then(
      (link) => link.setBusy?.(busy),
      () => {},
    );
    clearTimeout(this.#timer);
    if (busy) this.#countDown(life, DEADLINE_TICKS);
    else if (life.objects === 0) this.#after(IDLE_MS, () => this.stop());
  }

  #countDown(life: Life, ticks: number): void {
    if (ticks === 0) this.#die(life, "it stopped answering");
    else this.#after(TICK_MS, () => this.#countDown(life, ticks - 1));
  }

  #after(ms: number, action: () => void): void {
    this.#timer = setTimeout(action, ms);
    this.#timer.unref?.();
  }

  #die(life: Life, cause: string): void {
    this.#end(life, new WorkerDied(`A worker failed: ${cause}.`));
  }

  #end(life: Life, death: Error): void {
    if (life.death) return;
    life.death = death;
    this.#life = undefined;
    clearTimeout(this.#timer);
    life.link.then(
      (link) => link.close(),
      () => {},
    );
    for (const waiting of life.pending.values()) waiting.reject(death);
  }
}
