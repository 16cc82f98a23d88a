// Samples that come one text each: the paste boxes, and the attributes `a` and `b`. No DOM.

import { loadWasm } from "../engine/module.js";
import { type ReadOptions, read } from "../engine/read.js";
import { type Data, type Sample, withoutOption } from "./data.js";
import { placesOf } from "./design.js";
import { messageOf } from "./dom.js";

/** Typed text, which may not be valid yet, or a group that is read already. It is never changed in place. */
export type Content =
  { text: string; decimal?: ReadOptions["decimal"]; serial?: boolean } | { group: Omit<Sample, "name"> };

export interface Box {
  /** Blank stands for "Group 1" and so on. */
  name: string;
  content: Content;
}

/** What a box's content came to. A blank one has neither a group nor an error. */
export interface Report {
  group?: Omit<Sample, "name">;
  places?: Float64Array;
  notes?: Data["notes"];
  unit?: string;
  error?: unknown;
}

export const blankBox = (): Box => ({ name: "", content: { text: "" } });
export const boxOf = ({ name, ...group }: Sample): Box => ({ name, content: { group } });
export const nameOf = (box: Box, index: number): string => box.name.trim() || `Group ${index + 1}`;
export const isBlank = ({ content }: Box): boolean => "text" in content && content.text.trim() === "";

/** At least two boxes. */
export function padded(boxes: Box[]): Box[] {
  return boxes.length >= 2 ? boxes : padded([...boxes, blankBox()]);
}

/** The boxes with `box` at `index`, or without the one there. */
export function withBox<T extends Box>(boxes: T[], index: number, box: T | undefined): T[] {
  return box ? boxes.toSpliced(index, 1, box) : boxes.toSpliced(index, 1);
}

const texts = new WeakMap<Content, string>();

export function textOf(content: Content): string {
  if ("text" in content) return content.text;
  const { values, levels } = content.group;
  const words = new Map(levels?.map(({ value, label }) => [value, label]));
  const text = texts.get(content) ?? Array.from(values, (value) => words.get(value) ?? value).join(", ");
  texts.set(content, text);
  return text;
}

/** Whether one edit took away most of a text, as pasting over it does and typing does not. */
export function isRewritten(before: string, after: string): boolean {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return 2 * (start + end) < before.length;
}

/** What was said of the old values, such as their decimal mark, goes when they do. */
export function retyped(content: Content, text: string): Content {
  if (isRewritten(textOf(content), text)) return { text };
  return "text" in content ? { ...content, text } : { text, serial: content.group.serial };
}

async function readContent(content: Content): Promise<Report> {
  if ("group" in content) {
    const { group } = content;
    return { group, places: group.counts || group.missing ? undefined : placesOf(group) };
  }
  const { text, decimal, serial } = content;
  if (text.trim() === "") return {};
  const { groups, notes, unit } = await read(text, { single: true, paired: true, decimal });
  if (!groups[0]) return {};
  const { name, ids, idName, ...group } = groups[0];
  return { group: { ...group, serial }, places: ids, notes, unit };
}

const readings = new WeakMap<Content, Promise<Report>>();
const reports = new WeakMap<Content, Report>();

/** Each content is read once. */
export function readBox({ content }: Box): Promise<Report> {
  const reading =
    readings.get(content) ??
    readContent(content)
      .catch((error): Report => ({ error }))
      .then((report) => {
        reports.set(content, report);
        return report;
      });
  readings.set(content, reading);
  return reading;
}

/** The outcome of `readBox`, once it is there. */
export const reportOf = ({ content }: Box): Report | undefined => reports.get(content);

/** The groups of the boxes that are not blank. */
export async function readBoxes(boxes: Box[]): Promise<Data> {
  const named = async (box: Box, index: number) => ({ ...(await readBox(box)), name: nameOf(box, index) });
  const parts = await Promise.all(boxes.map(named));
  const failed = parts.find((part) => part.error);
  if (failed) throw new Error(`${failed.name}: ${withoutOption(messageOf(failed.error))}`);
  const clash = (await loadWasm()).unitClash(parts.flatMap((part) => part.unit ?? []));
  if (clash) throw new Error(clash);
  const groups = parts.flatMap(({ name, group }) => (group ? [{ ...group, name }] : []));
  const places = parts.flatMap((part) => (part.places ? [part.places] : []));
  return {
    groups,
    notes: parts.flatMap(({ name, notes = [] }) =>
      notes.map((note) => ({ ...note, message: `${name}: ${withoutOption(note.message)}` })),
    ),
    places: places.length === groups.length ? places : undefined,
  };
}
