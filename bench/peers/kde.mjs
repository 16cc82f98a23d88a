// The Sheather–Jones kernel estimate against R's `density`. Ours is timed through `compare`, with
// the fewest bootstrap draws that it allows.

import { compare } from "howalike";
import { median, timeRuns } from "../measure.mjs";
import { POPULATIONS, simulatePair } from "../samples.mjs";
import { findR } from "./install.mjs";

/** @import { Row } from "../measure.mjs" */

export const title = "Kernel estimates of two samples of a million values: CPU seconds, on one thread";

const REPEATS = 5;

/** @returns {Promise<Row[]>} */
export async function measure() {
  const runR = findR();
  const code = `cat(median(replicate(${REPEATS}, cpu(density(x, bw = "SJ")))))`;
  const rows = [];
  for (const population of /** @type {const} */ (["normal mixture", "log-normal"])) {
    const groups = simulatePair(POPULATIONS[population], 1e6);
    const runs = await timeRuns(
      () => compare(groups, { method: "kde", draws: 10, chains: 1, workers: 0 }),
      REPEATS,
    );
    const howalike = median(runs.map((run) => run.cpu));
    const R = runR && groups.reduce((sum, { values }) => sum + runR(code, values), 0);
    rows.push({ population, howalike, R: R ?? "skipped", "share of R's time": R && howalike / R });
  }
  return rows;
}
