// What the attributes of <how-alike> mean, but for those that give its data.

import type { Settings } from "#wasm/wasm.js";
import type { Choices } from "./data.js";

export function parseJson(name: string, text: string): unknown {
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

/** A number of standard deviations, a percentage, or the option itself as JSON. */
function parseTolerance(text: string): Settings["tolerance"] {
  const [, percent] = text.match(/^(.*)%\s*$/) ?? [];
  if (text.trim().startsWith("{")) return parseJson("tolerance", text) as Settings["tolerance"];
  const value = parseNumber("tolerance", percent ?? text);
  return percent === undefined ? { shift: value } : { percent: value };
}

/** Frameworks write a flag that is off as "false". */
const isOn = (text: string | null) => text !== null && text !== "false";

export const hasFlag = (element: Element, name: string): boolean => isOn(element.getAttribute(name));

/** The engine checks the values. Later attributes win over `settings`. */
const SETTINGS: Record<string, (text: string) => Settings> = {
  settings: (text) => parseJson("settings", text) as Settings,
  method: (text) => ({ method: text as Settings["method"] }),
  bounds: (text) => ({ bounds: parseBounds(text) }),
  log: (text) => ({ log: isOn(text) }),
  overlay: (text) => ({ overlay: isOn(text) }),
  tolerance: (text) => ({ tolerance: parseTolerance(text) }),
  epsilon: (text) => ({ tolerance: { epsilon: parseNumber("epsilon", text) } }),
  step: (text) => ({ step: parseNumber("step", text) }),
  serial: (text) => ({ serial: isOn(text) }),
  against: (text) => ({ against: parseNumber("against", text) }),
  adjust: (text) => ({ adjust: isOn(text) }),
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

export const CHOICE_ATTRIBUTES = ["pair", "control", "design"];

/** "old vs new", or a list as JSON for names that hold " vs ". */
function parsePair(text: string): Choices["pair"] {
  const names = text.trim().startsWith('["') ? parseJson("pair", text) : text.split(" vs ");
  if (Array.isArray(names) && names.length === 2) return [`${names[0]}`.trim(), `${names[1]}`.trim()];
  throw new Error(`The attribute pair must be like "old vs new", not "${text}".`);
}

/** Only the choices that are made. */
export function choicesOf(element: Element): Choices {
  const [pair, control, design] = CHOICE_ATTRIBUTES.map((name) => element.getAttribute(name));
  const choices: Choices = {};
  if (pair) choices.pair = parsePair(pair);
  if (control) choices.control = control;
  if (design === "independent" || design === "paired") choices.design = design;
  else if (design)
    throw new Error(`The attribute design must be "independent" or "paired", not "${design}".`);
  return choices;
}
