// One reading of inputs that are not kept.

import type { Reading, TableOptions } from "#wasm/wasm.js";
import { type Input, listOf } from "./input.js";
import { type RunOptions, Table } from "./table.js";

export interface ReadOptions extends TableOptions, RunOptions {}
export type ReadResult = Reading;

/** As `read`, but a problem that other options could mend is returned, with what was found. */
export async function inspect(
  input: Input | Iterable<Input>,
  { signal, workers, onProgress, ...options }: ReadOptions = {},
): Promise<ReadResult> {
  const table = new Table();
  try {
    return await table.read(listOf(input), options, { signal, workers, onProgress });
  } finally {
    table.close();
  }
}
