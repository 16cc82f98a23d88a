// `read`: from text, bytes or files to groups. See docs/data-formats.md.

import type { Reading, TableOptions } from "#wasm/wasm.js";
import { type Input, listOf } from "./input.js";
import { type RunOptions, Table } from "./table.js";

export type { Input as ReadInput };
export interface ReadOptions extends TableOptions, RunOptions {}
export type ReadResult = Reading;

/**
 * Reads a list, a table or a workbook. A list of inputs is one sample each.
 * Rejects with an `Error` that names the cause; its `code` is set if other options could mend it.
 */
export async function read(
  input: Input | Iterable<Input>,
  { signal, workers, onProgress, ...options }: ReadOptions = {},
): Promise<ReadResult> {
  const table = new Table();
  const reading = table.read(listOf(input), options, { signal, workers, onProgress });
  const { problem, ...result } = await reading.finally(() => table.close());
  if (problem) throw Object.assign(new Error(problem.message), { code: problem.code });
  return result;
}
