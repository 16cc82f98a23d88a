// The format of saved analyses and share links. See docs/saved-analyses.md.

import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import type { Settings } from "#wasm/wasm.js";
import type { Data } from "../element/data.js";

const FORMAT = "howalike";
const VERSION = 1;
export const FILE_ENDING = ".howalike.json";
export const FRAGMENT_PREFIX = "#analysis=";
/** Longer links are cut by some browsers and most chat programs. */
const MAX_LINK_CHARACTERS = 60_000;
const MAX_UNPACKED_BYTES = 4_000_000;
const MAX_FILE_BYTES = 400_000_000;

export interface Saved {
  label: string;
  /** Where the data come from. */
  source: string;
  settings: Settings;
  groups: Data["groups"];
}

const damaged = (what: string, cause: string) => new Error(`This ${what} is damaged: ${cause}.`);
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function countValues({ groups }: Saved): number {
  return groups.reduce((sum, group) => sum + group.values.length, 0);
}

export function plainGroups(groups: Saved["groups"]): { name: string; values: number[] }[] {
  return groups.map(({ name, values }) => ({ name, values: Array.from(values) }));
}

export function toText({ label, source, settings, groups }: Saved): string {
  const saved = { format: FORMAT, version: VERSION, label, source, settings, groups: plainGroups(groups) };
  return JSON.stringify(saved, (_, value) => value ?? null);
}

function fromText(text: string, what: string): Saved {
  let saved: unknown;
  try {
    saved = JSON.parse(text);
  } catch {
    throw damaged(what, "it is not complete JSON");
  }
  if (!isObject(saved) || saved.format !== FORMAT)
    throw new Error(`This ${what} is not a howalike analysis.`);
  const { version, label = "", source = "", settings, groups } = saved;
  if (typeof version === "number" && version > VERSION) {
    throw new Error(`This ${what} needs a newer howalike: its format is version ${version}, not ${VERSION}.`);
  }
  if (version !== VERSION) throw damaged(what, "it has no version");
  if (typeof label !== "string" || typeof source !== "string") throw damaged(what, "its labels are not text");
  if (!isObject(settings)) throw damaged(what, "it has no settings");
  const isGroup = (group: unknown) =>
    isObject(group) &&
    typeof group.name === "string" &&
    Array.isArray(group.values) &&
    group.values.every(Number.isFinite);
  if (!Array.isArray(groups) || !groups.every(isGroup))
    throw damaged(what, "its groups are not lists of numbers");
  return { label, source, settings, groups };
}

/** Whether a file is a saved analysis rather than a table. */
export async function isSavedFile(file: File): Promise<boolean> {
  return file.name.endsWith(FILE_ENDING) || /"format":\s*"howalike"/.test(await file.slice(0, 200).text());
}

export async function fromFile(file: File): Promise<Saved> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`This file is too large: over ${MAX_FILE_BYTES / 1e6} MB.`);
  return fromText(await file.text(), "file");
}

/** The fragment of a share link, with its "#". */
export async function toFragment(saved: Saved): Promise<string> {
  const tooLarge = new Error("These data are too large for a link. Save the analysis, and share the file.");
  // Each value takes a digit and a comma at the least.
  if (2 * countValues(saved) >= MAX_UNPACKED_BYTES) throw tooLarge;
  const text = new Blob([toText(saved)]);
  if (text.size > MAX_UNPACKED_BYTES) throw tooLarge;
  const packed = await new Response(
    text.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = toBase64url(new Uint8Array(packed));
  if (base64.length > MAX_LINK_CHARACTERS) throw tooLarge;
  return FRAGMENT_PREFIX + base64;
}

export async function fromFragment(fragment: string): Promise<Saved> {
  const tooLarge = new Error(`This link is too large: it unpacks to over ${MAX_UNPACKED_BYTES / 1e6} MB.`);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_UNPACKED_BYTES) throw tooLarge;
      controller.enqueue(chunk);
    },
  });
  let text: string;
  try {
    const packed = new Blob([fromBase64url(fragment.slice(FRAGMENT_PREFIX.length))]).stream();
    text = await new Response(
      packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).text();
  } catch {
    throw size > MAX_UNPACKED_BYTES
      ? tooLarge
      : damaged("link", "it may have been cut short when it was copied");
  }
  return fromText(text, "link");
}
