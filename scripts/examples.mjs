// The page's examples, as the module "virtual:example-data": real ones from vega-datasets, and simulated ones.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

const ID = "virtual:example-data";

/** @typedef {Record<string, string | number | null>} Row */

/**
 * @param {string} name a JSON file, or a CSV file without quotes
 * @returns {Row[]}
 */
function rowsOf(name) {
  const text = readFileSync(join(root, "node_modules", "vega-datasets", "data", name), "utf8");
  if (name.endsWith(".json")) return JSON.parse(text);
  const [head = [], ...lines] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(head.map((key, i) => [key, cells[i] ?? null])));
}

/**
 * @param {Row[]} rows
 * @param {string} column
 * @param {string[]} names
 * @param {(row: Row) => unknown} groupOf
 * @returns {{ name: string, values: number[] }[]}
 */
function split(rows, column, names, groupOf) {
  const known = rows.filter((row) => row[column] !== null);
  return names.map((name) => ({
    name,
    values: known.filter((row) => groupOf(row) === name).map((row) => Number(row[column])),
  }));
}

/** @returns {Record<string, { name: string, values: number[] }[]>} */
function examples() {
  const [penguins, weather] = [rowsOf("penguins.json"), rowsOf("seattle-weather.csv")];
  /** @param {Row} row */
  const species = (row) => `${row.Species}`.replace("Adelie", "Adélie");
  /** @param {Row} row */
  const year = (row) => `${row.year ?? row.date}`.slice(0, 4);
  /** @param {Row} row */
  const month = (row) => new Date(`${row.date}`).toLocaleString("en", { month: "long", timeZone: "UTC" });
  // The rain was measured in hundredths of an inch, so its millimetres fall in uneven steps.
  const rainfall = weather.map((row) => ({ ...row, inches: (Number(row.precipitation) / 25.4).toFixed(2) }));
  return {
    flippers: split(penguins, "Flipper Length (mm)", ["Adélie", "Chinstrap"], species),
    masses: split(penguins, "Body Mass (g)", ["Adélie", "Chinstrap", "Gentoo"], species),
    wind: split(weather, "wind", ["2012", "2014"], year),
    rain: split(rainfall, "inches", ["June", "November"], month),
    lives: split(rowsOf("gapminder.json"), "life_expect", ["1955", "1980", "2005"], year),
  };
}

/** @returns {Promise<Record<string, { name: string, values: number[] }[]>>} */
async function simulated() {
  const lab = await import("../www/generated/lab/wasm.js");
  lab.initSync({ module: readFileSync(join(root, "www", "generated", "lab", "wasm_bg.wasm")) });
  /** @type {(...args: Parameters<typeof lab.simulatedExample>) => { name: string, values: number[] }[]} */
  const draw = (kind, n) =>
    lab.simulatedExample(kind, n).map(({ name, values }) => ({ name, values: [...values] }));
  return { spread: draw("spread", 300), shape: draw("shape", 300), thesis: draw("thesis", 50) };
}

/** @returns {import("vite").Plugin} */
export function exampleData() {
  return {
    name: "example-data",
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    load: async (id) =>
      id === `\0${ID}`
        ? `export default ${JSON.stringify({ ...examples(), ...(await simulated()) })}`
        : undefined,
  };
}
