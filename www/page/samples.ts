// Samples that come one text each: from the paste boxes, or from the attributes `a` and `b`.

import type { Data } from "../element/data.js";
import { messageOf } from "../element/dom.js";
import { type ReadOptions, read } from "../engine/read.js";

export type Decimal = ReadOptions["decimal"];
export type Sample = Data & { unit?: string };

/** A text as one group. Blank text gives no group. */
export async function readSample(name: string, text: string, decimal?: Decimal): Promise<Sample> {
  if (text.trim() === "") return { groups: [] };
  const { groups, notes, unit } = await read(text, { single: true, decimal }).catch((error) => {
    throw Object.assign(new Error(`${name}: ${messageOf(error)}`), { code: error.code });
  });
  return {
    groups: groups.map(({ values }) => ({ name, values })),
    notes: notes.map((note) => ({ ...note, message: `${name}: ${note.message}` })),
    unit,
  };
}

export function joinSamples(parts: Sample[]): Data {
  const [first, other] = new Set(parts.flatMap((part) => part.unit ?? []));
  if (other) throw new Error(`The groups are in “${first}” and “${other}”. Give all values in one unit.`);
  return { groups: parts.flatMap((part) => part.groups), notes: parts.flatMap((part) => part.notes ?? []) };
}
