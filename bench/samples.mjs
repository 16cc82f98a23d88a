// The data that sections are timed on.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.mjs";

/** @typedef {{ name: string, values: Float64Array }} Group */

/**
 * @param {string} name of a file in tests/fixtures/samples
 * @returns {Group}
 */
export function fixture(name) {
  const text = readFileSync(join(root, "tests", "fixtures", "samples", `${name}.txt`), "utf8");
  return { name, values: Float64Array.from(text.trim().split(/\s+/), Number) };
}

/** @returns {number} */
function normal() {
  return Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
}

export const POPULATIONS = {
  "normal mixture": () => (Math.random() < 0.5 ? 1.5 + 0.8 * normal() : 4 + 0.6 * normal()),
  "log-normal": () => Math.exp(normal()),
  Cauchy: () => normal() / normal(),
};

/**
 * Two fresh samples of one shape, the second stretched by a fifth.
 * @param {() => number} population
 * @param {number} n
 * @returns {Group[]}
 */
export function simulatePair(population, n) {
  return [1, 1.2].map((stretch) => ({
    name: `× ${stretch}`,
    values: Float64Array.from({ length: n }, () => stretch * population()),
  }));
}
