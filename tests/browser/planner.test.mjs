// Planning, beside an undecided verdict and without data.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { settled } from "./harness.mjs";
import { press, sample } from "./helpers.mjs";
import { testSite } from "./site.mjs";

const groups = [0, 0.3].map((centre, i) => ({ name: "ab"[i], values: sample(25, centre) }));
const site = await testSite({
  "/host.html": `<!doctype html><html lang="en"><title>Host</title><script src="howalike.js"></script>
    <main><h1>Host</h1><how-alike groups='${JSON.stringify(groups)}'></how-alike></main>`,
});

const retolerate = (page, tolerance) =>
  page
    .locator("how-alike")
    .evaluate((it, tolerance) => Object.assign(it, { settings: { tolerance } }), tolerance);

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => (await axe.run()).violations);
  assert.deepEqual(
    found.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

test("one click says how many more, can be stopped, and ends with its verdict", async () => {
  const page = await site.open("host.html");
  await settled(page);
  await press(page, "How many more would settle it?");
  const headline = page.locator(".advice h3");
  await headline.filter({ hasText: /^About [\d,]+ more values in each group would settle it$/ }).waitFor();
  await page.locator(".plan canvas[aria-label*='simulated studies']").waitFor();
  await press(page, "Stop");
  const stopped = await page.locator(".protocol").textContent();
  await page.waitForTimeout(800);
  assert.equal(await page.locator(".protocol").textContent(), stopped);
  assert.match(stopped, /pilot data \(25 and 25 values\)/);
  await page.getByText("A paragraph for a protocol").click();
  await assertAccessible(page);
  await retolerate(page, { difference: 5 });
  await page.locator(".plan").waitFor({ state: "detached" });
  assert.equal(await page.locator(".ask-plan").count(), 0);
  await page.close();
});

test("without data, the form plans an equivalence test and names a bad assumption", async () => {
  const page = await site.open();
  await press(page, "Plan a study");
  const dialog = page.getByRole("dialog", { name: "Plan a study" });
  await dialog.getByLabel("Kind").selectOption("difference");
  await dialog.locator("[data-phase=done]").waitFor();
  // A margin of a third of an SD needs 155.
  const n = Number((await dialog.locator("h3").innerText()).match(/\d+/)[0]);
  assert.ok(Math.abs(n / 155 - 1) < 0.15, `${n}`);
  await assertAccessible(page);
  await dialog.getByLabel("Goal", { exact: true }).selectOption("higher");
  await dialog.getByText("These populations have the same mean.").first().waitFor();
  await dialog.getByRole("textbox", { name: "SD", exact: true }).fill("-1");
  await page.keyboard.press("Enter");
  await dialog.locator("[data-phase=error]", { hasText: "positive number" }).waitFor();
  await page.close();
});
