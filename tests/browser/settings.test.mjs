// Settings and choices keep their meaning when the data or other settings change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { settled } from "./harness.mjs";
import { box, compared, csvOf, linkTo, press, resultOf, sample, upload } from "./helpers.mjs";
import { testSite } from "./site.mjs";

const site = await testSite();
const page = await site.open();
await page.getByText("Method and checks").click();

const settings = () => page.evaluate(() => document.querySelector("how-alike").settings);

async function enter(label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** Two samples that lie 1.1 SD apart, in thousands, so that M is tiny in their units. */
let visits = 0;
async function openWith(settings) {
  const names = [`a${++visits}`, "b"];
  const groups = names.map((name, i) => ({ name, values: sample(300, 20 + 2 * i).map((x) => 1000 * x) }));
  await page.goto(site.url + linkTo(groups, { method: "kde", draws: 400, ...settings }));
  return resultOf(page, names);
}

test("a field reads a decimal comma, and what is refused stays in it and is no setting", async () => {
  await enter("Lower bound", "1,5");
  assert.deepEqual((await resultOf(page)).settings.bounds, [1.5, null]);
  await enter("Upper bound", "1,204");
  await page.getByText("“1,204” is not clearly a number").waitFor();
  await enter("Upper bound", "");
  await enter("Draws", "2.5");
  assert.match(await page.locator("label:has([aria-invalid=true])").innerText(), /whole number/);
  await enter("Draws", "400");

  await page.getByLabel("Estimator", { exact: true }).selectOption("fourier");
  await enter("Smoothness p", "99");
  await page.getByText("from 0 to 8").waitFor();
  await page.getByLabel("Estimator", { exact: true }).selectOption("kde");
  await settled(page);

  // The upper bound is refused only for the lower one, and holds as soon as that has changed.
  await enter("Lower bound", "300");
  await enter("Upper bound", "250");
  await enter("Lower bound", "100");
  assert.deepEqual((await resultOf(page)).settings.bounds, [100, 250]);
});

test("ε and a manual bandwidth do not keep their numbers in other units", async () => {
  const before = await openWith({ tolerance: { epsilon: 2e-5 } });
  assert.equal(before.pairs[0].verdict, "different");
  await enter("Lower bound", "0");
  assert.deepEqual((await settings()).tolerance, { epsilon: 2e-5 });
  await enter("Upper bound", "40000");
  await page.getByText("M has other units now").waitFor();
  const { settings: after, pairs } = await resultOf(page);
  assert.ok(after.tolerance.shift > 0.2 && after.tolerance.shift < 1 && !after.tolerance.epsilon);
  assert.equal(pairs[0].verdict, "different");

  await openWith({ kde: { bandwidth: 500 } });
  await page.getByLabel("Log scale").check();
  const logged = await resultOf(page);
  assert.deepEqual([logged.settings.kde.bandwidth, logged.pairs[0].verdict], ["sj", "different"]);

  await openWith({ tolerance: { epsilon: 0.5 }, bounds: [0, 40_000], kde: { bandwidth: 500 }, seed: 9 });
  await upload(page, "other.csv", csvOf("x", "y"));
  await compared(page, "x 30", "y 40");
  assert.deepEqual(await settings(), { method: "kde", draws: 400, seed: 9, kde: {} });
});

test("a box forgets its decimal mark with the values that it was chosen for", async () => {
  await press(page, "Clear");
  await box(page, 1).fill("1,204\n2,517\n1,933\n3,046\n2,281");
  await press(page, "about one");
  await box(page, 1).fill(`${await box(page, 1).inputValue()}\n4,100`);
  assert.equal((await resultOf(page)).groups[0].statistics.max, 4.1);
  await box(page, 1).fill("1.204 2.5 1.75 3.25 0.5 2");
  assert.equal((await resultOf(page)).groups[0].statistics.max, 3.25);
});

test("the chosen pair outlasts other groups, a new name and a reload", async () => {
  const rows = sample(120, 0).map((x, i) => `${"abcd"[i % 4]},${x}`);
  await upload(page, "four.csv", `g,v\n${rows.join("\n")}`);
  await press(page, "b vs d");
  await page.getByLabel("Compare a").uncheck();
  await page.getByLabel("Name of d").fill("Drug");
  await compared(page, "b 30", "c 30", "Drug 30");
  const chosen = () => page.locator(".pairs [aria-pressed=true]").innerText();
  assert.equal(await chosen(), "b vs Drug");
  await page.reload();
  assert.equal(await chosen(), "b vs Drug");
});

test("boxes are declared paired, and one click changes the design", async () => {
  const design = async () => (await resultOf(page)).design;
  await press(page, "Clear");
  await box(page, 1).fill("5.1 6.3 NA 4.8 7.2 5.9 6.6");
  await box(page, 2).fill("5.6 6.6 9.9 5.5 7.6 6.5");
  await page.getByLabel("Paired", { exact: true }).check();
  await assert.rejects(settled(page), /equally long.*7 values.*has 6/);
  await box(page, 2).fill("5.6\n6.6\n9.9\n\n7.6\n6.5\n7.0");
  assert.equal(await design(), "paired");
  await press(page, "Treat as independent");
  assert.equal(await design(), "independent");
  assert.equal(await page.getByLabel("Paired", { exact: true }).isChecked(), false);

  for (const [example, expected] of [
    ["Sleep (paired)", "paired"],
    ["Seattle wind", "serial"],
    ["Rat pups (nested)", "nested"],
  ]) {
    await press(page, example);
    assert.equal(await design(), expected);
  }
  await press(page, "Treat as independent");
  assert.equal(await design(), "independent");
  await press(page, "Undo");
  assert.equal(await design(), "nested");
});

test("the step, a series, a fixed value and the adjustment are set in the form", async () => {
  await press(page, "Three species");
  await page.getByText("Method and checks").click();
  await page.getByLabel("Estimator", { exact: true }).selectOption("kde");
  await enter("Step (0: none)", "0");
  await page.getByLabel("Series in time").check();
  await page.getByLabel("Control false directions").check();
  await page.getByRole("combobox", { name: "Control" }).selectOption("Gentoo");
  const { settings: all, pairs } = await resultOf(page);
  assert.deepEqual([all.step, all.serial, all.adjust, pairs.length], [0, true, true, 2]);
  await press(page, "Clear");
  await box(page, 1).fill(sample(20, 3).join(" "));
  await enter("Against a value", "0,5");
  assert.equal((await resultOf(page)).settings.against, 0.5);
});

test("a run is stopped beside the field that started it", async () => {
  await press(page, "Penguin flippers");
  await enter("Draws", "1000000");
  await press(page, "Stop sampling");
  await page.locator("how-alike[state=stopped]").waitFor();
});
