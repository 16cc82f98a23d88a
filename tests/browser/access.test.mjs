// Accessibility: axe, the keyboard, touch, and a narrow screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { box, compared, press, resultOf } from "./helpers.mjs";
import { testSite } from "./site.mjs";

const site = await testSite();
const page = await site.open("", { hasTouch: true });

async function violations() {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => (await axe.run()).violations);
  return found.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`);
}

/** Presses Tab until `target` has the focus. */
async function tabTo(target) {
  for (let presses = 0; presses < 120; presses++) {
    if (await target.evaluate((element) => element.matches(":focus"))) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reached ${target}`);
}

test("examples, read-outs, the tolerance, pairs and panels work by keyboard", async () => {
  await resultOf(page);
  await tabTo(page.getByRole("button", { name: "Three species" }));
  await page.keyboard.press("Enter");
  await resultOf(page, ["Adélie", "Chinstrap", "Gentoo"]);

  await tabTo(page.locator(".densities canvas"));
  await page.keyboard.press("ArrowRight");
  const readout = await page.locator(".densities .chart-tip").innerText();
  assert.match(readout, /Gentoo\s+0\.\d+/);
  await page.keyboard.press("ArrowRight");
  assert.notEqual(await page.locator(".densities .chart-tip").innerText(), readout);

  await tabTo(page.getByLabel("Alike within"));
  await page.keyboard.press("ArrowUp");
  assert.deepEqual((await resultOf(page)).settings.tolerance, { shift: 0.55, percent: 25 });

  await tabTo(page.getByRole("button", { name: "Chinstrap vs Gentoo" }));
  await page.keyboard.press("Space");
  assert.equal(await page.locator(".word").innerText(), "“Gentoo” is higher");

  for (const panel of [".method", ".export"]) {
    await tabTo(page.locator(`${panel} > summary`));
    await page.keyboard.press("Enter");
    assert.ok(await page.locator(`${panel}[open]`).isVisible());
  }
});

test("each chart has a text alternative with its numbers", async () => {
  await page.locator(".traces canvas").first().waitFor();
  await page.locator('canvas[aria-label="Chart"]').first().waitFor({ state: "detached" });
  const charts = await page.locator("canvas").all();
  assert.ok(charts.length > 4);
  for (const chart of charts) assert.match(await chart.getAttribute("aria-label"), /\w{3}.*\. .*\d/);
});

test("a finger taps for a read-out, and drags the tolerance sideways", async () => {
  const chart = page.locator(".distance canvas");
  await chart.tap();
  assert.match(await page.locator(".distance .chart-tip").innerText(), /Within .* SD/);
  assert.deepEqual((await resultOf(page)).settings.tolerance, { shift: 0.55, percent: 25 });
  const [{ x, y }, session] = [await chart.boundingBox(), await page.context().newCDPSession(page)];
  const touch = (type, ...along) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: along.map((dx) => ({ x: x + dx, y: y + 150 })),
    });
  await touch("touchStart", 100);
  for (const dx of [140, 180, 220]) await touch("touchMove", dx);
  await touch("touchEnd");
  assert.ok((await resultOf(page)).settings.tolerance.shift > 1);
});

test("axe finds nothing in either theme", async () => {
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  assert.deepEqual(await violations(), []);
  await press(page, "Switch to the dark theme");
  assert.notEqual(await ground(), light);
  assert.deepEqual(await violations(), []);
  await press(page, "Embed");
  await page.locator("dialog").waitFor();
  assert.deepEqual(await violations(), []);
  await page.keyboard.press("Escape");
});

test("nothing overflows at 360 pixels, even with a long name", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await press(page, "Edit");
  const long = "Pygoscelis_adeliae_".repeat(5);
  await page.getByLabel("Name of group 1").fill(long);
  await resultOf(page, [long, "Chinstrap", "Gentoo"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const spilling = (cards) =>
    cards.filter((card) => card.scrollWidth > card.clientWidth).map((card) => card.className);
  assert.deepEqual(await page.locator(".card").evaluateAll(spilling), []);
});

test("a table's roles, its filters, undo and the recent data work by keyboard", async () => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const use = async (target, key) => {
    await tabTo(target);
    await page.keyboard.press(key);
  };
  const button = (name) => page.getByRole("button", { name });
  await box(page, 1).press("Space");
  await button("Titanic (yes/no)").press("Enter");
  await compared(page, "1st 325", "3rd 706");
  await use(page.getByLabel("Role of sex"), "g");
  await compared(page, "Male 1731", "Female 470");
  await use(page.getByLabel("Add a filter"), "ArrowDown");
  await use(page.getByRole("checkbox", { name: "Crew" }), "Space");
  await compared(page, "Male 862", "Female 23");
  assert.deepEqual(await violations(), []);
  await page.keyboard.press("ControlOrMeta+Z");
  await compared(page, "Male 1731", "Female 470");
  await use(page.locator("#recent summary"), "Enter");
  await use(button(/^Three species, edited/), "Enter");
  assert.equal((await resultOf(page)).groups.length, 3);
});
