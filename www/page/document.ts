// The page's one document. It is never changed in place: each edit gives another. No DOM.

import type { Note, Settings, TableOptions } from "#wasm/wasm.js";
import { type Box, blankBox, boxOf, isBlank, nameOf, padded } from "../element/boxes.js";
import { type Choices, type Sample, same } from "../element/data.js";
import { placesOf } from "../element/design.js";
import type { Saved } from "../element/saved.js";
import { unitFree } from "../element/units.js";

export interface PageBox extends Box {
  /** While it holds what came with the document's origin: the name that it came with. */
  original?: string;
}

export interface BoxSource {
  kind: "boxes";
  boxes: PageBox[];
}

export interface TableSource {
  kind: "table";
  files: File[];
  /** The format and the roles that the user has set. The rest is guessed. */
  options: TableOptions;
  /** The groups that the user has renamed: each label with its new name. */
  names: [string, string][];
  /** Whether the overview is shown in place of one comparison. By default only benchmarks get it. */
  isListed?: boolean;
  /** The row of the overview that was opened, and the options that the overview had. */
  opened?: { name: string; isSplit: boolean; options: TableOptions };
}

/** What came with the data, and leaves with them. */
export interface Origin {
  /** Where the data come from. */
  credit?: string;
  notes?: Note<string>[];
  example?: { name: string; label: string; settings: Settings; view: Choices };
}

export interface Doc {
  /** Shared by the versions of one data set. The list of recent data has the latest of each. */
  id: string;
  source: BoxSource | TableSource;
  origin: Origin;
  /** False for an example whose data are unchanged. */
  isOwn: boolean;
  /** The title of the data's axis. Without one, a table's value column gives it. */
  label?: string;
  settings: Settings;
  view: Choices;
}

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";

export function newDoc(source: Doc["source"], more: Partial<Doc> = {}): Doc {
  return { id: newId(), source, origin: {}, isOwn: true, settings: {}, view: {}, ...more };
}

export const boxSource = (boxes: PageBox[]): BoxSource => ({ kind: "boxes", boxes: padded(boxes) });
export const tableSource = (files: File[], options: TableOptions = {}): TableSource => ({
  kind: "table",
  files,
  options,
  names: [],
});
export const blankDoc = (): Doc => newDoc(boxSource([blankBox()]));

export const originalBoxes = (groups: Sample[]): PageBox[] =>
  groups.map((group) => ({ ...boxOf(group), original: group.name }));

/** Groups that are paired by place lose their ids to a choice of design, so that their boxes can be edited. */
export function docOf({ groups, label, source, notes, settings, view }: Saved): Doc {
  const isByPlace = (group: Sample) =>
    !group.missing &&
    group.values.length === groups[0]?.values.length &&
    same(Array.from<unknown>(group.ids ?? []), Array.from(placesOf(group)));
  const isPaired = groups.length > 1 && groups.every(isByPlace);
  return newDoc(boxSource(originalBoxes(isPaired ? groups.map(({ ids, ...group }) => group) : groups)), {
    label,
    settings,
    origin: { credit: source, notes },
    view: { pair: view.pair, control: view.control, design: isPaired ? "paired" : undefined },
  });
}

/** The objects that hold the data. Versions of a document share those that an edit left alone. */
export function partsOf({ source }: Doc): object[] {
  return source.kind === "table"
    ? source.files
    : source.boxes.filter((box) => !isBlank(box)).map((box) => box.content);
}

export function sameData(a: Doc, b: Doc): boolean {
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  return ours.length === theirs.length && ours.every((part, index) => part === theirs[index]);
}

/** Whether a box holds data that an example did not bring. */
export function isOwnBox({ origin }: Doc, box: PageBox): boolean {
  return !isBlank(box) && !(origin.example && box.original !== undefined);
}

/** How many of the boxes or files hold data that an example did not bring. */
export function countOwn(doc: Doc): number {
  const { source } = doc;
  if (source.kind === "boxes") return source.boxes.filter((box) => isOwnBox(doc, box)).length;
  return doc.origin.example ? 0 : source.files.length;
}

/** The settings, less those that came with an example. */
export function ownSettings({ settings, origin }: Doc): Settings {
  const preset: Record<string, unknown> = { ...origin.example?.settings };
  return Object.fromEntries(Object.entries(settings).filter(([key, value]) => !same(value, preset[key])));
}

/** Other data, with those of the user's settings that are not in the units of the present data. */
export function successor(doc: Doc, source: Doc["source"]): Doc {
  return newDoc(source, { settings: unitFree(ownSettings(doc)) });
}

/** Where the data come from, for a saved analysis. */
export function creditOf({ source, origin }: Doc): string {
  return origin.credit ?? (source.kind === "table" ? source.files.map((file) => file.name).join(", ") : "");
}

/** What the list of recent data calls a document. */
export function titleOf(doc: Doc): string {
  const { source, origin } = doc;
  if (origin.example && countOwn(doc) === 0) return `${origin.example.name}, edited`;
  if (source.kind === "table") return source.files.map((file) => file.name).join(", ");
  return source.boxes.flatMap((box, index) => (isBlank(box) ? [] : [nameOf(box, index)])).join(", ");
}
