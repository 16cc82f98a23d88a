// Times the thesis model in a process of its own: `node thesis.mjs SAMPLE SAMPLE` prints the first
// calls at the default draws, and then as many once the engine has optimised the wasm.

import { compare } from "howalike";
import { timeRuns } from "../measure.mjs";
import { fixture } from "../samples.mjs";
import { CHAINS } from "./cmdstan.mjs";

const CALLS = 15;
const groups = process.argv.slice(2).map(fixture);

/** @param {number} seed */
const call = async (seed) => {
  const { pairs } = await compare(groups, {
    method: "fourier",
    bounds: [0, 1],
    chains: CHAINS,
    seed,
    workers: 0,
  });
  return pairs[0]?.distance ?? [];
};

const [fresh, warm] = [await timeRuns(call, CALLS, 0), await timeRuns(call, CALLS)].map((runs) =>
  runs.map(({ result, wall }) => ({ distance: Array.from(result), seconds: wall })),
);
console.log(JSON.stringify({ fresh, warm }));
