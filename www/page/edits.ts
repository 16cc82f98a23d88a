// What the user's edits do to the document.

import type { TableOptions } from "#wasm/wasm.js";
import { type Box, blankBox, isBlank, isRewritten, nameOf, textOf, withBox } from "../element/boxes.js";
import { type Choices, type Data, same } from "../element/data.js";
import { unitFree } from "../element/units.js";
import {
  boxSource,
  creditOf,
  type Doc,
  docOf,
  isOwnBox,
  newId,
  originalBoxes,
  ownSettings,
  type PageBox,
  type TableSource,
} from "./document.js";

/** Text shorter than this is a slip of the finger, not a data set worth a place among the recent ones. */
const LEAST_KEPT_CHARACTERS = 10;

function renamed(view: Choices, names: Map<string, string>): Choices {
  const now = (name: string) => names.get(name) ?? name;
  const { pair, control } = view;
  return { ...view, pair: pair && [now(pair[0]), now(pair[1])], control: control && now(control) };
}

/** Once no box holds what came with the origin, its credit and notes go, and all that an example set. */
function withBoxes(doc: Doc, boxes: PageBox[]): Doc {
  const next: Doc = { ...doc, source: { kind: "boxes", boxes } };
  if (boxes.some((box) => box.original !== undefined)) return next;
  const { example } = doc.origin;
  if (!example) return { ...next, origin: {} };
  const label = doc.label === example.label ? undefined : doc.label;
  const design = doc.view.design === example.view.design ? undefined : doc.view.design;
  return { ...next, origin: {}, label, settings: unitFree(ownSettings(doc)), view: { design } };
}

/** The user's own boxes stay in their places. */
export function withoutExample(doc: Doc): Doc {
  if (doc.source.kind !== "boxes" || !doc.origin.example) return doc;
  const boxes = doc.source.boxes.map((box) => (isOwnBox(doc, box) ? box : blankBox()));
  return { ...withBoxes(doc, boxes), id: newId(), isOwn: true };
}

/** Whether an edit of a box gives up its values, rather than changing some. */
function isGivenUp(before: Box, after: Box | undefined): boolean {
  if (!after) return true;
  return after.content !== before.content && isRewritten(textOf(before.content), textOf(after.content));
}

/** Puts `edited` at `index`, or removes the box there. Values that are given up stay among the recent data. */
export function editBox(doc: Doc, index: number, edited: PageBox | undefined): Doc {
  if (doc.source.kind !== "boxes") return doc;
  const old = doc.source.boxes;
  const before = old[index];
  let [after, id] = [edited, doc.id];
  if (before && isGivenUp(before, edited)) {
    const isBorrowed = doc.origin.example && edited?.name === before.original;
    after = edited && { content: edited.content, name: isBorrowed ? "" : edited.name };
    if (isOwnBox(doc, before) && textOf(before.content).length >= LEAST_KEPT_CHARACTERS) id = newId();
  }
  const boxes = withBox(old, index, after);
  const names = new Map<string, string>();
  for (const [i, box] of old.entries()) {
    const place = after || i < index ? i : i - 1;
    const now = after || i !== index ? boxes[place] : undefined;
    names.set(nameOf(box, i), now ? nameOf(now, place) : "");
  }
  const isOwn = doc.isOwn || (before !== undefined && after?.content !== before.content);
  return withBoxes({ ...doc, id, isOwn, view: renamed(doc.view, names) }, boxes);
}

/** Puts the groups of `data` at the box `index` and after it, where they take the place of blank boxes. */
export function insertGroups(doc: Doc, index: number, { groups, notes = [] }: Data): Doc {
  if (doc.source.kind !== "boxes") return doc;
  const { boxes } = doc.source;
  const rest = boxes.slice(index + 1).filter((box) => !isBlank(box));
  const origin = { ...doc.origin, notes: [...(doc.origin.notes ?? []), ...notes] };
  const source = boxSource([
    ...boxes.slice(0, index).filter((box) => !isBlank(box)),
    ...originalBoxes(groups),
    ...rest,
  ]);
  return { ...doc, id: boxes[index] && !isBlank(boxes[index]) ? newId() : doc.id, source, origin };
}

function withTable(doc: Doc, change: (source: TableSource) => Partial<TableSource>): Doc {
  return doc.source.kind === "table" ? { ...doc, source: { ...doc.source, ...change(doc.source) } } : doc;
}

/** `value` is the columns that were read so far. With others, all that was in their units goes. */
export function setOptions(doc: Doc, change: TableOptions, value: string[] | undefined): Doc {
  const next = withTable(doc, ({ options }) => ({ options: { ...options, ...change } }));
  const isRedesigned = ["id", "time", "paired", "serial"].some((role) => role in change);
  const view = isRedesigned ? { ...doc.view, design: undefined } : doc.view;
  const [before, after] = [value ?? [], [change.value ?? []].flat()];
  const isRemeasured = "value" in change && !after.some((name) => before.includes(`${name}`));
  if (!isRemeasured || same(before, after)) return { ...next, view };
  return { ...next, view, label: undefined, settings: unitFree(doc.settings) };
}

/** The name that a table's group goes by. */
export function groupName({ names }: TableSource, label: string): string {
  return new Map(names).get(label)?.trim() || label;
}

export function renameGroup(doc: Doc, label: string, name: string): Doc {
  if (doc.source.kind !== "table") return doc;
  const view = renamed(doc.view, new Map([[groupName(doc.source, label), name.trim() || label]]));
  return withTable({ ...doc, view }, ({ names }) => ({ names: [...new Map(names).set(label, name)] }));
}

/** What told the groups apart in the earlier files is guessed anew. */
export function setFiles(doc: Doc, files: File[]): Doc {
  const next = withTable(doc, ({ options: { group, split, groups, paired, sheet, ...options } }) => ({
    files,
    options: {
      ...options,
      value: Array.isArray(options.value) && options.value.length > 1 ? undefined : options.value,
    },
  }));
  const isLoss = doc.source.kind === "table" && doc.source.files.some((file) => !files.includes(file));
  return { ...next, id: isLoss ? newId() : doc.id, isOwn: true, origin: {} };
}

/** The groups of a table in boxes, where their values can be edited. The table stays among the recent data. */
export function asBoxes(doc: Doc, data: Data, label: string): Doc {
  const boxes = docOf({ ...data, label, source: creditOf(doc), settings: doc.settings, view: doc.view });
  const design = doc.view.design ?? boxes.view.design;
  return {
    ...boxes,
    isOwn: doc.isOwn,
    origin: { ...doc.origin, ...boxes.origin },
    view: { ...doc.view, design },
  };
}
