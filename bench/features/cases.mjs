// The cases of the features table, on shapes of data that no prior or weight was chosen on.

import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @typedef {import("howalike").Method} Method */
/** @typedef {keyof typeof DESIGNS} Design */
/** @typedef {{ method: Method, shape: keyof typeof SHAPES, n: number, groups: number, design?: Design }} Case */
/** @typedef {{ name: string, values: Float64Array, ids?: number[], weights?: number[], serial?: boolean }} Group */
/** @typedef {{ first?: number, final: number, exports?: number, memory?: number }} Timing milliseconds and megabytes */

const logistic = () => Math.log(1 / (1 - Math.random()) - 1 + Number.MIN_VALUE);

export const SHAPES = {
  smooth: () => 20 + logistic() + 6 * Math.random(),
  "heavy-tailed": () => logistic() / (1 - Math.random()) ** 0.8,
  rounded: () => Math.round(40 + 4 * logistic() + 10 * Math.random()),
  "zero-inflated": () => (Math.random() < 0.4 ? 0 : 8 * (-Math.log(1 - Math.random())) ** 1.3),
};
/** Each gives the group at an index its design. */
const DESIGNS = /** @satisfies {Record<string, (group: Group, index: number) => Group>} */ ({
  paired: (group) => ({ ...group, ids: [...group.values.keys()] }),
  nested: (group, index) => ({
    ...group,
    ids: Array.from(group.values, (_, row) => 10 * index + (row % 10)),
  }),
  weighted: (group) => ({ ...group, weights: Array.from(group.values, () => 0.5 + Math.random()) }),
  serial: (group) => {
    const values = group.values.map((value, row, all) => value + (all[row - 1] ?? value));
    return { ...group, values, serial: true };
  },
  "yes/no": (group, index) => ({
    ...group,
    values: group.values.map(() => Number(Math.random() < 0.2 + index / 50)),
  }),
});
const SIZES = [20, 1000, 100_000, 1_000_000];
const NAMES = /** @type {(keyof typeof SHAPES)[]} */ (Object.keys(SHAPES));

/**
 * Fresh samples. Each group keeps the larger of two values more often than the one before.
 * @param {Case} it
 * @returns {Group[]}
 */
export function simulate({ shape, n, groups, design }) {
  const draw = SHAPES[shape];
  const plain = Array.from({ length: groups }, (_, group) => ({
    name: `g${group + 1}`,
    values: Float64Array.from({ length: n }, () =>
      Math.random() < group / groups ? Math.max(draw(), draw()) : draw(),
    ),
  }));
  return design ? plain.map((group, index) => DESIGNS[design](group, index)) : plain;
}

/**
 * Every size with 2 and 12 groups, each on all shapes. Twelve million values are past the limit.
 * @param {Method} method
 * @returns {Case[][]}
 */
export function casesOf(method) {
  const layouts = [2, 12].flatMap((groups) =>
    SIZES.filter((n) => n * groups <= 5e6).map((n) => ({ n, groups })),
  );
  return layouts.map((layout) => NAMES.map((shape) => ({ method, shape, ...layout })));
}

/**
 * Two groups in every design, small and large, each on all shapes.
 * @returns {Case[][]}
 */
export function designCases() {
  const designs = /** @type {Design[]} */ (Object.keys(DESIGNS));
  const layouts = designs.flatMap((design) => [1000, 100_000].map((n) => ({ design, n, groups: 2 })));
  return layouts.map((layout) => NAMES.map((shape) => ({ method: "auto", shape, ...layout })));
}

/**
 * The groups as a long CSV file, under headings that the reader finds their design by.
 * @param {Group[]} groups
 * @returns {string}
 */
function csvOf(groups) {
  const short = (/** @type {number} */ value) => Number(value.toPrecision(7));
  const lines = groups.map(({ name, values, ids, weights, serial }) => {
    const third = ids ?? weights ?? (serial && [...values.keys()]);
    const ending = (/** @type {number} */ row) => (third ? `,${short(third[row] ?? 0)}` : "");
    return Array.from(values, (value, row) => `${name},${short(value)}${ending(row)}\n`).join("");
  });
  const { ids, weights, serial } = groups[0] ?? {};
  const third = (ids && ",subject") ?? (weights && ",survey_weight") ?? (serial && ",time") ?? "";
  return `group,value${third}\n${lines.join("")}`;
}

/**
 * Runs a job on a temporary CSV file of the groups.
 * @template T
 * @param {Group[]} groups
 * @param {(path: string) => Promise<T> | T} job
 * @returns {Promise<T>}
 */
export async function withCsv(groups, job) {
  await using folder = await mkdtempDisposable(join(tmpdir(), "howalike-"));
  const path = join(folder.path, "data.csv");
  await writeFile(path, csvOf(groups));
  return await job(path);
}
