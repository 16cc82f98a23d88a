// Two tables of 50 columns of mixed kinds, for the overview's benchmark and its tests.

/** @typedef {(random: () => number, changed: boolean) => string | number} Kind */

/**
 * A seeded generator of uniform numbers (mulberry32).
 * @param {number} seed
 * @returns {() => number}
 */
export function uniform(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return (((bits ^ (bits >>> 14)) >>> 0) + 0.5) / 2 ** 32;
  };
}

/** @param {() => number} random */
export const normal = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

/**
 * @param {string} words
 * @param {number} place from 0 to 1
 */
const pick = (words, place) => words.split(",")[Math.floor(place * words.split(",").length)] ?? "";

/** @type {Record<string, Kind>} */
const KINDS = {
  normal: (random, changed) => (50 + 10 * (normal(random) + Number(changed))).toFixed(2),
  skewed: (random, changed) => (20 * Math.exp((changed ? 1.6 : 0.7) * normal(random))).toFixed(2),
  category: (random, changed) => pick("red,green,blue,black,white", random() ** (changed ? 3 : 1)),
  flag: (random, changed) => (random() < (changed ? 0.6 : 0.3) ? "yes" : "no"),
  gappy: (random, changed) => (random() < (changed ? 0.48 : 0.02) ? "" : normal(random).toFixed(3)),
  count: (random) => Math.floor(-3 * Math.log(random())),
  rating: (random) => pick("strongly disagree,disagree,neutral,agree,strongly agree", random() ** 0.7),
  bimodal: (random) => (normal(random) + (random() < 0.4 ? 4 : 0)).toFixed(3),
  spend: (random) => (random() < 0.6 ? 0 : (-30 * Math.log(random())).toFixed(2)),
  share: (random) => random().toFixed(4),
};

const COLUMNS = Array.from({ length: 5 }, (_, round) =>
  Object.entries(KINDS).map(([kind, draw]) => ({ name: `${kind}_${round + 1}`, draw })),
).flat();

/** The columns that differ in a changed table: in centre, spread, shares, rate and missing cells. */
export const CHANGED = ["normal_5", "skewed_4", "category_3", "flag_2", "gappy_1"];

/**
 * @param {number} rows
 * @param {number} seed
 * @param {string[]} changed
 * @returns {string} CSV
 */
export function table(rows, seed, changed = []) {
  const random = uniform(seed);
  const row = () => COLUMNS.map(({ name, draw }) => draw(random, changed.includes(name))).join(",");
  return `${[COLUMNS.map(({ name }) => name).join(","), ...Array.from({ length: rows }, row)].join("\n")}\n`;
}
