// `sampleSize` on two workers: how soon it has a first figure, and the final one.

import { sampleSize } from "howalike";
import { median } from "./measure.mjs";
import { fixture } from "./samples.mjs";

export const title = "Planning a sample size (targets: 1 s and 8 s)";

const RUNS = 3;
const pilot = ["model1_n50", "model2_n50"].map(fixture);

/** @type {Record<string, Parameters<typeof sampleSize>>} */
const CASES = {
  "Pilot of 50 + 50: how many more": [pilot, { more: true }],
  "Normal, to show “similar”": [{}, { goal: "similar" }],
  "Skewed, to show “different”": [{ shape: "skewed", difference: 0.5 }, { goal: "different" }],
  "A tolerance on the mean": [{}, { goal: "similar", tolerance: { difference: 0.2 } }],
  "Rates of 2%": [{ shape: "yes-no", mean: 0.02 }, { goal: "similar" }],
  Paired: [{ correlation: 0.7 }, { goal: "similar" }],
  "Nested, 20 values a unit": [{ intraclass: 0.3 }, { goal: "similar", valuesPerUnit: 20 }],
};

/** @returns {Promise<import("./measure.mjs").Row[]>} */
export async function measure() {
  const rows = [];
  for (const [name, [basis, options]] of Object.entries(CASES)) {
    const runs = [];
    for (let seed = 1; seed <= RUNS; seed++) {
      const [usage, start] = [process.cpuUsage(), performance.now()];
      const seconds = () => (performance.now() - start) / 1000;
      /** @type {number | undefined} */
      let first;
      /** @param {import("howalike").SampleSize} update */
      const onUpdate = (update) => {
        if (update.n !== null) first ??= seconds();
      };
      const { n, studies } = await sampleSize(basis, { ...options, seed, workers: 2, onUpdate });
      const cpu = process.cpuUsage(usage).user / 1e6;
      runs.push({ n: n ?? Number.NaN, studies, first: first ?? seconds(), final: seconds(), cpu });
    }
    rows.push({
      case: name,
      n: median(runs.map((run) => run.n)),
      studies: median(runs.map((run) => run.studies)),
      "first figure, s": median(runs.map((run) => run.first)),
      "final, s": median(runs.map((run) => run.final)),
      "CPU, s": median(runs.map((run) => run.cpu)),
    });
  }
  return rows;
}
