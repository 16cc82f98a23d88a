// After `npm run build`, prints the tables of docs/papers.md: those of the three studies or, given
// the path of CAMCOG.csv, those of the thesis's real data.
// The studies are the lab's own, so its pages show the same numbers.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compare, read } from "howalike";
import * as lab from "../www/generated/lab/wasm.js";
import { root } from "./shell.mjs";

/** @type {Partial<lab.State>[]} */
const STUDIES = [
  { page: "accuracy", repeats: 15 },
  { page: "similarity", repeats: 10 },
  { page: "mixture", repeats: 10 },
];
/** The thesis maps these scores to 0 and 1. */
const [LEAST_SCORE, MOST_SCORE] = [50, 107];

/**
 * @param {string} title
 * @param {lab.TextTable} table
 * @returns {void}
 */
function print(title, { head, rows }) {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

/**
 * @param {string} path
 * @returns {Promise<void>}
 */
async function alzheimer(path) {
  const { groups } = await read(readFileSync(path), { value: "CAMCOG", group: "Diagnostico" });
  const scaled = groups.map(({ name, values }) => ({
    name,
    values: values.map((score) => (score - LEAST_SCORE) / (MOST_SCORE - LEAST_SCORE)),
  }));
  scaled.sort((a, b) => a.name.localeCompare(b.name));
  const result = await compare(scaled, { method: "fourier", bounds: [0, 1], draws: 100_000 });
  print("Table 3", {
    head: ["Group", "n", "Min", "1st quartile", "Median", "Mean", "3rd quartile", "Max", "SD"],
    rows: result.groups.map(({ name, n, statistics: { min, q1, median, mean, q3, max, sd } }) => [
      name,
      `${n}`,
      ...[min, q1, median, mean, q3, max, sd].map((value) => value.toFixed(4)),
    ]),
  });
  print("Figure 19: quantiles of M", {
    head: ["Pair", "5%", "50%", "95%"],
    rows: result.pairs.map(({ a, b, distanceInterval: { lower, median, upper } }) => [
      `${a} and ${b}`,
      ...[lower, median, upper].map((value) => value.toFixed(2)),
    ]),
  });
}

const [, , file] = process.argv;
if (file) await alzheimer(file);
else {
  lab.initSync({ module: readFileSync(join(root, "www", "generated", "lab", "wasm_bg.wasm")) });
  for (const study of STUDIES) {
    const state = { ...lab.labOffer().defaults, ...study };
    const board = new lab.LabBoard(state);
    board.begin(0, true);
    while (board.work(1e9).length);
    const { summary, facts, cards } = board.outline();
    console.log(`\n## ${summary.join(", ")}\n`);
    for (const { label, value, note } of facts) console.log(`- ${label}: ${value} (${note})`);
    for (const { title, table } of cards) if (table) print(title, table);
  }
}
