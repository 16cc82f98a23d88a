// The main page, from data in to results out.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.mjs";
import { settled } from "./harness.mjs";
import {
  box,
  csvOf,
  drop,
  fixture,
  paste,
  press,
  resultOf,
  sample,
  saved,
  upload,
  watchWorkers,
} from "./helpers.mjs";
import { testSite } from "./site.mjs";

const site = await testSite();
const page = await site.open("", {}, watchWorkers);

const sizes = (result) => result.groups.map((group) => group.n);

test("the page opens with an answer, and the first screen holds it", async () => {
  const { pairs } = await resultOf(page);
  assert.equal(await page.locator(".sentence").innerText(), pairs[0].sentence);
  for (const part of [".verdict", ".densities canvas", ".distance canvas", "#editor"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y + height <= 720, `${part} ends at ${y + height}`);
  }
  const painted = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.ok(await page.locator(".densities canvas").evaluate(painted));
});

test("an example's names and settings stay through an edit, and leave with its data", async () => {
  const models = ["Model 1", "Model 2", "Model 3"];
  await press(page, "The thesis's models");
  await resultOf(page, models);
  await box(page, 1).fill(`${await box(page, 1).inputValue()}, 0.5`);
  assert.deepEqual((await resultOf(page, models)).settings.bounds, [0, 1]);
  await press(page, "Remove group 3");
  for (const group of [1, 2]) await box(page, group).fill(sample(20, 9).join(" "));
  assert.deepEqual((await resultOf(page, ["Group 1", "Group 2"])).settings.bounds, [null, null]);
});

test("pasted samples are compared at once, and survive a reload", async () => {
  await press(page, "Clear");
  await paste(page, sample(60, 0).join("\n"));
  await box(page, 2).focus();
  await paste(page, sample(80, 4).join(" "));
  const result = await resultOf(page, ["Group 1", "Group 2"]);
  assert.deepEqual(sizes(result), [60, 80]);
  assert.equal(await page.locator(".verdict .badge").innerText(), "Different");
  await page.reload();
  assert.deepEqual(await resultOf(page), result);
});

test("data that an example replaced can be restored", async () => {
  await press(page, "Three species");
  await resultOf(page, ["Adélie", "Chinstrap", "Gentoo"]);
  await press(page, "Restore my previous data");
  assert.deepEqual(sizes(await resultOf(page, ["Group 1", "Group 2"])), [60, 80]);
});

test("a very large paste stays out of the text box, and survives a reload too", async () => {
  await box(page, 2).fill("");
  await paste(page, sample(100_000, 0).join("\n"));
  assert.deepEqual(sizes(await resultOf(page)), [60, 100_000]);
  assert.ok(await box(page, 2).isHidden());
  await page.reload();
  assert.deepEqual(sizes(await resultOf(page, ["Group 1", "Group 2"])), [60, 100_000]);
  await page.locator(".box-held:visible").getByRole("button").click();
});

test("bad input is named, stays in its box, and hides the old result", async () => {
  await box(page, 2).fill("no numbers here");
  await assert.rejects(settled(page), /Group 2/);
  assert.ok(await page.locator(".densities").isHidden());
  await page.reload();
  assert.equal(await box(page, 2).inputValue(), "no numbers here");
});

test("boxes in different units are not compared", async () => {
  await box(page, 1).fill("850 ms, 910 ms, 780 ms, 1020 ms, 695 ms");
  await box(page, 2).fill("0.9 s, 1.1 s, 0.7 s, 1.3 s, 0.8 s");
  await page.getByText("The groups are in “ms” and “s”.").first().waitFor();
  await box(page, 2).fill("900 ms, 1100 ms, 700 ms, 1300 ms, 800 ms");
  assert.equal((await resultOf(page)).groups[1].statistics.max, 1300);
});

test("a table can be uploaded, dropped or pasted", async () => {
  await upload(page, "data.csv", csvOf("up", "load"));
  assert.deepEqual(sizes(await resultOf(page, ["up", "load"])), [30, 40]);

  await drop(page, "data.csv", csvOf("drag", "drop"));
  assert.deepEqual(sizes(await resultOf(page, ["drag", "drop"])), [30, 40]);

  await press(page, "Clear");
  await paste(page, csvOf("copy", "paste").replaceAll(",", "\t"));
  assert.deepEqual(sizes(await resultOf(page, ["copy", "paste"])), [30, 40]);
});

test("the tolerance is dragged or typed, and never samples again", async () => {
  const before = await resultOf(page);
  const requests = await page.evaluate(() => watch.requests);
  const agrees = ({ pairs: [pair], settings: { tolerance } }) => {
    const [draws, limit] = tolerance.shift
      ? [pair.shift.map((shift, i) => Math.max(shift, pair.earthMover[i])), tolerance.shift]
      : [pair.distance, tolerance.epsilon];
    assert.ok(Math.abs(pair.probability - draws.filter((draw) => draw < limit).length / draws.length) < 1e-9);
    assert.deepEqual(pair.shift, before.pairs[0].shift);
  };
  await page.locator(".distance canvas").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(".distance canvas").boundingBox();
  await page.mouse.move(x + width * 0.3, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.8, y + height / 2, { steps: 5 });
  await page.mouse.up();
  const dragged = await resultOf(page);
  agrees(dragged);
  assert.ok(dragged.pairs[0].probability > before.pairs[0].probability);
  assert.equal(Number(await page.getByLabel("Alike within").inputValue()), dragged.settings.tolerance.shift);

  await page.getByLabel("Units of the tolerance").selectOption("epsilon");
  await page.getByLabel("Alike within").fill("0.02");
  const typed = await resultOf(page);
  assert.deepEqual(typed.settings.tolerance, { epsilon: 0.02 });
  agrees(typed);
  assert.equal(await page.locator(".sentence").innerText(), typed.pairs[0].sentence);
  assert.equal(await page.evaluate(() => watch.requests), requests);
});

test("charts, numbers and the methods paragraph are exported", async () => {
  const { pairs, version } = await resultOf(page);
  assert.match(`${await saved(page, "Save densities as SVG")}`, /^<svg .*copy \(n = 30\)/s);
  const png = await saved(page, "Save distance as PNG");
  assert.deepEqual([`${png.subarray(1, 4)}`, png.readUInt32BE(16)], ["PNG", 3040]);
  await page.getByText("Export", { exact: true }).click();
  const rows = `${await saved(page, "Draws (CSV)")}`.trim().split("\n").slice(1);
  assert.deepEqual(
    rows.map((row) => Number(row.split(",")[4])),
    pairs[0].distance,
  );
  await press(page, "Copy the methods paragraph");
  const paragraph = await page.evaluate(() => navigator.clipboard.readText());
  for (const part of [`howalike ${version}`, "less than 0.02", "seed: 1", "Inacio, M."])
    assert.ok(paragraph.includes(part), part);
});

test("the estimator can be picked, overlaid and checked against the others", async () => {
  await page.getByText("Method and checks").click();
  await page.getByLabel("Estimator", { exact: true }).selectOption("dpm");
  await page.getByLabel("Overlay a kernel estimate").check();
  const result = await resultOf(page);
  assert.equal(result.settings.method, "dpm");
  assert.equal(result.groups[0].overlay.length, result.x.length);
  assert.match(`${await saved(page, "Save densities as SVG")}`, /Kernel estimate/);
  await page.getByRole("heading", { name: "Posterior of the number of clusters" }).waitFor();
  await press(page, "Check with the other estimators");
  await page.getByText(/The verdict holds under \d of 5/).waitFor();
  const verdicts = await page.getByLabel("Verdicts by estimator").locator("td:first-of-type").allInnerTexts();
  assert.equal(verdicts.filter((verdict) => /^(similar|different|undecided)$/.test(verdict)).length, 5);
});

const camcog = join(root, "..", "shared", "files", "CAMCOG.csv");
test("the thesis's Alzheimer data give its distances", {
  skip: !existsSync(camcog) && "no CAMCOG.csv",
}, async () => {
  await press(page, "Clear");
  await upload(page, "CAMCOG.csv", readFileSync(camcog));
  await page.getByLabel("All pairs", { exact: true }).waitFor();
  await page.getByLabel("Estimator", { exact: true }).selectOption("fourier");
  await page.getByLabel("Lower bound").fill("50");
  await page.getByLabel("Upper bound").fill("107");
  await page.keyboard.press("Enter");
  const { pairs, settings } = await resultOf(page);
  assert.deepEqual(settings.bounds, [50, 107]);
  const published = { "CCL,DA": 0.8, "CCL,GC": 1.44, "DA,GC": 2.09 };
  assert.equal(pairs.length, 3);
  for (const { a, b, distanceInterval } of pairs) {
    const expected = published[[a, b].sort()];
    assert.ok(Math.abs(distanceInterval.median - expected) < 0.06, `${a}, ${b}: ${distanceInterval.median}`);
  }
  const svgs = `${await saved(page, "Save densities as SVG")}${await saved(page, "Save distance as SVG")}`;
  for (const { a, b } of pairs) assert.ok(svgs.includes(`${a} (n =`) && svgs.includes(`${a} vs ${b}`));
});

test("a far value is named, and a control keeps only its pairs", async () => {
  await press(page, "Clear");
  await upload(page, "latency.csv", readFileSync(fixture("inputs", "08_latency_outlier.csv")));
  await page.getByRole("img", { name: /beyond the chart.*30000|30000.*beyond the chart/ }).waitFor();
  await press(page, "Three species");
  await resultOf(page, ["Adélie", "Chinstrap", "Gentoo"]);
  await page.getByLabel("Control", { exact: true }).selectOption("Gentoo");
  const listed = await page.getByLabel("All pairs", { exact: true }).getByRole("button").allInnerTexts();
  assert.deepEqual(listed, ["Adélie vs Gentoo", "Chinstrap vs Gentoo"]);
  await press(page, "Chinstrap vs Gentoo");
  assert.equal(await page.locator(".sentence").innerText(), (await resultOf(page)).pairs[2].sentence);
});
