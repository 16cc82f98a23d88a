import assert from "node:assert/strict";
import { test } from "node:test";
import { sampleSize } from "howalike";

const onMean = { goal: "similar", tolerance: { difference: 0.5 } };
const scores = (n, centre) =>
  Array.from({ length: n }, (_, i) => centre + Math.log((i + 0.5) / (n - i - 0.5)));

test("the answer is the equivalence test's, sharpens on the way, and is one for any number of workers", async () => {
  const updates = [];
  const plan = await sampleSize({}, { ...onMean, workers: 2, onUpdate: (update) => updates.push(update) });
  assert.ok(Math.abs(plan.n / 70 - 1) < 0.15, plan.protocol);
  assert.ok(plan.done && updates.length > 1 && updates.every((update) => !update.done));
  assert.ok(updates[0].studies < plan.studies && plan.interval[0] <= plan.n && plan.n <= plan.interval[1]);
  assert.deepEqual(await sampleSize({}, { ...onMean, workers: 0 }), plan);
});

test("a pilot with ids and a quantile's tolerance reaches the workers whole", async () => {
  const ids = scores(40, 0).map((_, i) => `patient ${i}`);
  const noise = (value, i) => value + Math.sin(7 * i);
  const pilot = [
    { name: "before", values: scores(40, 20), ids, idName: "patient" },
    { name: "after", values: scores(40, 20).map(noise), ids },
  ];
  const tolerance = { percent: 3, of: 0.9, side: "higher" };
  const plan = await sampleSize(pilot, { tolerance, more: true });
  assert.equal(plan.design, "paired");
  assert.match(plan.headline, /^About [\d,]+ more patients would settle it$/);
  assert.match(plan.protocol, /3% in the 90th percentile \(only upwards/);
});

test("no size is null, bad options are named, and a plan can be aborted", async () => {
  const pilot = [0, 5].map((centre) => ({ name: `${centre}`, values: scores(50, centre) }));
  const { n, obstacle } = await sampleSize(pilot, onMean);
  assert.deepEqual([n, obstacle], [null, "other-verdict"]);
  await assert.rejects(sampleSize(pilot, { goal: "equal" }), /option goal/);
  await assert.rejects(sampleSize(pilot, { powr: 0.9 }), /no option named powr/);
  await assert.rejects(sampleSize({ shpe: "skewed" }), /no option named shpe/);
  await assert.rejects(sampleSize(), /two groups/);
  const abort = new AbortController();
  await assert.rejects(sampleSize({}, { signal: abort.signal, onUpdate: () => abort.abort() }), {
    name: "AbortError",
  });
});
