// A Parquet file as text with tabs. Its libraries are loaded with the workbook reader.

import { parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";

/** No cell and its tab take fewer bytes of text than this, on average. */
const LEAST_CELL_BYTES = 2;

/** The shortest number that is the same single-precision float. */
function shortest(float: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const rounded = Number(float.toPrecision(digits));
    if (Math.fround(rounded) === float) return rounded;
  }
  return float;
}

function cellOf(value: unknown, isSingle: boolean): string {
  if (typeof value === "number") return String(isSingle ? shortest(value) : value);
  if (value === null || value === undefined) return "";
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  if (typeof value === "object") return "(nested)";
  // After a space, a quotation mark is plain text.
  return String(value)
    .replace(/[\t\n\r]/g, " ")
    .replace(/^"/, ' "');
}

export async function parquetText(bytes: Uint8Array, limit: number): Promise<string> {
  const tooLarge = new RangeError(`Unpacked, the file is larger than the limit of ${limit >> 20} MB.`);
  try {
    const file = bytes.slice().buffer;
    const metadata = parquetMetadata(file);
    const columns = parquetSchema(metadata).children.map(({ element }) => element);
    if (LEAST_CELL_BYTES * Number(metadata.num_rows) * columns.length > limit) throw tooLarge;
    // pandas stores its row numbers under such a name.
    let text = columns
      .map(({ name }) => (/^__index_level_\d+__$/.test(name) ? "idx" : cellOf(name, false)))
      .join("\t");
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      const line = (row: unknown[]) =>
        `\n${row.map((value, i) => cellOf(value, columns[i]?.type === "FLOAT")).join("\t")}`;
      const onComplete = (rows: unknown[][]) => {
        text += rows.map(line).join("");
      };
      await parquetRead({ file, metadata, compressors, rowStart, rowEnd, onComplete });
      if (text.length > limit) throw tooLarge;
      rowStart = rowEnd;
    }
    return text;
  } catch (cause) {
    if (cause === tooLarge) throw cause;
    throw new Error(`The Parquet file cannot be read: ${(cause as Error).message}.`, { cause });
  }
}
