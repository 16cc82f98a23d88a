// From a file's bytes to its verdict, with no options.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compare, read } from "howalike";

async function answer(name, options) {
  const { groups } = await read(readFileSync(new URL(`../fixtures/inputs/${name}.csv`, import.meta.url)));
  return compare(groups, options);
}

/** The mean of `first` less that of the other group. */
function gap({ a, effects }, first) {
  const { median, lower, upper } = effects.mean.difference;
  return (a === first ? [median, lower, upper] : [-median, -upper, -lower]).map((it) => +it.toFixed(2));
}

const FILES = [
  ["33_plate_over", "different", "induced"],
  ["35_float32_pile", "similar", null],
  ["38_coarse_third_group", "different", "teen"],
  ["44_far_apart", "different", "old"],
  ["45_slow_mode", "different", "new"],
  ["46_conversions", "different", "email"],
  ["49_likert_words", "different", "urban"],
  ["50_titres", "different", "vaccine"],
  ["50_titres", "different", "vaccine", { log: true }],
  ["53_float_dust", "similar", null],
];

for (const [name, verdict, higher, options] of FILES) {
  test(`${name} is ${verdict}${options ? " on a log scale" : ""}`, async () => {
    const [pair] = (await answer(name, options)).pairs;
    assert.deepEqual([pair.verdict, pair.higher], [verdict, higher]);
  });
}

test("the dust of a subtraction does not hide the step", async () => {
  assert.equal((await answer("53_float_dust")).step, 0.1);
});

test("a third group in round hundreds blurs no pair under the thesis model", async () => {
  assert.equal((await answer("38_coarse_third_group", { method: "fourier" })).pairs[0].verdict, "different");
});

test("patients are paired, as by the paired t-test", async () => {
  const { design, pairs } = await answer("47_paired");
  assert.deepEqual(
    [design, pairs[0].higher, gap(pairs[0], "before")],
    ["paired", "before", [4.86, 3.29, 6.42]],
  );
});

test("cells are nested in mice, as by Welch's t-test on the mice's means", async () => {
  const { design, pairs } = await answer("48_nested");
  assert.deepEqual([design, pairs[0].verdict, pairs[0].higher], ["nested", "undecided", null]);
  assert.deepEqual(gap(pairs[0], "control"), [-1.55, -3.83, 0.73]);
});

test("ids may be strings, in any order, and options are copied when called", async () => {
  const before = { name: "before", values: [5, 9, 14, 20, 27, 35], ids: [..."abcdef"] };
  const after = { name: "after", values: [36.2, 27.9, 21.1, 15, 9.8, 6.1], ids: [..."fedcba"] };
  const options = { tolerance: { difference: 0 } };
  const runs = [0.5, 2].map((difference) => {
    options.tolerance.difference = difference;
    return compare([before, after], options);
  });
  const pairs = (await Promise.all(runs)).map((result) => result.pairs[0]);
  assert.deepEqual(
    pairs.map((pair) => [pair.verdict, pair.higher]),
    [
      ["different", "after"],
      ["similar", "after"],
    ],
  );
});

test("groups that lose unlike shares of their cells say so", async () => {
  const rows = Array.from(
    { length: 120 },
    (_, i) => `${"ab"[i % 2]},${i % 4 === 1 ? "NA" : 10 + Math.sin(i)}`,
  );
  const { notes } = await compare((await read(`arm,value\n${rows.join("\n")}`)).groups);
  assert.match(
    notes.find((note) => note.code === "unlike-losses").message,
    /“b” lost 50% of its cells, and “a” none/,
  );
});
