// What is compared, and what the reader has chosen to look at in it.

import type { Note } from "#wasm/wasm.js";
import type { GroupInput } from "../engine/groups.js";

export type Sample = GroupInput;

export interface Data {
  groups: Sample[];
  notes?: Note<string>[];
  /** For groups that were given as lists of one length: the place of each value in its list. */
  places?: Float64Array[];
}

/** Groups are named, not numbered, so that a choice outlasts the coming and going of other groups. */
export interface Choices {
  pair?: [string, string];
  /** Only the pairs with this group are shown. */
  control?: string;
  /** Overrules the design that the groups state. */
  design?: "independent" | "paired";
}

/** Whether the views can take these for groups. The engine checks all else. */
export function isShaped(groups: unknown): groups is Sample[] {
  const isGroup = (group: Partial<Sample> | null) =>
    typeof group?.name === "string" && typeof group.values === "object" && group.values?.length >= 0;
  return Array.isArray(groups) && groups.every(isGroup);
}

export function countValues({ groups }: Data): number {
  return groups.reduce((sum, group) => sum + group.values.length, 0);
}

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A copy of options that can go to a worker, which the proxies of a framework cannot. */
export function plain<T>(value: T): T {
  if (Array.isArray(value)) return value.map(plain) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, plain(part)])) as T;
}

/** A message of the reader, less its last clause if that names an option of `read`, which a page has not. */
export function withoutOption(message: string): string {
  return message.replace(/[,;.] [^,;.`]*`\w+`[^.]*\.$/, ".");
}
