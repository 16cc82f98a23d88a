// A table that is kept on a worker: its inputs are parsed once, and read under any roles.

import type { InputFacts, Labels, Outcomes, Reader, Reading, Row, TableOptions } from "#wasm/wasm.js";
import { type Input, nameOf, sizeOf, snapshot } from "./input.js";
import { threads, withReplay } from "./pool.js";
import { move, type Remote, type Thread, WorkerDied } from "./thread.js";
import { isStored, readStored } from "./workbook.js";

export interface RunOptions {
  signal?: AbortSignal;
  /** 0 reads on the calling thread. */
  workers?: number;
  /** Called with the share that is done, up to 1. */
  onProgress?: (share: number) => void;
}

/** An input under the options that bear on its parsing. */
interface Source {
  input: Input;
  format: Pick<TableOptions, "hidden" | "separator" | "header" | "byRow"> & { sheet?: string };
  /** The reader's name for it. */
  key: number;
  /** Its content when it was asked for, until that is parsed. */
  content?: ReturnType<typeof snapshot>;
}

interface Request {
  sources: Source[];
  options: TableOptions;
}

/** The reader on one worker, and what it holds. */
interface Session {
  thread: Thread;
  reader: Remote<Reader>;
  parsed: Set<number>;
  shown?: Request;
}

const keysOf = (sources: Source[]): Uint32Array => Uint32Array.from(sources, ({ key }) => key);

export class Table {
  #session: Session | undefined;
  /** The last request that was read. */
  #shown: Request | undefined;
  /** The sources of that request, and of the latest. */
  #known: Source[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #workers: number | undefined;
  #nextKey = 0;

  /**
   * Reads the inputs as one table. An input that is the same (===) as in the last call, in the same
   * format, is not parsed again. A problem that other options could mend is returned, not thrown.
   */
  async read(inputs: readonly Input[], given: TableOptions = {}, run: RunOptions = {}): Promise<Reading> {
    const options: TableOptions = JSON.parse(JSON.stringify(given));
    const request = { sources: inputs.map((input, index) => this.#source(input, options, index)), options };
    this.#known = [...(this.#shown?.sources ?? []), ...request.sources];
    this.#workers = run.workers;
    const reading = await this.#ask(async (session) => {
      const reading = await this.#show(session, request, run);
      this.#shown = request;
      return reading;
    });
    run.onProgress?.(1);
    run.signal?.throwIfAborted();
    return reading;
  }

  /** Rows of one input under the last reading, counting its titles and headings. */
  rows(input: number, start: number, count: number): Promise<Row[]> {
    return this.lend((reader) => reader.call("rows", input, start, count));
  }

  /** A column's first labels that contain `search`, in natural order. */
  labels(column: string, search = "", limit = 200): Promise<Labels> {
    return this.lend((reader) => reader.call("labels", column, search, limit));
  }

  /** Every column that the last reading's groups can be compared on, or every label of its split. */
  async outcomes(): Promise<Outcomes> {
    const { outcomes, skipped } = await this.lend((reader) => reader.call("outcomes"));
    const { value: _, order: __, filter, ...base } = this.#shown?.options ?? {};
    const whole = ({ options, ...outcome }: Outcomes["outcomes"][number]) => ({
      ...outcome,
      options: { ...base, ...options, filter: { ...filter, ...options.filter } },
    });
    return { outcomes: outcomes.map(whole), skipped };
  }

  /** Lends the reader that holds the last reading, with its thread. */
  lend<T>(use: (reader: Session["reader"], thread: Thread) => Promise<T>): Promise<T> {
    return this.#ask(async (session) => {
      if (!this.#shown) throw new Error("No table has been read.");
      if (session.shown !== this.#shown) await this.#show(session, this.#shown, {});
      return use(session.reader, session.thread);
    });
  }

  /** Frees the worker's memory, once what was asked is done. */
  close(): void {
    this.#known = [];
    this.#queue = this.#queue.then(() => {
      this.#session?.reader.free();
      this.#session = this.#shown = undefined;
    });
  }

  #source(input: Input, { sheet, hidden, separator, header, byRow }: TableOptions, index: number): Source {
    sizeOf(input);
    const own = (Array.isArray(sheet) ? sheet[index] : sheet)?.toString();
    const format = { sheet: own, hidden, separator, header, byRow };
    const isSame = (known: Source) =>
      known.input === input && JSON.stringify(known.format) === JSON.stringify(format);
    return this.#known.find(isSame) ?? { input, format, key: this.#nextKey++, content: snapshot(input) };
  }

  /** Does one thing at a time, and does it again on a new worker if the old one dies. */
  #ask<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const attempt = async () => {
      try {
        if (!this.#session) {
          const [thread] = threads(this.#workers);
          this.#session = { thread, reader: await thread.create("Reader"), parsed: new Set() };
        }
        return await work(this.#session);
      } catch (error) {
        if (error instanceof WorkerDied) this.#session = undefined;
        throw error;
      }
    };
    const result = this.#queue.then(() => withReplay(attempt));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #show(session: Session, request: Request, run: RunOptions): Promise<Reading> {
    const { reader, parsed } = session;
    const { sources, options } = request;
    run.signal?.throwIfAborted();
    await reader.call("check", options);
    const kept = keysOf([...sources, ...(this.#shown?.sources ?? [])]);
    for (const key of parsed) if (!kept.includes(key)) parsed.delete(key);
    await reader.call("keep", kept);
    for (const [index, source] of sources.entries()) {
      if (parsed.has(source.key)) continue;
      const onProgress = (share: number) => run.onProgress?.((index + 0.95 * share) / sources.length);
      await this.#parse(session, source, { ...run, onProgress }).catch((error: Error) => {
        if (sources.length === 1 || error instanceof WorkerDied || run.signal?.aborted) throw error;
        throw new Error(`${nameOf(source.input) || `Sample ${index + 1}`}: ${error.message}`, {
          cause: error,
        });
      });
      parsed.add(source.key);
    }
    run.signal?.throwIfAborted();
    const reading = await reader.call("read", keysOf(sources), options);
    session.shown = request;
    return reading;
  }

  async #parse({ thread, reader }: Session, source: Source, run: RunOptions): Promise<void> {
    const { input, format, key } = source;
    await reader.call("checkSize", sizeOf(input));
    let content = source.content ?? snapshot(input);
    source.content = undefined;
    if (typeof content !== "string" && "arrayBuffer" in content) {
      content = new Uint8Array(await content.arrayBuffer());
    }
    const facts: InputFacts = { name: nameOf(input) };
    if (typeof content !== "string" && isStored(content)) {
      const { text, ...stored } = await readStored(content, await thread.call("maxFileBytes"), format, run);
      [content, facts.stored] = [text, stored];
    }
    await reader.call("open", key, typeof content === "string" ? content : move(content), facts, format);
    for (let done = 0; done < 1;) {
      run.onProgress?.(done);
      run.signal?.throwIfAborted();
      done = await reader.call("advance");
    }
  }
}
