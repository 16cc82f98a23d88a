// The import preview, in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import axe from "axe-core";
import { startSite } from "./harness.mjs";

const site = await startSite();
after(() => site.close());

const rows = Array.from({ length: 60 }, (_, i) =>
  [
    i + 1,
    ["<b>north</b>", "south", "east"][i % 3],
    i < 24 ? 2002 : 2007,
    `${(i * 7) % 31}.5`,
    100 + ((i * i) % 47),
  ].join(),
);
const TABLE = `Survey\n\nid,site,year,mass,height\n${rows.join("\n")}\n61,east,2007,<0.5,120`;

async function upload(page, name, content) {
  await page.setInputFiles("#file", {
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  });
  await page.locator(".importer[aria-busy=false]", { hasText: name }).waitFor();
}

async function pick(page, name, value) {
  await page.locator(".importer").getByRole("combobox", { name, exact: true }).selectOption(value);
  await page.locator(".importer[aria-busy=false]").waitFor();
}

/** Waits until the page has compared these groups, given as `name n`. */
function compared(page, ...expected) {
  return page.waitForFunction(
    (wanted) =>
      document
        .querySelector("how-alike")
        .result?.groups.map(({ name, n }) => `${name} ${n}`)
        .join() === wanted,
    expected.join(),
  );
}

test("the guess is imported at once, and each change in the preview again", async () => {
  const page = await site.open("", { viewport: { width: 360, height: 720 } });
  await upload(page, "survey.csv", TABLE);
  await compared(page, "<b>north</b> 20", "south 20", "east 20");
  await page.getByText("1 cell left out").click();
  await page.getByText("Line 64, mass: “<0.5”, not a number").waitFor();
  await pick(page, "Only rows where", "year");
  await pick(page, "equals", "2007");
  await pick(page, "Values", "height");
  await compared(page, "<b>north</b> 12", "south 12", "east 13");

  const south = page.locator(".importer").getByRole("checkbox", { name: "south" });
  await south.press("Space");
  await compared(page, "<b>north</b> 12", "east 13");
  assert.ok(await south.evaluate((box) => box === document.activeElement));
  assert.equal(await page.locator(".importer b").count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.evaluate(axe.source);
  assert.deepEqual(await page.evaluate(async () => (await axe.run(".importer")).violations), []);

  await upload(page, "empty.csv", "");
  assert.match(await page.locator(".importer-alert").innerText(), /empty\.csv was not imported.*is empty/);
  await compared(page, "<b>north</b> 12", "east 13");
  assert.deepEqual(site.errors, []);
});

test("what cannot be guessed is asked, and a workbook offers its sheets", async () => {
  const page = await site.open();
  await upload(page, "prices.csv", `a;b\n${"1,204;2,340\n3,100;4,250\n".repeat(3)}`);
  assert.match(await page.locator(".importer-alert").innerText(), /could be 1\.204 or 1204/);
  await pick(page, "Decimal mark", ",");
  await compared(page, "a 6", "b 6");

  await upload(
    page,
    "many.csv",
    `g,v\n${Array.from({ length: 280 }, (_, i) => `g${i % 40},${i}.5`).join("\n")}`,
  );
  await page.getByText("Compare up to 12 of 40 groups").waitFor();
  await page.getByRole("searchbox").fill("g3");
  for (const name of ["g31", "g38"]) await page.locator(".importer").getByRole("checkbox", { name }).check();
  await compared(page, "g31 7", "g38 7");

  await upload(page, "masses.xlsx", readFileSync(new URL("../read/workbooks/masses.xlsx", import.meta.url)));
  await pick(page, "Sheet", "Wide");
  assert.deepEqual(await page.locator(".importer-list small").allInnerTexts(), ["n = 3", "n = 2"]);
  assert.deepEqual(site.errors, []);
});
