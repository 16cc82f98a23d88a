// The Dirichlet process mixture against bayesm, the R sampler that installs most easily. A sweep
// of bayesm is counted as a whole effective draw.

import { compare } from "howalike";
import { median, timeRuns } from "../measure.mjs";
import { fixture, POPULATIONS, simulatePair } from "../samples.mjs";
import { bulkEss } from "./ess.mjs";
import { findR } from "./install.mjs";

/** @import { Row } from "../measure.mjs" */
/** @import { Group } from "../samples.mjs" */

export const title = "The mixture: effective draws of the density per CPU second, on one thread";

const POINTS = 41;

/**
 * The median ESS over equal steps across the central 99% of a group's values.
 * @param {import("howalike").Comparison} result
 * @param {Group} group
 * @param {number} index the group's
 * @returns {number}
 */
function densityEss({ x, groups, settings }, { values }, index) {
  const sorted = values.toSorted();
  const [from = 0, to = 0] = [0.005, 0.995].map((level) => sorted[Math.floor(level * sorted.length)]);
  const draws = groups[index]?.density.draws ?? [];
  const sizes = Array.from({ length: POINTS }, (_, step) => {
    const node = x.findIndex((at) => at >= from + ((to - from) * step) / (POINTS - 1));
    return bulkEss(
      draws.map((draw) => draw[node] ?? Number.NaN),
      settings.chains,
    );
  });
  return median(sizes);
}

/**
 * @param {Group[]} groups
 * @param {"default" | "paper"} prior
 * @returns {Promise<number>} both groups' effective draws over the time for both
 */
async function speed(groups, prior) {
  const runs = await timeRuns(
    (seed) => compare(groups, { method: "dpm", dpm: { prior }, keepDraws: true, seed, workers: 0 }),
    3,
  );
  return median(
    runs.map(
      ({ result, cpu }) => groups.reduce((sum, group, i) => sum + densityEss(result, group, i), 0) / cpu,
    ),
  );
}

/** @returns {Promise<Row[]>} */
export async function measure() {
  const runR = findR();
  const rows = [];
  for (const n of [1000, 10_000]) {
    const mixture = fixture(`normalmix_n${n}`);
    const sweeps = 2e6 / n;
    const bayesm = runR?.(
      `set.seed(1)
      cat("", ${sweeps} / cpu(bayesm::rDPGibbs(list(), list(y = matrix(x)), list(R = ${sweeps}, nprint = 0))))`,
      mixture.values,
    );
    const twice = [mixture, { ...mixture, name: "again" }];
    for (const prior of /** @type {const} */ (["default", "paper"])) {
      const howalike = await speed(twice, prior);
      const peer = { "bayesm's sweeps": bayesm ?? "skipped", ratio: bayesm && howalike / bayesm };
      rows.push({ population: "normal mixture", n, prior, howalike, ...peer });
    }
    for (const population of /** @type {const} */ (["log-normal", "Cauchy"])) {
      const howalike = await speed(simulatePair(POPULATIONS[population], n), "default");
      rows.push({ population, n, prior: "default", howalike });
    }
  }
  return rows;
}
