// Files as people and programs write them, each with its right reading.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { read } from "howalike";

const file = (folder) => (name) => new File([readFileSync(new URL(folder + name, import.meta.url))], name);
const input = file("../fixtures/inputs/");
const stored = file("../read/workbooks/");
const plain = ({ groups }) => Object.fromEntries(groups.map(({ name, values }) => [name, [...values]]));
const note = ({ notes }, wanted) => notes.find(({ code }) => code === wanted)?.message ?? "";

/** The inputs, the options, and each group's name, n and mean, to the digits given. */
const READINGS = [
  ["21_qualtrics.csv", {}, "control 10 50.3; nudge 10 62.7"],
  ["22_code_9999.csv", { missing: 9999 }, "a 40 45.325; b 40 42.175"],
  ["23_group_NA.csv", {}, "NA 8 10.4425; EU 8 12.8325; APAC 8 14.8925"],
  ["24_merged_labels.xlsx", {}, "wt 8 4.92375; mutant 8 7.755"],
  ["25_hidden_rows.xlsx", {}, "a 10 394.6; b 10 405.7"],
  ["26_hyperfine.json", {}, "./old 10 0.201538; ./new 10 0.228118"],
  ["27_criterion_raw.csv", {}, "old 100 997.406; new 100 1997.27"],
  ["28_jmh.json", {}, "loop 10 120.296; stream 10 150.535"],
  ["29_imagej_ctrl.csv 29_imagej_drug.csv", {}, "29_imagej_ctrl 12 203.133; 29_imagej_drug 12 256.507"],
  ["32_counts_long.csv", {}, "a 2492 12.175; b 2492 27.825"],
  ["34_prism_subcolumns.txt", {}, "Control 18 10.1761; Treated 18 14.0478"],
  ["36_durations.csv", {}, "north 10 1546.8; south 10 1799.3"],
  ["39a_numeric_headings.tsv", {}, "0 9 5.0556; 0,5 7 6.1286; 1 6 7.05"],
  ["39b_year_headings.tsv", {}, "2024 9 5.0556; 2023 7 6.1286; 2022 6 7.05"],
  ["39c_wild_type.tsv", {}, "Wild type 9 5.0556; Mutant A 7 6.1286; Mutant B 6 7.05"],
  ["39d_day_headings.tsv", {}, "Day 1 10 23.0; Day 7 10 35.2; Day 14 10 51.2"],
  ["40_header_is_label.csv", {}, "control 8 20.675; treatment 8 24.075"],
  [
    "41_go_old.txt 41_go_new.txt",
    {},
    "Parse/size=small · 41_go_old 10 1838.5; Parse/size=small · 41_go_new 10 1517.4; " +
      "Print/size=big · 41_go_old 10 918.38; Print/size=big · 41_go_new 10 919.9",
  ],
  ["42_men.csv 42_women.csv", {}, "42_men 10 79.44; 42_women 10 63.6"],
  ["42_men.csv 42_women.csv", { value: "height" }, "42_men 10 174.66; 42_women 10 166.21"],
  ["46_conversions.csv", {}, "control 20000 0.0057; email 20000 0.0125"],
  [
    "51_named_lists.txt",
    {},
    "ctrl 6 41.717; low 6 42.733; mid 6 46.15; high 6 54.183; sham 6 55.333; drug 6 59.667",
  ],
  ["52_ditto_marks.csv", {}, "a 20 12.22; b 20 11.025"],
];

for (const [names, options, expected] of READINGS) {
  test(`${names} ${JSON.stringify(options)}`, async () => {
    const { groups } = await read(names.split(" ").map(input), options);
    const decimals = expected.split("; ").map((group) => group.split(".").at(-1).length);
    const shown = groups.map(({ name, values, counts = values.map(() => 1) }, i) => {
      const n = counts.reduce((sum, count) => sum + count);
      const mean = values.reduce((sum, x, j) => sum + x * counts[j], 0) / n;
      return `${name} ${n} ${mean.toFixed(decimals[i])}`;
    });
    assert.equal(shown.join("; "), expected);
    assert.ok(groups.every(({ ids, serial, weights }) => !ids && !serial && !weights));
  });
}

test("print-outs that are cut short are refused", async () => {
  await assert.rejects(read(input("31a_pandas_truncated.txt")), /only 10 of 100 rows/);
  await assert.rejects(read(input("31b_numpy_truncated.txt")), /only 6 of 2,000 values/);
});

test("a missing code and hidden rows are offered, with the options that take the offer", async () => {
  for (const [name, code, sizes] of [
    ["22_code_9999.csv", "missing-code", [40, 40]],
    ["25_hidden_rows.xlsx", "hidden", [10, 15]],
  ]) {
    const [question] = (await read(input(name))).questions;
    const { groups } = await read(input(name), question.answers[0].options);
    assert.deepEqual([question.code, groups.map(({ values }) => values.length)], [code, sizes]);
  }
});

test("limits, levels, clock labels and units travel in the groups", async () => {
  const groups = async (name) => (await read(input(name))).groups;
  const [, induced] = await groups("33_plate_over.csv");
  assert.deepEqual(induced.censored, [{ limit: Math.max(...induced.values), side: "above", count: 72 }]);
  assert.deepEqual((await groups("15_missing.csv"))[1].censored, [{ limit: 0.5, side: "below", count: 1 }]);
  const [rural] = await groups("49_likert_words.csv");
  assert.equal(
    rural.levels.map(({ label }) => label).join(),
    "Strongly disagree,Disagree,Neutral,Agree,Strongly agree",
  );
  assert.deepEqual(
    (await groups("43_clock_labels.xlsx")).map(({ values }) => values.length),
    Array(24).fill(6),
  );
  assert.deepEqual(
    (await groups("38_coarse_third_group.csv")).map(({ name }) => name),
    ["child", "teen", "adult"],
  );

  const [before, after] = await groups("47_paired.csv");
  const changes = [...before.ids].map((id, i) => before.values[i] - after.values[after.ids.indexOf(id)]);
  const mean = changes.reduce((sum, x) => sum + x) / 14;
  const error = Math.sqrt(changes.reduce((sum, x) => sum + (x - mean) ** 2, 0) / 13 / 14);
  // The paired t interval, with the 95% quantile for 13 degrees of freedom.
  assert.deepEqual([before.idName, (mean - 1.7709 * error).toFixed(2)], ["patient", "3.29"]);
  const mice = await groups("48_nested.csv");
  assert.deepEqual(
    mice.map(({ idName, ids }) => `${idName} ${[...new Set(ids)]}`),
    ["mouse 1,2,3,4", "mouse 5,6,7,8"],
  );
});

for (const extension of ["xlsx", "xls", "ods"]) {
  test(`merged, hidden and timed cells, a side note and a stray cell in .${extension}`, async () => {
    const result = await read(stored(`shown.${extension}`));
    assert.deepEqual(plain(result), { wt: [61, 62.5, 63], "k&o": [3600, 72, 73] });
    assert.match(note(result, "hidden"), /1 hidden row and 1 hidden column/);
    const all = await read(stored(`shown.${extension}`), { hidden: true, value: "old" });
    assert.deepEqual(plain(all), { wt: [9, 9, 9, 9], "k&o": [9, 9, 9] });
  });
}

test("formulas that were never calculated are named", async () => {
  for (const name of ["formulas-empty.xlsx", "formulas-zero.xlsx"]) {
    assert.match(note(await read(stored(name)), "uncalculated"), /“ratio”/);
    await assert.rejects(read(stored(name), { value: "ratio" }), /“ratio” were never calculated/);
  }
});

test("Parquet and Stata files give their labels and missing values, and SPSS files advice", async () => {
  for (const name of ["trial.parquet", "trial.dta", "trial-114.dta"]) {
    const result = await read(stored(name));
    assert.deepEqual(plain(result), { placebo: [1.1, 2.5], drug: [4.7, 5.25, 6] }, name);
    assert.deepEqual([result.groups[0].missing, result.columns[3].levels[2]], [1, "2024-02-29"]);
    await assert.rejects(read(stored(name).slice(0, 300)), /(Parquet|Stata) file cannot be read/);
  }
  const [{ levels }] = (await read(stored("trial.dta"), { value: "mood", group: "arm" })).groups;
  assert.equal(levels.map(({ label }) => label).join(), "sad,calm,glad");
  await assert.rejects(read(stored("trial.sav")), /SPSS file.*export it as CSV/);
});

test("each workbook keeps its own sheet", async () => {
  const files = [stored("masses.xlsx"), stored("masses.ods")];
  const { inputs } = await read(files, { sheet: ["Wide", "Wide"] });
  assert.deepEqual(
    inputs.map(({ sheet, sheets }) => [sheet, sheets.length]),
    [
      ["Wide", 3],
      ["Wide", 3],
    ],
  );
  assert.equal((await read(files)).inputs[1].sheet, "Masses");
});

test("read copies its bytes and options when it is called", async () => {
  const bytes = new TextEncoder().encode("g,v\na,1\nb,2");
  const options = { value: "v", filter: { g: ["a"] } };
  const reading = read(bytes, options);
  bytes.fill(57);
  options.filter.g[0] = "b";
  assert.deepEqual(plain(await reading), { v: [1] });
});
