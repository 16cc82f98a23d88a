// The thesis model against CmdStan.

import { compare } from "howalike";
import { median, timeRuns } from "../measure.mjs";
import { fixture } from "../samples.mjs";
import { CHAINS, compile, fit } from "./cmdstan.mjs";
import { bulkEss } from "./ess.mjs";

/** @import { Row } from "../measure.mjs" */
/** @import { Group } from "../samples.mjs" */

export const title = "The thesis model: effective draws of M per CPU second, on one thread";

const PAIRS = [
  ["model1_n50", "model2_n50"],
  ["model2_n1000", "model3_n1000"],
];
/** Our runs are repeated until they have made this many draws. */
const DRAWS_TIMED = 500_000;

/**
 * @param {{ distance: ArrayLike<number>, cpu: number }[]} runs
 * @returns {{ speed: number, distance: number }} the medians over the runs
 */
function summarise(runs) {
  return {
    speed: median(runs.map(({ distance, cpu }) => bulkEss(distance, CHAINS) / cpu)),
    distance: median(runs.map(({ distance }) => median(Array.from(distance)))),
  };
}

/**
 * @param {Group[]} groups
 * @param {number} draws
 * @param {number} seed
 * @returns {{ distance: number[], cpu: number }}
 */
function runStan(groups, draws, seed) {
  const [a, b] = groups.map(({ values }, group) => fit(values, draws, 2 * seed + group));
  if (!a || !b) throw new Error("A race takes two groups.");
  const distance = a.densities.map(
    (f, draw) =>
      f.reduce((sum, value, i) => sum + (value - (b.densities[draw]?.[i] ?? 0)) ** 2, 0) / f.length,
  );
  return { distance, cpu: a.seconds + b.seconds };
}

/** @returns {Promise<Row[]>} */
export async function measure() {
  const hasStan = compile();
  const rows = [];
  for (const groups of PAIRS.map((names) => names.map(fixture))) {
    for (const draws of [4000, 100_000]) {
      const runs = await timeRuns(
        (seed) =>
          compare(groups, { method: "fourier", bounds: [0, 1], draws, chains: CHAINS, seed, workers: 0 }),
        DRAWS_TIMED / draws,
      );
      const ours = summarise(
        runs.map(({ result, cpu }) => ({ distance: result.pairs[0]?.distance ?? [], cpu })),
      );
      // A long run of Stan is slow, and steady enough to need no repeats.
      const seeds = draws > 4000 ? [1] : [1, 2, 3];
      const stan = hasStan ? summarise(seeds.map((seed) => runStan(groups, draws, seed))) : undefined;
      rows.push({
        n: groups[0]?.values.length,
        draws,
        howalike: ours.speed,
        Stan: stan?.speed ?? "skipped",
        ratio: stan && ours.speed / stan.speed,
        "median M": ours.distance,
        "Stan's median M": stan?.distance,
      });
    }
  }
  return rows;
}
