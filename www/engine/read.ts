// `read`: from text, bytes or files to groups. See docs/data-formats.md.

import type { Input } from "./input.js";
import { inspect, type ReadOptions, type ReadResult } from "./reading.js";

export type { Input as ReadInput, ReadOptions, ReadResult };

/**
 * Reads a list, a table or a workbook. A list of inputs is one sample each.
 * Rejects with an `Error` that names the cause; its `code` is set if other options could mend it.
 */
export async function read(input: Input | Iterable<Input>, options: ReadOptions = {}): Promise<ReadResult> {
  const { problem, ...result } = await inspect(input, options);
  if (problem) throw Object.assign(new Error(problem.message), { code: problem.code });
  return result;
}
