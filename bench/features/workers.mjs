// What a second worker gains on long runs, and the time of a small one.

import { compare } from "howalike";
import { median, timeRuns } from "../measure.mjs";
import { simulate } from "./cases.mjs";

/** @import { Row } from "../measure.mjs" */

export const title = "One worker and two: seconds to the final result, median of five";

/** @returns {Promise<Row[]>} */
export async function measure() {
  const rows = [];
  for (const [method, groups, n, draws] of /** @type {const} */ ([
    ["auto", 2, 50, 4000],
    ["auto", 2, 1000, 4000],
    ["auto", 2, 1_000_000, 4000],
    ["auto", 12, 1000, 4000],
    ["auto", 2, 1000, 100_000],
    ["dpm", 2, 1000, 50_000],
    ["fourier", 2, 1000, 1_000_000],
  ])) {
    const data = simulate({ method, shape: "smooth", n, groups });
    /** @param {number} workers */
    const time = async (workers) => {
      const runs = await timeRuns((seed) => compare(data, { method, draws, seed, workers }), 5);
      return median(runs.map((run) => run.wall));
    };
    const [one, two] = [await time(1), await time(2)];
    rows.push({ method, groups, n, draws, "one worker": one, "two workers": two, gain: one / two });
  }
  return rows;
}
