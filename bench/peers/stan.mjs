// The thesis model against CmdStan.

import { execFileSync } from "node:child_process";
import { median } from "../measure.mjs";
import { fixture } from "../samples.mjs";
import { CHAINS, compile, fit } from "./cmdstan.mjs";
import { bulkEss } from "./ess.mjs";

/** @import { Row } from "../measure.mjs" */
/** @import { Group } from "../samples.mjs" */

export const title = "The thesis model: effective draws of M per second, on one thread";

const PAIRS = [
  ["model1_n50", "model2_n50"],
  ["model2_n1000", "model3_n1000"],
];
/** The default of both programs. */
const DRAWS = 4000;
/** The two take turns, so that a busy host slows both. */
const ROUNDS = 5;

/**
 * @param {{ distance: number[], seconds: number }[]} runs
 * @returns {{ speed: number, distance: number }} the medians over the runs
 */
function summarise(runs) {
  return {
    speed: median(runs.map(({ distance, seconds }) => bulkEss(distance, CHAINS) / seconds)),
    distance: median(runs.map(({ distance }) => median(distance))),
  };
}

/**
 * @param {Group[]} groups
 * @param {number} seed
 * @returns {{ distance: number[], seconds: number }}
 */
function runStan(groups, seed) {
  const [a, b] = groups.map(({ values }, group) => fit(values, DRAWS, 2 * seed + group));
  if (!a || !b) throw new Error("A race takes two groups.");
  const distance = a.densities.map(
    (f, draw) =>
      f.reduce((sum, value, i) => sum + (value - (b.densities[draw]?.[i] ?? 0)) ** 2, 0) / f.length,
  );
  return { distance, seconds: a.seconds + b.seconds };
}

/** @returns {Promise<Row[]>} */
export async function measure() {
  const hasStan = compile();
  const rows = [];
  for (const names of PAIRS) {
    const groups = names.map(fixture);
    const rounds = Array.from({ length: ROUNDS }, (_, round) => {
      const output = execFileSync(process.execPath, ["bench/peers/thesis.mjs", ...names], {
        maxBuffer: 2 ** 26,
      });
      return { ...JSON.parse(String(output)), stan: hasStan && runStan(groups, round + 1) };
    });
    const stan = hasStan ? summarise(rounds.map((round) => round.stan)) : undefined;
    for (const state of ["fresh", "warm"]) {
      const ours = rounds.map((round) => summarise(round[state]));
      const speed = median(ours.map((it) => it.speed));
      rows.push({
        n: groups[0]?.values.length,
        process: state,
        howalike: speed,
        Stan: stan?.speed ?? "skipped",
        ratio: stan && speed / stan.speed,
        "median M": ours[0]?.distance,
        "Stan's median M": stan?.distance,
      });
    }
  }
  return rows;
}
