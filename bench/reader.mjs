// The reader's time and peak memory, on long CSV files of growing size.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const title = "The reader, on a long CSV file in Node";

const ROWS = [500_000, 1_000_000, 2_000_000, 5_000_000];
const BLOCK = 100_000;
const RUNS = 3;
const script = fileURLToPath(import.meta.url);

/**
 * Reads a file in this process, which must be fresh for its peak memory to tell anything.
 * @param {string} path
 * @returns {Promise<{ seconds: number, bytes: number, values: number, pause: number }>}
 */
async function readOnce(path) {
  const { read } = await import(new URL("../dist/index.js", import.meta.url).href);
  await read("1 2 3");
  const before = process.memoryUsage.rss();
  const file = readFileSync(path);
  const start = performance.now();
  let [tick, pause] = [start, 0];
  const timer = setInterval(() => {
    pause = Math.max(pause, performance.now() - tick);
    tick = performance.now();
  }, 5);
  /** @type {{ groups: { values: Float64Array }[] }} */
  const { groups } = await read(file);
  const seconds = (performance.now() - start) / 1000;
  clearInterval(timer);
  const values = groups.reduce((sum, group) => sum + group.values.length, 0);
  return { seconds, bytes: process.resourceUsage().maxRSS * 1024 - before, values, pause };
}

/** @returns {Promise<Record<string, string | number>[]>} the median of a few runs for each size */
export async function measure() {
  const folder = mkdtempSync(join(tmpdir(), "howalike-"));
  const path = join(folder, "long.csv");
  const row = () => `${Math.random() < 0.5 ? "control" : "treated"},${(200 * Math.random()).toFixed(6)}\n`;
  let written = 0;
  try {
    writeFileSync(path, "group,value\n");
    return ROWS.map((rows) => {
      for (; written < rows; written += BLOCK)
        appendFileSync(path, Array.from({ length: BLOCK }, row).join(""));
      const run = () => JSON.parse(execFileSync(process.execPath, [script, path], { encoding: "utf8" }));
      const runs = Array.from({ length: RUNS }, run).sort((a, b) => a.seconds - b.seconds);
      const { seconds, bytes, values, pause } = runs[RUNS >> 1];
      if (values !== rows) throw new Error(`Read ${values} of ${rows} rows`);
      const { size } = statSync(path);
      return {
        rows,
        MB: (size / 2 ** 20).toFixed(1),
        seconds: seconds.toFixed(2),
        "seconds per million rows": ((seconds / rows) * 1e6).toFixed(2),
        "peak memory ÷ file size": (bytes / size).toFixed(1),
        "longest pause of the caller, ms": Math.round(pause),
      };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === script) console.log(JSON.stringify(await readOnce(process.argv[2] ?? "")));
