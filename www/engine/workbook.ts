// Has a workbook, a Parquet or a Stata file turned into text, on a worker of its own.

import { loadSheets } from "#sheets";
import { localLink, type Program, workerLink } from "./link.js";
import { compile } from "./module.js";
import type * as Stored from "./stored.js";
import { Thread, WorkerDied } from "./thread.js";

/** How files start: .xlsx and .ods; .xls; Parquet; Stata from release 13, and before it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are bytes
const SIGNATURES = /^(PK\x03\x04|\xd0\xcf\x11\xe0|PAR1\x15|<stata_dta>|[i-s][\x01\x02]\x01)/;

let loaded: Program | undefined;

export function isStored(bytes: Uint8Array): boolean {
  return SIGNATURES.test(String.fromCharCode(...bytes.subarray(0, 11)));
}

async function loadProgram(): Promise<Program> {
  const { convert, init, packed, script } = await loadSheets().catch((cause: unknown) => {
    throw new Error("The workbook reader could not be loaded. Check the connection, or use CSV.", { cause });
  });
  const module = compile(packed);
  return {
    script,
    module: () => module,
    load: () => init({ module_or_path: module }).then(() => ({ convert })),
  };
}

export async function readStored(
  bytes: Uint8Array,
  limit: number,
  { sheet, hidden = false }: { sheet?: string; hidden?: boolean },
  { signal, workers }: { signal?: AbortSignal; workers?: number },
): ReturnType<typeof Stored.convert> {
  loaded ??= await loadProgram();
  signal?.throwIfAborted();
  const thread = new Thread<typeof Stored>((listener) =>
    (workers === 0 ? localLink : workerLink)(listener, loaded),
  );
  const stop = () => thread.stop();
  signal?.addEventListener("abort", stop);
  try {
    return await thread.call("convert", bytes, sheet, hidden, limit);
  } catch (cause) {
    signal?.throwIfAborted();
    if (!(cause instanceof WorkerDied)) throw cause;
    throw new Error("The file is damaged, or too large to read. Save the data as CSV.", { cause });
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
