// A file or a pasted range as a table: its rows, its roles and its filters.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { compared, csvOf, pasteCells, press, resultOf, sample, upload } from "./helpers.mjs";
import { testSite } from "./site.mjs";

const site = await testSite();
const page = await site.open();

const SITES = ["<b>north</b>", "south", "east"];
const rows = Array.from({ length: 60 }, (_, i) =>
  [i + 1, SITES[i % 3], i < 24 ? 2002 : 2007, `${(i * 7) % 31}.5`, 100 + i].join(),
);
const SURVEY = `Survey\n\nid,site,year,mass,height\n${rows.join("\n")}\n61,east,2007,broken,160`;

const pick = (name, value) =>
  page.locator("#data").getByRole("combobox", { name, exact: true }).selectOption(value);
const groups = () =>
  page.evaluate(() =>
    JSON.parse(
      JSON.stringify(document.querySelector("how-alike").groups, (_, it) =>
        it instanceof Float64Array ? [...it] : it,
      ),
    ),
  );

async function open(name, content) {
  await press(page, "Clear");
  await upload(page, name, content);
  await page.locator(".importer[aria-busy=false]", { hasText: name }).waitFor();
}

test("the guess is compared at once, and roles, filters and ticks are changed in place", async () => {
  await page.setViewportSize({ width: 360, height: 720 });
  await open("survey.csv", SURVEY);
  await compared(page, "<b>north</b> 20", "south 20", "east 20");
  await page.locator(".grid [data-state=header]", { hasText: "height" }).waitFor();
  assert.equal(await page.getByLabel("Role of mass").inputValue(), "value");
  await page.getByText("1 cell left out").click();
  await press(page, "Line 64, mass: “broken”, not a number");
  await page.locator(".grid td.left-out", { hasText: "broken" }).waitFor();

  await pick("Add a filter", "year");
  await page.getByRole("checkbox", { name: "2007" }).check();
  await pick("Values", "height");
  await compared(page, "<b>north</b> 12", "south 12", "east 13");
  await pick("Add a filter", "height");
  await page.getByLabel("height to").fill("147,5");
  await page.keyboard.press("Enter");
  await compared(page, "<b>north</b> 8", "south 8", "east 8");
  await page.locator(".grid [data-state=filtered]").first().waitFor();

  const south = page.getByLabel("Compare south");
  await south.press("Space");
  await compared(page, "<b>north</b> 8", "east 8");
  assert.ok(await south.evaluate((box) => box === document.activeElement));
  await pick("Add a filter", "site");
  await page.locator(".filter").getByRole("checkbox", { name: "east" }).check();
  await compared(page, "east 8");
  await press(page, "Remove the filter on site");
  await compared(page, "<b>north</b> 8", "east 8");
  assert.equal(await page.locator("#data b", { hasText: "north" }).count(), 0);
  await page.getByText("Format and missing codes").click();
  await page.getByText("Recent data").click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => (await axe.run("#data")).violations);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
    [],
  );
});

test("a file that fails is named where it is seen, and changes nothing", async () => {
  await page.locator(".export").scrollIntoViewIfNeeded();
  const file = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  await page.locator("#file").setInputFiles([file("good.csv", csvOf("a", "b")), file("blank.csv", "")]);
  const alert = page.locator("#alert .error");
  assert.match(await alert.innerText(), /blank\.csv.*empty/s);
  assert.doesNotMatch(await alert.innerText(), /good\.csv/);
  const { y, height } = await alert.boundingBox();
  assert.ok(y >= 0 && y + height <= 720);
  await compared(page, "<b>north</b> 8", "east 8");
  await press(page, "Dismiss");
  await page.setViewportSize({ width: 1280, height: 720 });
});

test("no verdict stands beside data that are not its own", async () => {
  await page.getByLabel("Compare east").uncheck();
  await page.getByLabel("Compare <b>north</b>").uncheck();
  await page.locator("how-alike[state=error]").getByText("Tick the groups").first().waitFor();
  assert.ok(await page.locator(".densities").isHidden());
  await press(page, "Undo");
  await press(page, "Undo");
  await compared(page, "<b>north</b> 8", "east 8");
  await upload(page, "prices.csv", `a;b\n${"1,204;2,340\n3,100;4,250\n".repeat(3)}`);
  await page
    .locator(".question")
    .getByText(/1\.204 or 1204/)
    .waitFor();
  await page.locator("how-alike[state=error]").waitFor();
  assert.ok(await page.locator(".densities").isHidden());
});

test("what cannot be guessed is asked, and what is suspect is offered", async () => {
  await page
    .locator(".question")
    .getByRole("button", { name: /comma|1\.204/i })
    .first()
    .click();
  await compared(page, "a 6", "b 6");

  await open("coded.csv", `${csvOf("a", "b")}\na,-999\nb,-999\nb,-999`);
  await compared(page, "a 31", "b 42");
  await page.locator(".question", { hasText: "999" }).getByRole("button").first().click();
  await compared(page, "a 30", "b 40");

  await open(
    "years.csv",
    `Masses\nold,new\n${sample(12, 0)
      .map((x, i) => `${x},${(i * 5) % 12}`)
      .join("\n")}`,
  );
  await compared(page, "old 12", "new 12");
  await press(page, "Take line 3 as the headings");
  await page.locator(".groups-found small", { hasText: "n = 11" }).first().waitFor();
});

test("long lists are sorted and searched, and a workbook offers its sheets", async () => {
  const many = Array.from({ length: 1050 }, (_, i) => `g${(i * 7) % 150},${i}.5`);
  await open("many.csv", `g,v\n${many.join("\n")}`);
  await page.getByText(/Compare up to \d+ of 150 groups/).waitFor();
  const names = await page.locator(".groups-found .box-name").evaluateAll((all) => all.map((it) => it.value));
  assert.deepEqual(names.slice(8, 12), ["g8", "g9", "g10", "g11"]);
  await page.getByLabel("Find a group").fill("g3");
  for (const name of ["g38", "g31"]) await page.getByLabel(`Compare ${name}`).check();
  await compared(page, "g31 7", "g38 7");

  await open("masses.xlsx", readFileSync(new URL("../read/workbooks/masses.xlsx", import.meta.url)));
  await pick("Sheet", "Wide");
  await page.locator(".groups-found small", { hasText: "n = 2" }).waitFor();
  assert.deepEqual(await page.locator(".groups-found small").allInnerTexts(), ["n = 3", "n = 2"]);
});

test("units, counts, weights, time, pairs and the order of words are set in the table", async () => {
  const line = (x, i) => [i % 2 ? "t" : "c", `k${i % 8}`, 1 + (i % 3), 100 - i, x].join();
  await open("design.csv", `arm,p,q,r,y\n${sample(48, 0).map(line).join("\n")}`);
  await pick("Values", "y");
  await pick("Groups", "arm");
  const has = (key) =>
    page.waitForFunction((key) => document.querySelector("how-alike").groups[0]?.[key], key);
  for (const [column, role, key] of [
    ["p", "id", "ids"],
    ["q", "count", "counts"],
    ["q", "weight", "weights"],
  ]) {
    await pick(`Role of ${column}`, role);
    await has(key);
  }
  const [control] = await groups();
  assert.deepEqual(
    [new Set(control.ids).size, control.counts, control.weights.slice(0, 3)],
    [4, undefined, [1, 3, 2]],
  );
  await pick("Role of p", "");
  await pick("Role of q", "");
  await pick("Role of r", "time");
  await page.getByLabel("A series").check();
  await has("serial");

  await press(page, "Clear");
  await pasteCells(page, [["x", "y"], ...sample(12, 0).map((x, i) => [i === 3 ? "" : x, (i * 5) % 12])]);
  await page.getByLabel("Paired: each row is one unit").check();
  await has("ids");
  const [x, y] = await groups();
  assert.deepEqual(x.ids, y.ids.toSpliced(3, 1));

  const words = ["low", "medium", "high"];
  await open(
    "words.csv",
    `arm,pain\n${sample(40, 0)
      .map((_, i) => `${"ab"[i % 2]},${words[i % 3]}`)
      .join("\n")}`,
  );
  await page.getByText("Order: low < medium < high").click();
  await press(page, "Move high up");
  await page.getByText("Order: low < high < medium").waitFor();
  await resultOf(page, ["a", "b"]);
  assert.deepEqual(
    (await groups())[0].levels.map(({ label }) => label),
    ["low", "high", "medium"],
  );
});

test("a million rows scroll to their end, with only those in sight in the page", async () => {
  await open("long.csv", `g,v\n${"a,1\nb,2\n".repeat(499_999)}a,3\nb,77`);
  await page.locator(".grid").focus();
  await page.keyboard.press("End");
  await page.locator(".grid tr", { hasText: "1000001" }).getByText("77").waitFor();
  await page
    .locator(".grid")
    .evaluate((grid) => grid.scrollTo(0, (grid.scrollHeight - grid.clientHeight) / 2));
  await page.locator(".grid th", { hasText: /^500001$/ }).waitFor();
  assert.ok((await page.locator(".grid tr").count()) < 20);
  await press(page, "Clear");
});
