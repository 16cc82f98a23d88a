// Turns a sheet of a workbook into text, on a worker of its own.

import { loadSheets } from "#sheets";
import type * as Sheets from "../generated/sheets/wasm.js";
import { localLink, type Program, workerLink } from "./link.js";
import { compile } from "./module.js";
import { Thread, WorkerDied } from "./thread.js";

/** A zip archive (.xlsx, .ods) and a compound file (.xls). */
const SIGNATURES = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];

let loaded: Program | undefined;

export function isStored(bytes: Uint8Array): boolean {
  return SIGNATURES.some((signature) => signature.every((byte, i) => bytes[i] === byte));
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
  { sheet }: { sheet?: string; hidden?: boolean },
  { signal, workers }: { signal?: AbortSignal; workers?: number },
): Promise<Sheets.Sheet> {
  loaded ??= await loadProgram();
  signal?.throwIfAborted();
  const thread = new Thread<typeof Sheets>((listener) =>
    (workers === 0 ? localLink : workerLink)(listener, loaded),
  );
  const stop = () => thread.stop();
  signal?.addEventListener("abort", stop);
  try {
    return await thread.call("convert", bytes, sheet, limit);
  } catch (cause) {
    signal?.throwIfAborted();
    if (!(cause instanceof WorkerDied)) throw cause;
    throw new Error("The workbook is damaged, or too large to read. Save the sheet as CSV.", { cause });
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
