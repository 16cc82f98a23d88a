// What the attributes of <how-alike> mean.

import type { Settings } from "#wasm/wasm.js";
import { read } from "../engine/read.js";
import type { Data } from "./analysis.js";
import { joinSamples, readSample } from "./samples.js";

export const DATA_ATTRIBUTES = ["groups", "a", "b", "a-name", "b-name", "src", "value", "group"];

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`The attribute ${name} is not valid JSON.`);
  }
}

function parseNumber(name: string, text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (Number.isNaN(value)) throw new Error(`The attribute ${name} must be a number, not "${text}".`);
  return value;
}

function parseBounds(text: string): Settings["bounds"] {
  const ends = text.split(",").map((end) => (end.trim() === "" ? null : parseNumber("bounds", end)));
  if (ends.length !== 2) throw new Error(`The attribute bounds must be like "0,100" or "0,", not "${text}".`);
  return [ends[0], ends[1]];
}

/** The engine checks the values. Later attributes win over `settings`. */
const SETTINGS: Record<string, (text: string) => Settings> = {
  settings: (text) => parseJson("settings", text) as Settings,
  method: (text) => ({ method: text as Settings["method"] }),
  bounds: (text) => ({ bounds: parseBounds(text) }),
  log: (text) => ({ log: text !== "false" }),
  overlay: (text) => ({ overlay: text !== "false" }),
  tolerance: (text) => ({ tolerance: { shift: parseNumber("tolerance", text) } }),
  epsilon: (text) => ({ tolerance: { epsilon: parseNumber("epsilon", text) } }),
  draws: (text) => ({ draws: parseNumber("draws", text) }),
  seed: (text) => ({ seed: parseNumber("seed", text) }),
};

export const SETTING_ATTRIBUTES = Object.keys(SETTINGS);

export function settingsOf(element: Element): Settings {
  const parts = Object.entries(SETTINGS).map(([name, parse]) => {
    const text = element.getAttribute(name);
    return text === null ? {} : parse(text);
  });
  return Object.assign({}, ...parts);
}

async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => {
    throw new Error(`Could not load ${url}. Check the address, its CORS header and the page's connect-src.`);
  });
  if (!response.ok) throw new Error(`Could not load ${url}: the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The data of the first of these: `groups`, `a` and `b`, `src`, the text inside the element. */
export async function dataOf(element: Element): Promise<Data> {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const json = attribute("groups");
  if (json !== undefined) {
    const groups = parseJson("groups", json);
    if (!Array.isArray(groups)) throw new Error("The attribute groups must be a list of { name, values }.");
    return { groups };
  }
  const samples = ["a", "b"].flatMap((key) => {
    const text = attribute(key);
    return text === undefined ? [] : [readSample(attribute(`${key}-name`) ?? key, text)];
  });
  if (samples.length > 0) return joinSamples(await Promise.all(samples));
  const src = attribute("src");
  // Only spaces are indentation: a tab may stand for an empty cell.
  const input = src ? await fetchBytes(src) : element.textContent.replace(/^ +/gm, "").replace(/^\n+/, "");
  if (typeof input === "string" && input.trim() === "") return { groups: [] };
  return read(input, { value: attribute("value"), group: attribute("group") });
}
