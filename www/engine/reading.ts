// Feeds inputs to the reader on a worker.

import type { Reader, Reading, TableOptions } from "#wasm/wasm.js";
import { bytesOf, decode, type Input, nameOf, sizeOf, slices } from "./input.js";
import { threads, withReplay } from "./pool.js";
import { move, type Remote } from "./thread.js";

export interface ReadOptions extends TableOptions {
  /** The sheet of a workbook. By default, the first that has numbers. */
  sheet?: string;
  signal?: AbortSignal;
  /** 0 reads on the calling thread. */
  workers?: number;
  /** Called with the share that is done, up to 1. */
  onProgress?: (share: number) => void;
}

export interface ReadResult extends Reading {
  /** A workbook's sheets, and the one that was read. */
  sheets: string[];
  sheet?: string;
}

type Sheets = Pick<ReadResult, "sheets" | "sheet">;

/** The share of the time that goes to loading the text. */
const LOADING = 0.3;

async function load(
  reader: Remote<Reader>,
  input: Input,
  _options: ReadOptions,
  report: (share: number) => void,
): Promise<Sheets> {
  await reader.call("open", sizeOf(input), false);
  const text = typeof input === "string" ? input : decode(await bytesOf(input));
  for (const [slice, share] of slices(text)) {
    await reader.call("push", move(slice));
    report(share);
  }
  return { sheets: [] };
}

/** As `read`, but a problem that other options could mend is returned, with what was found. */
export async function inspect(
  input: Input | Iterable<Input>,
  options: ReadOptions = {},
): Promise<ReadResult> {
  const isList = typeof input === "object" && input && Symbol.iterator in input && !ArrayBuffer.isView(input);
  const inputs = (isList ? [...input] : [input]) as Input[];
  const { signal, workers, onProgress, sheet: _, ...rest } = options;
  const given = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined));
  return withReplay(async () => {
    signal?.throwIfAborted();
    const reader = await threads(workers)[0].create("Reader", inputs.map(nameOf), given);
    let shown = 0;
    try {
      let sheets: Sheets = { sheets: [] };
      for (const [index, one] of inputs.entries()) {
        const report = (share: number) => {
          signal?.throwIfAborted();
          shown = Math.max(shown, (index + share) / inputs.length);
          onProgress?.(shown);
        };
        const loaded = await load(reader, one, options, (share) => report(LOADING * share));
        if (inputs.length === 1) sheets = loaded;
        for (let done = 0; done < 1; ) {
          done = await reader.call("advance");
          report(LOADING + (1 - LOADING) * done);
        }
      }
      const reading = await reader.call("finish");
      signal?.throwIfAborted();
      return { ...reading, ...sheets };
    } finally {
      reader.free();
    }
  });
}
