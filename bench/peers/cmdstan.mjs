// The thesis model in CmdStan, with the fastest program and options found for it.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { root } from "../../scripts/shell.mjs";
import { skip } from "../measure.mjs";
import { findCmdStan, PEERS } from "./install.mjs";

const SOURCE = join(root, "..", "shared", "reference", "fourier.stan");
const PROGRAM = join(PEERS, "fourier");
const TERMS = 10;
const POINTS = 64;
export const CHAINS = 4;

/** @returns {boolean} whether the Stan program is ready to run */
export function compile() {
  if (!existsSync(SOURCE))
    return skip("Stan, whose program is not at ../shared/reference/fourier.stan.") ?? false;
  const cmdstan = findCmdStan();
  if (!cmdstan) return false;
  const [text, copy] = [readFileSync(SOURCE, "utf8"), `${PROGRAM}.stan`];
  mkdirSync(PEERS, { recursive: true });
  if (!existsSync(copy) || readFileSync(copy, "utf8") !== text) writeFileSync(copy, text);
  // conda's CmdStan was built with the compiler that lies beside it.
  const bin = dirname(cmdstan);
  const compiler = join(bin, "x86_64-conda-linux-gnu-c++");
  const flags = [
    "STANCFLAGS=--O1",
    "STAN_NO_RANGE_CHECKS=true",
    ...(existsSync(compiler) ? [`CXX=${compiler}`] : []),
  ];
  const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` };
  execFileSync("make", [...flags, PROGRAM], { cwd: cmdstan, env, stdio: "pipe" });
  return true;
}

/** @param {number} term from 1 */
const order = (term) => term + (term % 2);

/**
 * @param {number} term from 1
 * @param {number} y
 * @returns {number}
 */
function basis(term, y) {
  return Math.SQRT2 * (term % 2 ? Math.sin : Math.cos)(Math.PI * order(term) * y);
}

/**
 * The density, at equal steps over [0, 1), of one line of Stan's output.
 * @param {(column: string) => number} draw
 * @returns {number[]}
 */
function density(draw) {
  const beta = Array.from({ length: draw("I") }, (_, i) => draw(`z.${i + 1}`) * order(i + 1) ** -1.5);
  const heights = Array.from({ length: POINTS }, (_, point) =>
    Math.exp(beta.reduce((sum, value, i) => sum + value * basis(i + 1, point / POINTS), 0)),
  );
  const area = heights.reduce((sum, height) => sum + height) / POINTS;
  return heights.map((height) => height / area);
}

/**
 * Stan is charged only the time it reports for warm-up and sampling.
 * @param {Float64Array} values in [0, 1]
 * @param {number} draws over all chains
 * @param {number} seed
 * @returns {{ densities: number[][], seconds: number }}
 */
export function fit(values, draws, seed) {
  const S = Array.from({ length: TERMS }, (_, i) => values.reduce((sum, y) => sum + basis(i + 1, y), 0));
  const [data, output] = [`${PROGRAM}.json`, `${PROGRAM}.csv`];
  writeFileSync(data, JSON.stringify({ K: TERMS, G: POINTS, n: values.length, S, p: 1, gamma: 0.1 }));
  const densities = [];
  let seconds = 0;
  for (let chain = 1; chain <= CHAINS; chain++) {
    const sampler = `sample num_warmup=1000 num_samples=${draws / CHAINS} algorithm=hmc metric=dense_e`;
    const options = `${sampler} id=${chain} random seed=${seed}`.split(" ");
    execFileSync(PROGRAM, [...options, "data", `file=${data}`, "output", `file=${output}`, "refresh=0"], {
      stdio: "ignore",
    });
    const text = readFileSync(output, "utf8");
    seconds += Number(text.match(/([\d.]+) seconds \(Total\)/)?.[1]);
    const [header = [], ...lines] = (text.match(/^[^#\n].*/gm) ?? []).map((line) => line.split(","));
    for (const cells of lines) densities.push(density((column) => Number(cells[header.indexOf(column)])));
  }
  return { densities, seconds };
}
