// Every feature, through every way in, on small and large data.

import { ask, fail } from "../../scripts/shell.mjs";
import { median } from "../measure.mjs";
import { timeInBrowser } from "./browser.mjs";
import { casesOf } from "./cases.mjs";

/** @import { Row } from "../measure.mjs" */
/** @import { Case, Timing } from "./cases.mjs" */

/**
 * @param {Case} it
 * @returns {Timing}
 */
function timeInNode(it) {
  const output = ask(process.execPath, ["bench/features/api.mjs", JSON.stringify(it)]);
  return JSON.parse(output ?? fail(`Failed: ${JSON.stringify(it)}`));
}

/**
 * @param {string} through
 * @param {string} feature
 * @param {Case[]} cases
 * @param {Timing[]} timings one for each case
 * @returns {Row}
 */
function summarise(through, feature, cases, timings) {
  const finals = timings.map((timing) => timing.final);
  const worst = Math.max(...finals);
  /** @param {"first" | "memory"} key */
  const most = (key) => Math.round(Math.max(...timings.map((timing) => timing[key] ?? 0))) || undefined;
  return {
    through,
    feature,
    groups: cases[0]?.groups,
    n: cases[0]?.n,
    "first chart, worst (ms)": most("first"),
    "final, median (ms)": Math.round(median(finals)),
    "final, worst (ms)": Math.round(worst),
    "worst on": cases[finals.indexOf(worst)]?.shape,
    "peak (MB)": most("memory"),
  };
}

/**
 * @param {Case["method"][]} methods
 * @returns {Promise<Row[]>}
 */
async function inNode(methods) {
  return methods.flatMap((method) =>
    casesOf(method).map((cases) => summarise("Node", method, cases, cases.map(timeInNode))),
  );
}

/** @returns {Promise<Row[]>} */
async function inBrowser() {
  const rows = [];
  for (const way of /** @type {const} */ (["element", "page"])) {
    for (const cases of casesOf("auto")) {
      const timings = [];
      for (const it of cases) timings.push(await timeInBrowser(way, it));
      rows.push(summarise(way, way === "page" ? "read a CSV, auto, charts" : "auto, charts", cases, timings));
      const exports = timings.map((timing) => timing.exports).filter((times) => times !== undefined);
      if (exports.length === 0) continue;
      const slowest = exports.map((times) => Object.entries(times).reduce((a, b) => (b[1] > a[1] ? b : a)));
      const [name] = slowest.reduce((a, b) => (b[1] > a[1] ? b : a));
      rows.push(
        summarise(
          way,
          `slowest export or share: ${name}`,
          cases,
          slowest.map(([, final]) => ({ final })),
        ),
      );
    }
  }
  return rows;
}

export const api = { title: "The default method in Node", measure: () => inNode(["auto"]) };
export const methods = {
  title: "The other methods in Node",
  measure: () => inNode(["series", "fourier", "dpm", "kde"]),
};
export const browser = { title: "The default method in the element and the page", measure: inBrowser };
