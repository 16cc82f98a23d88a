// The overview against Evidently's drift report, from two files to the finished list. Each run has a
// fresh process, which is timed from after its imports.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ask, root } from "../../scripts/shell.mjs";
import { median, skip } from "../measure.mjs";
import { CHANGED, table } from "../tables.mjs";
import { PEERS } from "./install.mjs";

/** @import { Row } from "../measure.mjs" */

export const title = "Every column of two tables of 50 columns, 5 of them changed: seconds";

const REPEATS = 3;
/** Evidently imports a function that newer versions of pandas lack. */
const PACKAGES = ["evidently", "pandas<3"];

const OURS = `
import { readFile } from "node:fs/promises";
import { overview } from "howalike";
const start = performance.now();
const seconds = () => (performance.now() - start) / 1000;
let first;
const files = await Promise.all(process.argv.slice(1).map((path) => readFile(path)));
const { columns } = await overview(files, { onUpdate: (list) => list.columns.length && (first ??= seconds()) });
const flagged = columns.filter(({ verdict }) => verdict === "different").map(({ name }) => name);
console.log(JSON.stringify({ seconds: seconds(), first, flagged }));`;

const THEIRS = `
import json, sys, time
import pandas
from evidently import Report
from evidently.presets import DataDriftPreset
start = time.perf_counter()
before, after = (pandas.read_csv(path) for path in sys.argv[1:])
metrics = Report([DataDriftPreset()], include_tests=True).run(after, before).dict()
seconds = time.perf_counter() - start
failed = (test["metric_config"]["params"].get("column") for test in metrics["tests"] if test["status"] == "FAIL")
print(json.dumps({"seconds": seconds, "flagged": [name for name in failed if name]}))`;

/** @returns {string | undefined} a Python that has Evidently */
function findEvidently() {
  const folder = join(PEERS, "evidently");
  const python = process.env.EVIDENTLY_PYTHON ?? join(folder, "bin", "python");
  if (!existsSync(python)) ask("python3", ["-m", "venv", folder]);
  const has = () => ask(python, ["-m", "pip", "show", "--quiet", "evidently"]) !== undefined;
  if (!has() && !process.env.EVIDENTLY_PYTHON) ask(python, ["-m", "pip", "install", "--quiet", ...PACKAGES]);
  return has() ? python : skip("Evidently. Install Python 3 with venv, or set EVIDENTLY_PYTHON.");
}

/**
 * @param {string} program
 * @param {string[]} args
 */
function timed(program, args) {
  const runs = Array.from({ length: REPEATS }, () => {
    const env = { ...process.env, DO_NOT_TRACK: "1" };
    const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, env, encoding: "utf8" });
    if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
    return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  });
  /** @type {string[]} */
  const flagged = runs[0].flagged;
  const found = flagged.filter((name) => CHANGED.includes(name)).length;
  return {
    seconds: median(runs.map((run) => run.seconds)),
    first: median(runs.map((run) => run.first)),
    findings: `${found} true, ${flagged.length - found} false`,
  };
}

/** @returns {Promise<Row[]>} */
export async function measure() {
  const [python, folder] = [findEvidently(), mkdtempSync(join(tmpdir(), "howalike-"))];
  try {
    return [1000, 100_000].map((rows) => {
      const files = [[], CHANGED].map((changed, index) => {
        const path = join(folder, `${index}.csv`);
        writeFileSync(path, table(rows, Math.floor(Math.random() * 2 ** 31), changed));
        return path;
      });
      const ours = timed(process.execPath, ["--input-type=module", "--eval", OURS, ...files]);
      const theirs = python ? timed(python, ["-c", THEIRS, ...files]) : undefined;
      return {
        "rows a table": rows,
        howalike: ours.seconds,
        "first rows": ours.first,
        Evidently: theirs?.seconds ?? "skipped",
        "times as fast": theirs && theirs.seconds / ours.seconds,
        "howalike finds": ours.findings,
        "Evidently finds": theirs?.findings,
      };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
