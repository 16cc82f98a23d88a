// Workbooks, Stata and Parquet files as text. This runs on a worker of its own.

import { convert as convertSheet, type Sheet } from "../generated/sheets/wasm.js";
import { parquetText } from "./parquet.js";

export { initSync } from "../generated/sheets/wasm.js";

/** `limit` is in unpacked bytes. */
export async function convert(
  bytes: Uint8Array,
  sheet: string | undefined,
  keepsHidden: boolean,
  limit: number,
): Promise<Partial<Sheet> & { text: string }> {
  const isParquet = String.fromCharCode(...bytes.subarray(0, 4)) === "PAR1";
  return isParquet
    ? { text: await parquetText(bytes, limit) }
    : convertSheet(bytes, sheet, keepsHidden, limit);
}
