// The format of saved analyses, which share links hold too. See docs/saved-analyses.md.

import type { Note, Settings } from "#wasm/wasm.js";
import { type Choices, type Data, isObject, type Sample } from "./data.js";

const FORMAT = "howalike";
const VERSION = 2;
export const FILE_ENDING = ".howalike.json";
const MAX_FILE_BYTES = 400_000_000;

export interface Saved extends Pick<Data, "groups" | "notes"> {
  label: string;
  /** Where the data come from. */
  source: string;
  settings: Settings;
  view: Pick<Choices, "pair" | "control">;
}

type Fields = Record<string, unknown>;
type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isFlag: Check = (value) => typeof value === "boolean";
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const optional = (check: Check) => (value: unknown) => value === undefined || check(value);
const objectOf = (checks: Record<string, Check>) => (value: unknown) =>
  isObject(value) && Object.entries(checks).every(([key, check]) => check(value[key]));
const isNumbers = listOf(Number.isFinite);
const isSide: Check = (side) => side === "below" || side === "above";

/** The fields of a group that have an entry for each value. */
const COLUMNS = ["values", "ids", "counts", "weights"] as const;
const DETAILS: Record<Exclude<keyof Sample, "name" | "values">, Check> = {
  ids: isNumbers,
  counts: isNumbers,
  weights: isNumbers,
  idName: isText,
  serial: isFlag,
  levels: listOf(objectOf({ value: Number.isFinite, label: isText })),
  nominal: isFlag,
  censored: listOf(objectOf({ limit: Number.isFinite, side: isSide, count: Number.isInteger })),
  missing: Number.isInteger,
};
const isView = objectOf({
  pair: optional((pair) => listOf(isText)(pair) && Object(pair).length === 2),
  control: optional(isText),
});

/** Each turns an analysis of its version into one of the next. */
const MIGRATIONS: Record<number, (saved: Fields) => Fields> = {
  // Version 1 ignored other fields, so they must not gain a meaning now.
  1: ({ label, source, settings, groups }) => ({
    label,
    source,
    settings,
    groups: Array.isArray(groups) && groups.map((group) => ({ name: group?.name, values: group?.values })),
  }),
};

export const damaged = (what: string, cause: string): Error =>
  new Error(`This ${what} is damaged: ${cause}.`);

/** The groups as JSON holds them. Each id becomes its rank, since an id may identify a person. */
export function plainGroups(groups: Sample[]): Fields[] {
  const ids = [...new Set(groups.flatMap((group) => Array.from<unknown>(group.ids ?? [])))];
  const ranks = new Map(ids.sort((a, b) => Number(a) - Number(b)).map((id, index) => [id, index + 1]));
  return groups.map((group) => ({
    ...Object.fromEntries(Object.entries(group).filter(([, value]) => value != null)),
    values: Array.from(group.values),
    ids: group.ids && Array.from<unknown, unknown>(group.ids, (id) => ranks.get(id)),
    counts: group.counts && Array.from(group.counts),
    weights: group.weights && Array.from(group.weights),
  }));
}

export function toText({ label, source, settings, view, notes, groups }: Saved): string {
  const saved = { format: FORMAT, version: VERSION, label, source, settings, view, notes };
  return JSON.stringify({ ...saved, groups: plainGroups(groups) });
}

function groupFrom(fields: Fields, what: string): Sample {
  const group: Fields = { name: fields.name, values: fields.values };
  for (const [key, check] of Object.entries(DETAILS)) {
    if (fields[key] == null) continue;
    if (!check(fields[key])) throw damaged(what, `“${group.name}” has bad ${key}`);
    group[key] = fields[key];
  }
  for (const key of COLUMNS.filter((key) => group[key])) {
    const column = Float64Array.from(group[key] as number[]);
    if (column.length !== Object(fields.values).length)
      throw damaged(what, `“${group.name}” has not as many ${key} as values`);
    group[key] = column;
  }
  return group as unknown as Sample;
}

/** `what` names the text in messages: "file" or "link". The engine checks the values of the settings. */
export function fromText(text: string, what: string): Saved {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    throw damaged(what, "it is not complete JSON");
  }
  if (!isObject(parsed) || parsed.format !== FORMAT)
    throw new Error(`This ${what} is not a howalike analysis.`);
  const { version } = parsed;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1)
    throw damaged(what, "it has no version");
  if (version > VERSION)
    throw new Error(`This ${what} needs a newer howalike: its format is version ${version}, not ${VERSION}.`);
  let saved = parsed;
  for (let from = version; from < VERSION; from++) saved = MIGRATIONS[from]?.(saved) ?? saved;

  const { label = "", source = "", settings, view = {}, notes = [], groups } = saved;
  if (typeof label !== "string" || typeof source !== "string") throw damaged(what, "its labels are not text");
  if (!isObject(settings)) throw damaged(what, "it has no settings");
  if (!isView(view)) throw damaged(what, "its pair and control are not names");
  if (!listOf(objectOf({ code: isText, message: isText }))(notes))
    throw damaged(what, "its notes are not text");
  if (!listOf(objectOf({ name: isText, values: isNumbers }))(groups))
    throw damaged(what, "its groups are not lists of numbers");
  const { pair, control } = view as Saved["view"];
  return {
    label,
    source,
    settings,
    view: { pair, control },
    notes: notes as Note<string>[],
    groups: (groups as Fields[]).map((group) => groupFrom(group, what)),
  };
}

/** The analysis in a file, unless it is some other file, such as a table. */
export async function savedIn(file: File): Promise<Saved | undefined> {
  const isSaved =
    file.name.endsWith(FILE_ENDING) || /"format":\s*"howalike"/.test(await file.slice(0, 200).text());
  if (!isSaved) return undefined;
  if (file.size > MAX_FILE_BYTES) throw new Error(`This file is too large: over ${MAX_FILE_BYTES / 1e6} MB.`);
  return fromText(await file.text(), "file");
}
