// `npm run bench -- [section…]`: builds the release, then prints each section as a Markdown table.

import { cpus } from "node:os";
import { fail, run } from "../scripts/shell.mjs";

/** @import { Row } from "./measure.mjs" */

/**
 * A section is loaded only after the build, since it imports the built package.
 * @type {Record<string, () => Promise<{ title: string, measure: () => Promise<Row[]> }>>}
 */
const SECTIONS = {
  stan: () => import("./peers/stan.mjs"),
  dpm: () => import("./peers/dpm.mjs"),
  kde: () => import("./peers/kde.mjs"),
  embed: () => import("./embed.mjs"),
  reader: () => import("./reader.mjs"),
  overview: () => import("./peers/evidently.mjs"),
  page: () => import("./page.mjs"),
  lab: () => import("./lab.mjs"),
  planner: () => import("./planner.mjs"),
  workers: () => import("./features/workers.mjs"),
  api: async () => (await import("./features/index.mjs")).api,
  methods: async () => (await import("./features/index.mjs")).methods,
  designs: async () => (await import("./features/index.mjs")).designs,
  browser: async () => (await import("./features/index.mjs")).browser,
};

/**
 * @param {Row[]} rows
 * @returns {string}
 */
function table(rows) {
  const isFilled = (/** @type {string} */ column) => rows.some((row) => row[column] !== undefined);
  const columns = [...new Set(rows.flatMap(Object.keys))].filter(isFilled);
  const figures = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
  /** @param {Row[string]} cell */
  const text = (cell) => (typeof cell === "number" ? figures.format(cell) : (cell ?? ""));
  const body = rows.map((row) => columns.map((column) => text(row[column])));
  return [columns, columns.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

const asked = process.argv.slice(2).filter((argument) => argument !== "--built");
const names = asked.length > 0 ? asked : Object.keys(SECTIONS);
const sections = names.map(
  (name) => SECTIONS[name] ?? fail(`No section "${name}". Choose from: ${Object.keys(SECTIONS).join(", ")}.`),
);
if (process.argv.includes("--built")) {
  for (const load of sections) {
    const { title, measure } = await load();
    console.log(`\n## ${title}\n`);
    console.log(table(await measure()));
  }
} else {
  run(process.execPath, ["scripts/build.mjs"]);
  console.log(`\n${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
  // A process each, so that no section is charged for the garbage and the workers of another.
  for (const name of names) run(process.execPath, ["bench/main.mjs", "--built", name]);
}
