import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { compare, read } from "howalike";

const METHODS = ["auto", "series", "fourier", "dpm", "kde"];
const CAMCOG = new URL("../../../shared/files/CAMCOG.csv", import.meta.url);

const workers = new Set();
process.on("worker", (worker) => workers.add(worker));

function fixture(name) {
  const text = readFileSync(new URL(`../fixtures/samples/${name}.txt`, import.meta.url), "utf8");
  return { name, values: text.trim().split(/\s+/).map(Number) };
}

const groups = ["model1_n50", "model2_n50", "model3_n50"].map(fixture);
const pair = groups.slice(0, 2);
const withValues = (values) => [groups[0], { name: "b", values }];

test("the thesis's example agrees with Stan", async () => {
  const options = { method: "fourier", bounds: [0, 1], tolerance: { epsilon: 0.125 }, draws: 40_000 };
  const result = await compare(pair, options);
  const { probability, mcse, distance } = result.pairs[0];
  assert.ok(Math.abs(probability - 0.592875) < 4 * Math.hypot(mcse, 0.0011), String(probability));
  assert.deepEqual([result.scale, distance.length, result.done], ["unit", 40_000, true]);
});

test("the thesis's Alzheimer data", {
  skip: !existsSync(CAMCOG) && "../shared/files is absent",
}, async () => {
  const { groups } = await read(readFileSync(CAMCOG));
  const { pairs } = await compare(groups, { method: "fourier", bounds: [50, 107], draws: 20_000 });
  const medians = Object.fromEntries(pairs.map((it) => [[it.a, it.b].sort(), it.distanceInterval.median]));
  for (const [name, expected] of Object.entries({ "CCL,DA": 0.797, "CCL,GC": 1.44, "DA,GC": 2.092 })) {
    assert.ok(Math.abs(medians[name] - expected) < 0.03, `${name}: ${medians[name]}`);
  }
});

for (const method of METHODS) {
  test(`${method} gives the same bits with any number of workers`, async () => {
    const expected = await compare(groups, { method, draws: 1000, workers: 0 });
    for (const workers of [1, 2, 5]) {
      assert.deepEqual(await compare(groups, { method, draws: 1000, workers, onUpdate() {} }), expected);
    }
  });
}

test("estimates stream in before the result", async () => {
  const updates = [];
  const result = await compare(pair, { draws: 60_000, onUpdate: (update) => updates.push(update) });
  assert.ok(updates.length >= 2);
  assert.ok(updates.every((update) => !update.done && update.pairs[0].shift.length === update.draws));
  assert.ok(updates.at(-1).draws > updates[0].draws && result.done);
});

for (const workers of [0, 2]) {
  test(`a run on ${workers} workers can be cancelled, and the next one works`, async () => {
    const controller = new AbortController();
    let updates = 0;
    const onUpdate = () => ++updates === 2 && controller.abort();
    const run = compare(pair, { draws: 1e6, workers, onUpdate, signal: controller.signal });
    await assert.rejects(run, { name: "AbortError" });
    await assert.rejects(compare(pair, { workers, signal: controller.signal }), { name: "AbortError" });
    assert.equal((await compare(pair, { workers })).done, true);
    assert.equal(updates, 2);
  });
}

test("workers that die are replaced, and the result is the same", async () => {
  const options = { draws: 30_000, workers: 2 };
  const expected = await compare(pair, options);
  const victims = [...workers];
  const before = workers.size;
  const onUpdate = () => {
    for (const worker of victims.splice(0)) worker.terminate();
  };
  assert.deepEqual(await compare(pair, { ...options, onUpdate }), expected);
  assert.ok(workers.size > before);
});

test("the caller's arrays are left as they were", async () => {
  const values = Float64Array.from(groups[1].values);
  await compare(withValues(values), { method: "kde" });
  assert.deepEqual([...values], groups[1].values);
});

test("a script that compares exits by itself", () => {
  const script = `import { compare } from "howalike";
    console.log((await compare(${JSON.stringify(pair)})).pairs.length);`;
  const cwd = new URL("../..", import.meta.url);
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], {
      cwd,
      timeout: 60_000,
    }).toString(),
    "1\n",
  );
});

const BAD_GROUPS = [
  [undefined, /must be an array/],
  [[], /no groups/],
  [[{ values: [1] }], /Group 1 needs a name/],
  [withValues("1 2 3"), /must be an array of numbers/],
  [withValues([]), /“b” is empty/],
  [withValues([1, "two"]), /Value 2 of “b” is not a number: it is the text “two”/],
  [withValues([1, null]), /Value 2 of “b” is not a number: it is null/],
  [withValues([1, 2, Number.NaN]), /Value 3 of “b” is not a number \(NaN\)/],
  [withValues([Number.NEGATIVE_INFINITY]), /Value 1 of “b” is infinite/],
  [withValues([1e200]), /too large/],
  [[{ ...groups[0], ids: ["a"] }], /has 50 values and 1 ids/],
  [[{ name: "a", values: [1, 2], ids: ["a", null] }], /Id 2 of “a” is not a string or a number/],
  [
    [{ name: "a", values: [1, 2], counts: [3, 0.5] }],
    /counts of “a” must be a whole number.*number 2 is 0.5/,
  ],
  [[{ name: "a", values: [1, 2], weights: [-1, 1] }], /weights of “a” must be a number from 0/],
  [[groups[0], groups[0]], /Two groups are named “model1_n50”/],
  [[{ name: "a", values: [1, 2] }], /“a” is too small/],
  [Array.from({ length: 101 }, (_, i) => ({ ...groups[0], name: `${i}` })), /101 groups, and at most 100/],
  [withValues(new Float64Array(5e6)), /the limit is 5000000/],
];
const BAD_OPTIONS = [
  [{ bounds: [0.5, null] }, /outside the bounds \(at least 0.5\): 0\.\d+ in “model1_n50”/],
  [{ bounds: [1, 0] }, /bounds must be a lower bound and then a greater/],
  [{ bounds: [0, Number.NaN] }, /bounds must be finite/],
  [{ bounds: 3 }, /option bounds/],
  [{ method: "magic" }, /option method.*magic.*auto/],
  [{ tolerance: { shift: -1 } }, /tolerance.shift must be a positive number/],
  [{ tolerance: {} }, /option tolerance must be an object with shift/],
  [{ tolerance: { percnt: 5 } }, /no option named tolerance.percnt/],
  [{ tolerance: { percent: 5, of: 99 } }, /tolerance.of must be .* between 0 and 1/],
  [{ tolerance: { shift: 1, side: "higher" } }, /tolerance.side must be given only beside percent/],
  [{ step: -1 }, /option step/],
  [{ control: "nobody" }, /control, “nobody”, is not among/],
  [{ tolerance: 0.5 }, /option tolerance/],
  [{ draws: 0 }, /draws must be from/],
  [{ draws: 100.5 }, /option draws/],
  [{ draws: 1e6, keepDraws: true }, /keepDraws/],
  [{ seed: -1 }, /option seed/],
  [{ workers: -1 }, /option workers/],
  [{ onUpdate: 1 }, /option onUpdate/],
  [{ fourier: { maxTerms: 0 } }, /fourier.maxTerms must be from 1/],
  [{ fourier: { gama: 1 } }, /no option named fourier.gama/],
  [{ kde: { bandwidth: 0 } }, /kde.bandwidth must be a positive/],
  [{ kde: { bandwidth: "wide" } }, /bandwidth must be "sj"/],
  [{ tolerence: { shift: 1 } }, /no option named tolerence/],
];

test("bad input is refused with its cause", async () => {
  for (const [bad, message] of BAD_GROUPS) await assert.rejects(compare(bad), message);
  for (const [bad, message] of BAD_OPTIONS) await assert.rejects(compare(pair, bad), message);
  await assert.rejects(
    compare(withValues([1, 2, 0]), { log: true }),
    /log scale needs positive values.*0 in “b”/,
  );
  assert.equal((await compare(pair, { seed: undefined, bounds: [null, 1] })).done, true);
});
