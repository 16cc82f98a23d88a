// The cases of the features table, on shapes of data that no prior or weight was chosen on.

/** @typedef {import("howalike").Method} Method */
/** @typedef {{ method: Method, shape: keyof typeof SHAPES, n: number, groups: number, workers?: number }} Case */
/** @typedef {{ first?: number, final: number, memory?: number }} Timing milliseconds and megabytes */

const logistic = () => Math.log(1 / (1 - Math.random()) - 1 + Number.MIN_VALUE);

export const SHAPES = {
  smooth: () => 20 + logistic() + 6 * Math.random(),
  "heavy-tailed": () => logistic() / (1 - Math.random()) ** 0.8,
  rounded: () => Math.round(40 + 4 * logistic() + 10 * Math.random()),
  "zero-inflated": () => (Math.random() < 0.4 ? 0 : 8 * (-Math.log(1 - Math.random())) ** 1.3),
};
const SIZES = [20, 1000, 100_000, 1_000_000];
const NAMES = /** @type {(keyof typeof SHAPES)[]} */ (Object.keys(SHAPES));

/**
 * Fresh samples. Each group keeps the larger of two values more often than the one before.
 * @param {Case} it
 * @returns {{ name: string, values: Float64Array }[]}
 */
export function simulate({ shape, n, groups }) {
  const draw = SHAPES[shape];
  return Array.from({ length: groups }, (_, group) => ({
    name: `g${group + 1}`,
    values: Float64Array.from({ length: n }, () =>
      Math.random() < group / groups ? Math.max(draw(), draw()) : draw(),
    ),
  }));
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
 * The groups as a long CSV file.
 * @param {ReturnType<typeof simulate>} groups
 * @returns {string}
 */
export function csvOf(groups) {
  const lines = groups.map(({ name, values }) =>
    Array.from(values, (value) => `${name},${Number(value.toPrecision(7))}\n`).join(""),
  );
  return `group,value\n${lines.join("")}`;
}
