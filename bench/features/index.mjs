// Every feature, through every way in, on small and large data.

import { ask, fail } from "../../scripts/shell.mjs";
import { median } from "../measure.mjs";
import { timeInBrowser } from "./browser.mjs";
import { casesOf, designCases, simulate, withCsv } from "./cases.mjs";

/** @import { Row } from "../measure.mjs" */
/** @import { Case, Timing } from "./cases.mjs" */

/**
 * @param {string[]} args
 * @returns {string} what Node printed
 */
const node = (...args) => ask(process.execPath, args) ?? fail(`Failed: ${args.join(" ")}`);

/** The command is timed from its start to its exit, and the page from a file being chosen. */
const WAYS = /** @satisfies {Record<string, (it: Case) => Promise<Timing>>} */ ({
  API: async (it) => JSON.parse(node("bench/features/api.mjs", JSON.stringify(it))),
  command: (it) =>
    withCsv(simulate(it), (path) => {
      const start = performance.now();
      node("dist/cli.js", path);
      return { final: performance.now() - start };
    }),
  element: (it) => timeInBrowser("element", it),
  page: (it) => timeInBrowser("page", it),
});

/**
 * @param {Case[]} cases one layout, on each shape
 * @param {Timing[]} timings one for each case
 * @returns {Row}
 */
function summarise(cases, timings) {
  const finals = timings.map((timing) => timing.final);
  const worst = Math.max(...finals);
  /** @param {"first" | "memory" | "exports"} key */
  const most = (key) => Math.round(Math.max(...timings.map((timing) => timing[key] ?? 0))) || undefined;
  return {
    feature: cases[0]?.design ?? cases[0]?.method,
    groups: cases[0]?.groups,
    n: cases[0]?.n,
    "first chart, worst (ms)": most("first"),
    "final, median (ms)": Math.round(median(finals)),
    "final, worst (ms)": Math.round(worst),
    "worst on": cases[finals.indexOf(worst)]?.shape,
    "slowest export (ms)": most("exports"),
    "peak (MB)": most("memory"),
  };
}

/**
 * @param {string} title
 * @param {(keyof typeof WAYS)[]} ways
 * @param {Case[][]} layouts
 * @returns {{ title: string, measure: () => Promise<Row[]> }}
 */
function section(title, ways, layouts) {
  const measure = async () => {
    const rows = [];
    for (const through of ways) {
      for (const cases of layouts) {
        const timings = [];
        for (const it of cases) timings.push(await WAYS[through](it));
        rows.push({ through, ...summarise(cases, timings) });
      }
    }
    return rows;
  };
  return { title, measure };
}

const OTHERS = /** @type {const} */ (["series", "fourier", "dpm", "kde"]);

export const api = section("The default method in Node", ["API", "command"], casesOf("auto"));
export const browser = section("The default method in Chromium", ["element", "page"], casesOf("auto"));
export const methods = section("The other methods", ["API"], OTHERS.flatMap(casesOf));
export const designs = section("The designs", ["API", "command", "element", "page"], designCases());
