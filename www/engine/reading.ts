// Feeds inputs to the reader on a worker.

import type { Note, Reader, Reading, TableOptions } from "#wasm/wasm.js";
import { bytesOf, decode, type Input, nameOf, sizeOf, slices } from "./input.js";
import { threads, withReplay } from "./pool.js";
import { move, type Remote, type Thread } from "./thread.js";
import { isWorkbook, readSheet } from "./workbook.js";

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

async function textOf(
  input: Input,
  thread: Thread,
  options: ReadOptions,
): Promise<Sheets & { text: string }> {
  if (typeof input === "string") return { text: input, sheets: [] };
  const bytes = await bytesOf(input);
  if (!isWorkbook(bytes)) return { text: decode(bytes), sheets: [] };
  return readSheet(bytes, await thread.call("maxFileBytes"), options);
}

async function load(
  reader: Remote<Reader>,
  { text, ...sheets }: Sheets & { text: string },
  report: (share: number) => void,
): Promise<Sheets> {
  if (sheets.sheet !== undefined) await reader.call("open", text.length, true);
  for (const [slice, share] of slices(text)) {
    await reader.call("push", move(slice));
    report(LOADING * share);
  }
  return sheets;
}

function sheetNote({ sheet, sheets }: Sheets): Note<string> {
  return { code: "sheet", message: `Read the sheet “${sheet}”, one of ${sheets.length}.` };
}

/** As `read`, but a problem that other options could mend is returned, with what was found. */
export async function inspect(
  input: Input | Iterable<Input>,
  options: ReadOptions = {},
): Promise<ReadResult> {
  const isList = typeof input === "object" && input && Symbol.iterator in input && !ArrayBuffer.isView(input);
  const inputs = (isList ? [...input] : [input]) as Input[];
  const { signal, workers, onProgress, sheet: _, ...tableOptions } = options;
  return withReplay(async () => {
    signal?.throwIfAborted();
    const [thread] = threads(workers);
    const reader = await thread.create("Reader", inputs.map(nameOf), tableOptions);
    let shown = 0;
    try {
      let sheets: Sheets = { sheets: [] };
      const notes: Note<string>[] = [];
      for (const [index, one] of inputs.entries()) {
        const report = (share: number) => {
          signal?.throwIfAborted();
          shown = Math.max(shown, (index + share) / inputs.length);
          onProgress?.(shown);
        };
        // This refuses a file that is too large before any of it is loaded.
        await reader.call("open", sizeOf(one), false);
        const loaded = await load(reader, await textOf(one, thread, options), report);
        if (loaded.sheets.length > 1 && options.sheet === undefined) notes.push(sheetNote(loaded));
        if (inputs.length === 1) sheets = loaded;
        for (let done = 0; done < 1; ) {
          done = await reader.call("advance");
          report(LOADING + (1 - LOADING) * done);
        }
      }
      const reading = await reader.call("finish");
      signal?.throwIfAborted();
      return { ...reading, ...sheets, notes: [...notes, ...reading.notes] };
    } finally {
      reader.free();
    }
  });
}
