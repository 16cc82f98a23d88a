// What a reader sees of a result, and does with it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { settled } from "./harness.mjs";
import { press, resultOf, sample, saved, watchWorkers } from "./helpers.mjs";
import { testSite } from "./site.mjs";

const host = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <how-alike eager panels="all" label="Time (ms)"></how-alike><script src="howalike.js"></script>`;
const site = await testSite({ "/host.html": host });
const page = await site.open("host.html", {}, watchWorkers);

const two = (a, b, more = {}) => [
  { name: "old", values: a, ...more },
  { name: "new", values: b, ...more },
];
const shifted = two(sample(200, 20), sample(200, 22));
const text = (selector) => page.locator(selector).innerText();
const tolerance = async () => (await resultOf(page)).settings.tolerance;
const limit = page.getByLabel("Alike within");

async function show(groups, settings = {}, notes = []) {
  await page
    .locator("how-alike")
    .evaluate(
      (element, [groups, settings, notes]) =>
        void Object.assign(element, { view: {}, settings, groups: Promise.resolve({ groups, notes }) }),
      [groups, { method: "series", draws: 400, ...settings }, notes],
    );
  return resultOf(page);
}

test("the answer names the higher group, and the gap in the label's unit", async () => {
  const { pairs } = await show(shifted);
  assert.equal(await text(".word"), "“new” is higher");
  assert.equal(await text(".verdict .badge"), "Different");
  assert.match(await text(".sentence"), /is 2\.0+ ms above/);
  assert.equal(await text(".sentence"), pairs[0].sentence);
  assert.match(await text(".gauge"), /chance that the distributions are within 0\.5\sSD/);
});

test("a decimal comma is read as one, and what is no number changes nothing", async () => {
  await limit.clear();
  await limit.pressSequentially("0,8");
  assert.equal((await tolerance()).shift, 0.8);
  assert.equal(await limit.inputValue(), "0,8");
  await limit.fill("much");
  assert.match(await text(".tolerance .error"), /Type a number/);
  assert.equal((await tolerance()).shift, 0.8);
  await limit.blur();
  assert.equal(await limit.inputValue(), "0.8");
});

test("the arrow keys move the tolerance on its chart", async () => {
  await page.locator(".distance canvas").press("ArrowRight");
  assert.equal((await tolerance()).shift, 0.85);
  for (const _ of [1, 2]) await page.keyboard.press("ArrowLeft");
  assert.equal((await tolerance()).shift, 0.75);
  assert.match(`${await saved(page, "Save distance as SVG")}`, /tolerance of 0\.75 SD/);
});

test("a tolerance in percent or data units, on a quantile and one-sided, never samples again", async () => {
  const requests = await page.evaluate(() => watch.requests);
  await page.getByLabel("Units of the tolerance").selectOption("%");
  await limit.fill("20");
  assert.deepEqual(await tolerance(), { percent: 20 });
  assert.equal(await text(".word"), "“new” is higher, but within the tolerance");

  await page.getByLabel("Units of the tolerance").selectOption("ms");
  await limit.fill("0.5");
  await page.getByLabel("Statistic of the tolerance").selectOption("in the 90th percentile");
  assert.equal(await text(".word"), "“new” has a higher 90th percentile");
  await page.getByLabel("Sides of the tolerance").selectOption("only new lower counts");
  assert.deepEqual(await tolerance(), { difference: 0.5, of: 0.9, side: "lower" });
  assert.equal((await resultOf(page)).pairs[0].reason, "within-tolerance");
  assert.match(`${await saved(page, "Save distance as SVG")}`, /Tolerance on the 90th percentiles \(ms\)/);

  await page.locator("how-alike").evaluate((it) => {
    it.settings = { ...it.settings, tolerance: undefined };
  });
  assert.deepEqual(await tolerance(), { shift: 0.5, percent: 25 });
  assert.equal(await page.evaluate(() => watch.requests), requests);
});

test("the limit on the means gets a curve and a field of its own when it binds", async () => {
  assert.equal(await page.locator(".distance").count(), 1);
  const spend = (buyers) => [...Array(1000 - buyers).fill(0), ...sample(buyers, 20)];
  await show(two(spend(40), spend(90)));
  assert.equal(await text(".verdict .badge"), "Different");
  await page.getByLabel("And the means within").fill("400");
  assert.deepEqual(await tolerance(), { shift: 0.5, percent: 400 });
  assert.equal(await text(".verdict .badge"), "Similar");
});

test("rates are drawn as shares, and their tolerance is typed in points", async () => {
  const arm = (name, yes) => ({ name, values: [0, 1], counts: [20_000 - yes, yes] });
  await show([arm("control", 114), arm("email", 250)]);
  assert.match(`${await saved(page, "Save densities as SVG")}`, /0\.57%.*1\.25%/s);
  assert.equal(await limit.inputValue(), "25");
  await page.getByLabel("Units of the tolerance").selectOption("points");
  await limit.fill("1.5");
  assert.deepEqual(await tolerance(), { difference: 0.015 });
});

test("the design stands beside the verdict, has its pictures, and changes with one click", async () => {
  const before = sample(14, 20);
  const ids = before.map((_, i) => i);
  const later = before.map((value, i) => value + 0.5 + (i % 3) / 10);
  await show(two(before, later, { ids, idName: "patient" }));
  assert.equal(await text(".design"), "Paired: 14 patients, each measured twice");
  assert.match(`${await saved(page, "Save units as SVG")}`, /Rose: 14 \(100%\)/);
  assert.match(`${await saved(page, "Save changes as SVG")}`, /agreement/);
  await press(page, "Treat as independent");
  assert.equal((await resultOf(page)).pairs[0].higher, null);
  assert.equal(await text(".design"), "Independent samples of 14 and 14");
  assert.equal(await page.locator(".units").count(), 0);
});

test("one group is offered a fixed value", async () => {
  await show(shifted.slice(0, 1));
  await page.locator(".verdict").getByRole("textbox").fill("21,5");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.equal(await text(".word"), "“old” is below 21.5");
});

test("many pairs say what chance would give, and offer the adjustment", async () => {
  await show([0, 0, 0, 0, 1.7].map((centre, i) => ({ name: `g${i}`, values: sample(12, centre) })));
  assert.match(await text(".directions"), /4 of 10 pairs have a higher group.* 0\.5 /);
  await press(page, "Adjust for that");
  assert.ok((await resultOf(page)).pairs.every((pair) => pair.higher === null));
  assert.match(await text(".directions"), /Holm/);
});

test("notes that bear on the verdict stand beside it, once", async () => {
  const notes = ["unlike-losses", "censored", "other"].map((code) => ({ code, message: `About ${code}.` }));
  await show(shifted, {}, notes);
  assert.deepEqual(await page.locator(".verdict .caution").allInnerTexts(), [
    "About unlike-losses.",
    "About censored.",
  ]);
  assert.deepEqual((await text(".notes")).match(/About .*/g), ["About other."]);
});

test("while new data are awaited, nothing of the old verdict shows", async () => {
  await page.locator("how-alike").evaluate((it) => {
    it.groups = new Promise(() => {});
  });
  assert.doesNotMatch(await text(".verdict"), /higher|Different|\d%/);
  assert.equal(await page.locator(".verdict").getAttribute("data-verdict"), "running");
});

test("on a phone, the verdict is in sight during a drag", async () => {
  await page.setViewportSize({ width: 360, height: 640 });
  const name = (i) => `a_very_long_name_of_a_build_${i}_that_goes_on_and_on_without_a_single_space`;
  await show(shifted.map((group, i) => ({ ...group, name: name(i) })));
  const chart = page.locator(".distance canvas");
  await chart.evaluate((it) => it.scrollIntoView({ block: "end" }));
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.move(x + 100, y + 150);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + 150, { steps: 3 });
  const [card, echo] = await Promise.all([".verdict", ".echo"].map((it) => page.locator(it).boundingBox()));
  assert.ok(card.y + card.height < 0 && echo.y > 0);
  assert.match(await text(".echo"), /Similar/);
  await page.mouse.up();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
