// Every method on large samples, as a user runs it: default settings, in workers.

import { compare } from "howalike";
import { median, timeRuns } from "./measure.mjs";
import { POPULATIONS, simulatePair } from "./samples.mjs";

/** @import { Row } from "./measure.mjs" */

export const title = "Two samples of a million values: seconds to the final result";

/** @returns {Promise<Row[]>} */
export async function measure() {
  const rows = [];
  for (const [name, population] of Object.entries(POPULATIONS)) {
    const groups = simulatePair(population, 1e6);
    /** @type {Row} */
    const row = { population: name };
    for (const method of /** @type {const} */ (["fourier", "series", "dpm", "kde", "auto"])) {
      const runs = await timeRuns((seed) => compare(groups, { method, seed }), 3);
      const seconds = median(runs.map((run) => run.wall));
      row[method] = runs.every((run) => run.result.converged)
        ? seconds
        : `${seconds.toPrecision(3)}, not converged`;
    }
    rows.push(row);
  }
  return rows;
}
