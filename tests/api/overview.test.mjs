import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compare, methodsText, overview, read, svgCharts } from "howalike";
import { CHANGED, normal, table, uniform } from "../../bench/tables.mjs";

const named = (name, text) => new File([text], name);
const input = (name) => named(name, readFileSync(new URL(`../fixtures/inputs/${name}`, import.meta.url)));
const verdicts = ({ columns }) => Object.fromEntries(columns.map(({ name, verdict }) => [name, verdict]));
const row = ({ columns }, wanted) => columns.find(({ name }) => name === wanted);

/** CSV from a function for each column, which gets the row's index. */
function csv(rows, columns) {
  const line = (_, index) => Object.values(columns).map((cell) => cell(index));
  return [Object.keys(columns), ...Array.from({ length: rows }, line)].join("\n");
}

/** Two tables, from functions that also get which table it is. */
const twoTables = (rows, columns) =>
  [0, 1].map((side) => {
    const ofSide = Object.entries(columns).map(([name, cell]) => [name, (index) => cell(side, index)]);
    return named(side ? "new.csv" : "old.csv", csv(rows, Object.fromEntries(ofSide)));
  });

test("of 50 mixed columns the 5 changed come first, and the list fills in on the way", async () => {
  const files = [named("old.csv", table(1000, 11)), named("new.csv", table(1000, 12, CHANGED))];
  const sizes = [];
  const list = await overview(files, { onUpdate: ({ columns, done }) => sizes.push(done || columns.length) });
  const names = list.columns.map(({ name }) => name);
  assert.deepEqual(names.slice(0, 5).sort(), CHANGED.toSorted());
  assert.deepEqual(
    list.columns.map(({ verdict }) => verdict === "different"),
    names.map((_, place) => place < 5),
  );
  assert.equal(list.headline, "5 of 50 columns differ");
  assert.equal(row(list, "normal_5").higher, "new");
  assert.equal(row(list, "category_3").higher, null);
  assert.match(row(list, "gappy_1").headline, /More is missing in “new”/);
  assert.ok(sizes.some((size) => size > 0) && sizes.every((size) => size !== true && size < 50));
});

test("the number of workers changes nothing", async () => {
  const files = [table(200, 1), table(200, 2, CHANGED)];
  const columns = ["normal_5", "gappy_1", "rating_1", "spend_2"];
  const [alone, shared] = await Promise.all([0, 3].map((workers) => overview(files, { workers, columns })));
  assert.equal(alone.columns.length, 4);
  assert.deepEqual(alone, shared);
});

test("chance findings are held to 5% of runs, where most runs would have one", async () => {
  // Under so small a tolerance any column by itself is "different". At a true rate
  // of 5%, more than 7 of 40 runs have a chance of 0.001.
  const random = uniform(5);
  const columns = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`c${i}`, () => normal(random)]));
  const found = { different: 0, higher: 0, unadjusted: 0 };
  for (let run = 0; run < 40; run++) {
    const list = await overview(twoTables(12, columns), { tolerance: { difference: 1e-6 }, serial: false });
    found.different += list.columns.some(({ verdict }) => verdict === "different");
    found.higher += list.columns.some(({ higher }) => higher !== null);
    found.unadjusted += list.columns.some(({ pair }) => pair.difference.lower * pair.difference.upper > 0);
  }
  assert.ok(found.different <= 7 && found.higher <= 7 && found.unadjusted > 25, JSON.stringify(found));
});

test("each row has the verdict of its full comparison, on awkward columns too", async () => {
  const random = uniform(8);
  const z = () => normal(random);
  const files = twoTables(1500, {
    rounded_once: (side) => (side ? Math.round(z()) : z().toFixed(3)),
    imputed: (side) => (side && random() < 0.3 ? 0 : z().toFixed(3)),
    comb: (side) => (side ? Math.round(2 * z()) / 2 + 0.03 * z() : z()).toFixed(4),
    rare_spend: (side) => (random() < 0.9 ? 0 : ((side ? 90 : 30) * random()).toFixed(2)),
    same_zeros: (side) => (random() < 0.7 ? 0 : (10 + (side ? 0.2 : 2) * z()).toFixed(2)),
    slow_tail: (side) => ((side && random() < 0.1 ? 10 : 1) * Math.exp(0.3 * z())).toFixed(3),
    cauchy: () => (z() / z()).toFixed(3),
    near: (side) => (z() + 0.5 * side).toFixed(3),
    small_shift: (side) => (z() + 0.2 * side).toFixed(3),
    rare_flag: (side) => Number(random() < (side ? 0.06 : 0.02)),
  });
  const list = await overview(files);
  assert.equal(new Set(Object.values(verdicts(list))).size, 3);
  for (const { name, verdict, options } of list.columns) {
    const [full] = (await compare((await read(files, options)).groups)).pairs;
    assert.equal(verdict, full.verdict, name);
  }
});

test("ids, dates, text and unmatched columns are named; an emptied column differs", async () => {
  const random = uniform(3);
  const columns = (side) => ({
    order_id: (i) => `A${1000 * side + i}`,
    day: (i) => `2024-0${side + 1}-${10 + (i % 18)}`,
    comment: (i) => `the customer wrote remark ${i} of ${side}`,
    price: () => (20 + normal(random)).toFixed(2),
    lost: () => (side ? "" : normal(random).toFixed(2)),
    [side ? "added" : "dropped"]: () => random().toFixed(2),
  });
  const list = await overview([0, 1].map((side) => csv(400, columns(side))));
  assert.deepEqual(verdicts(list), { lost: "different", price: "similar" });
  assert.deepEqual(row(list, "lost").missing.shares, [0, 1]);
  assert.deepEqual(Object.fromEntries(list.skipped.map(({ name, reason }) => [name, reason])), {
    order_id: "id",
    day: "date",
    comment: "text",
    dropped: "unmatched",
    added: "unmatched",
  });
  assert.equal(list.csv.trim().split("\n").length, 1 + 2 + 5);
  assert.equal(JSON.parse(JSON.stringify(list)).csv, undefined);
});

test("the design holds in every column", async () => {
  const random = uniform(4);
  const level = Array.from({ length: 20 }, () => 100 + 15 * normal(random));
  const paired = csv(40, {
    patient: (i) => `p${i % 20}`,
    visit: (i) => (i < 20 ? "before" : "after"),
    moved: (i) => (level[i % 20] + (i < 20 ? 0 : 3) + normal(random)).toFixed(1),
    still: (i) => (level[i % 20] + normal(random)).toFixed(1),
  });
  const options = { group: "visit", id: "patient", tolerance: { difference: 1.5 } };
  const list = await overview(paired, options);
  assert.deepEqual(verdicts(list), { moved: "different", still: "similar" });
  assert.deepEqual([row(list, "moved").higher, row(list, "moved").pair.design], ["after", "paired"]);
  assert.equal(row(await overview(paired, { ...options, id: false }), "moved").verdict, "undecided");
});

test("a split gives a row for each label, and among several groups the most different pair", async () => {
  const go = await overview([input("41_go_old.txt"), input("41_go_new.txt")], { tolerance: { percent: 5 } });
  assert.deepEqual(verdicts(go), { "Parse/size=small": "different", "Print/size=big": "similar" });
  assert.ok(Math.abs(go.columns[0].pair.ratio.median - 1838.5 / 1517.4) < 0.002);

  const random = uniform(6);
  const text = csv(1800, {
    site: (i) => ["Oslo", "Rome"][i % 2],
    arm: (i) => "abc"[i % 3],
    score: (i) => (normal(random) + (i % 6 === 5 ? 1.5 : 0)).toFixed(2),
  });
  const list = await overview(text, { group: "arm", split: "site", control: "a" });
  assert.deepEqual(verdicts(list), { Rome: "different", Oslo: "similar" });
  assert.deepEqual([list.columns[0].pair.a, list.columns[0].pair.b, list.columns[0].higher], ["a", "c", "c"]);
});

test("bad input names its cause, and a column that fails does not stop the others", async () => {
  const random = uniform(9);
  const files = twoTables(30, { up: () => 1 + random(), down: () => -random() });
  await assert.rejects(overview("x,y\n1.5,2.5\n3.5,4.1\n2.2,3.3"), /two tables, or one table and its column/);
  await assert.rejects(overview(files, { tolerance: { shift: -1 } }), /tolerance.shift/);
  await assert.rejects(overview(files, { tolerence: 1 }), /tolerence/);
  await assert.rejects(overview(files, { columns: ["sideways"] }), /“sideways”/);
  await assert.rejects(overview(files, { signal: AbortSignal.abort() }), { name: "AbortError" });
  const list = await overview(files, { log: true });
  assert.match(row(list, "down").sentence, /log scale needs positive values/);
  assert.deepEqual([row(list, "down").verdict, row(list, "up").pair.n], ["undecided", [30, 30]]);
});

test("a result gives plain JSON, its charts as SVG and its methods", async () => {
  const random = uniform(7);
  const group = (name) => ({ name, values: Array.from({ length: 40 }, () => normal(random)) });
  const result = await compare([group("<a>"), group("b")], { draws: 400 });
  const plain = JSON.parse(JSON.stringify(result));
  assert.deepEqual([plain.x, plain.pairs[0].distance], [[...result.x], [...result.pairs[0].distance]]);
  assert.ok(result.x instanceof Float64Array);
  const charts = await svgCharts(result, { label: "Time (ms)" });
  assert.deepEqual(Object.keys(charts), ["densities", "tolerance", "quantiles", "difference"]);
  assert.match(charts.densities, /^<svg.*Time \(ms\)/s);
  assert.ok(charts.densities.includes("&lt;a&gt;"));
  assert.equal((await svgCharts(plain, { label: "Time (ms)" })).densities, charts.densities);
  assert.match(await methodsText(result), /400/);
  await assert.rejects(svgCharts(result, { pair: 1 }), /no pair 1/);

  const many = Array.from({ length: 30 }, (_, index) => group(`site ${index}`));
  const { densities } = await svgCharts(await compare(many, { method: "kde", draws: 100, chains: 1 }));
  for (const { name } of many) assert.match(densities, new RegExp(`>\\s*${name}\\s*<`));
  assert.match(densities, /30 groups against site 0/);
});
