// The reader's time and peak memory: on long CSV files, beside udsv, and on two wide tables.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inferSchema, initParser } from "udsv";
import { median, timeRuns } from "./measure.mjs";

export const title = "The reader, on CSV files in Node";

const BLOCK = 50_000;
const RUNS = 3;
const pick = (/** @type {string[]} */ ...words) => words[Math.floor(words.length * Math.random())];

/** @type {(() => string | undefined)[]} */
const KINDS = [
  () => (200 * Math.random()).toFixed(3),
  () => String(Math.exp(4 * Math.random())),
  () => String(Math.floor(90 * Math.random())),
  () => pick("yes", "no"),
  () => pick("north", "south", "east", "west", ""),
];
const LONG = {
  header: "group,value",
  row: () => `${pick("control", "treated")},${(200 * Math.random()).toFixed(6)}`,
};
const WIDE = {
  header: Array.from({ length: 50 }, (_, i) => `x${i}`).join(),
  row: () => Array.from({ length: 50 }, (_, i) => KINDS[i % KINDS.length]?.()).join(),
};
const CASES = [
  { input: "1 million rows of 2 columns", files: 1, rows: 1_000_000, ...LONG },
  { input: "5 million rows of 2 columns", files: 1, rows: 5_000_000, ...LONG },
  { input: "2 tables of 100,000 rows by 50 columns", files: 2, rows: 100_000, ...WIDE },
];

/**
 * Reads files in this process, which must be fresh for its peak memory to tell anything.
 * @param {string[]} paths
 * @returns {Promise<{ ms: number, peerMs: number, laterMs: number, laterPeerMs: number, bytes: number, values: number, pause: number }>}
 */
async function readOnce(paths) {
  const { read } = await import(new URL("../dist/index.js", import.meta.url).href);
  await read("1 2 3");
  const before = process.memoryUsage.rss();
  const files = paths.map((path) => readFileSync(path));
  const start = performance.now();
  let [tick, pause] = [start, 0];
  const timer = setInterval(() => {
    pause = Math.max(pause, performance.now() - tick);
    tick = performance.now();
  }, 5);
  /** @type {{ groups: { values: Float64Array }[] }} */
  const { groups } = await read(files);
  const ms = performance.now() - start;
  clearInterval(timer);
  const bytes = process.resourceUsage().maxRSS * 1024 - before;
  const values = groups.reduce((sum, group) => sum + group.values.length, 0);
  const parse = async () => {
    for (const text of files.map(String)) initParser(inferSchema(text)).typedCols(text);
  };
  /** @type {(job: () => Promise<unknown>, repeats: number) => Promise<number>} */
  const msOf = async (job, repeats) => 1000 * median((await timeRuns(job, repeats, 0)).map((it) => it.wall));
  const peerMs = await msOf(parse, 1);
  const [laterMs, laterPeerMs] = [await msOf(() => read(files), RUNS), await msOf(parse, RUNS)];
  return { ms, peerMs, laterMs, laterPeerMs, bytes, values, pause };
}

/** @returns {Promise<Record<string, string | number>[]>} the median of a few runs for each case */
export async function measure() {
  const folder = mkdtempSync(join(tmpdir(), "howalike-"));
  try {
    return CASES.map(({ input, files, rows, header, row }) => {
      const paths = Array.from({ length: files }, (_, i) => join(folder, `${i}.csv`));
      for (const path of paths) {
        writeFileSync(path, `${header}\n`);
        for (let written = 0; written < rows; written += BLOCK)
          appendFileSync(path, `${Array.from({ length: BLOCK }, row).join("\n")}\n`);
      }
      const run = () =>
        JSON.parse(execFileSync(process.execPath, [import.meta.filename, ...paths], { encoding: "utf8" }));
      const runs = Array.from({ length: RUNS }, run);
      const typical = (/** @type {string} */ key) => median(runs.map((it) => it[key]));
      if (typical("values") !== files * rows) throw new Error(`Read ${typical("values")} values of ${input}`);
      const size = paths.reduce((sum, path) => sum + statSync(path).size, 0);
      return {
        input,
        MB: (size / 2 ** 20).toFixed(1),
        "first call, ms": typical("ms"),
        "uDSV's first, ms": typical("peerMs"),
        "later calls, ms": typical("laterMs"),
        "uDSV's later, ms": typical("laterPeerMs"),
        "peak memory ÷ file size": (typical("bytes") / size).toFixed(1),
        "longest pause of the caller, ms": Math.round(typical("pause")),
      };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (import.meta.main) console.log(JSON.stringify(await readOnce(process.argv.slice(2))));
