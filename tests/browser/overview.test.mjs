import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHANGED, table } from "../../bench/tables.mjs";
import { compared, fixture, press, sample, saved } from "./helpers.mjs";
import { testSite } from "./site.mjs";

/** The first ten columns, of which only `gappy_1` is changed. */
const ten = (text) => text.replace(/^((?:[^,\n]*,){9}[^,\n]*).*$/gm, "$1");
const TABLES = { "old.csv": ten(table(600, 1)), "new.csv": ten(table(600, 2, CHANGED)) };
const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:";

const site = await testSite({
  "/old.csv": TABLES["old.csv"],
  "/new.csv": TABLES["new.csv"].replace("share_1", "<b>x</b>"),
  "/host.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <script src="howalike.js"></script><how-alike-overview src="old.csv new.csv"></how-alike-overview>`,
});

const rows = (page) => page.locator("[aria-busy=false] [part=row]");
const shown = async (page) => {
  await rows(page).first().waitFor();
  return rows(page).evaluateAll((all) => all.map(({ dataset }) => `${dataset.name} ${dataset.verdict}`));
};

test("the page offers the list, opens a row, goes back, and exports", async () => {
  const page = await site.open();
  await page.locator("#file").setInputFiles(Object.entries(TABLES).map((file) => upload(...file)));
  await press(page, "Compare all 10 columns");
  const list = await shown(page);
  assert.deepEqual([list.length, list[0]], [10, "gappy_1 different"]);
  assert.equal(await page.getByRole("button", { name: "Share link" }).isVisible(), false);

  for (const back of [() => press(page, "← Back"), () => page.goBack()]) {
    await page.locator("[data-name=rating_1]").click();
    await compared(page, "old 600", "new 600");
    assert.equal(await page.locator("#label").inputValue(), "rating_1");
    await back();
    assert.deepEqual(await shown(page), list);
    assert.equal(await page.evaluate(() => document.activeElement.dataset.name), "rating_1");
  }
  assert.match(`${await saved(page, "CSV")}`, /^"name","verdict".*\n"gappy_1","different"/);
  const report = `${await saved(page, "Report")}`;
  await page.reload();
  assert.deepEqual(await shown(page), list);
  await page.setContent(report);
  assert.equal(await page.locator("h1").innerText(), "1 of 10 columns differs");
  assert.equal(await page.locator(".entry .picture").count(), 10);
  await page.close();
});

test("benchmarks open as a list, whose tolerance can be set", async () => {
  const page = await site.open();
  const files = ["old", "new"].map((name) =>
    upload(`${name}.txt`, readFileSync(fixture("inputs", `41_go_${name}.txt`))),
  );
  await page.locator("#file").setInputFiles(files);
  await rows(page).first().waitFor();
  await page.locator("#overview").getByLabel("Unit of the tolerance").selectOption("%");
  await page.getByText("tolerance of 5% in the mean").waitFor();
  assert.deepEqual(await shown(page), ["Parse/size=small different", "Print/size=big similar"]);
  await rows(page).first().click();
  await compared(page, "old 10", "new 10");
  await page.close();
});

test("an embed lists two files under a strict policy, and opens a row", async () => {
  const page = await site.open("host.html");
  const list = await shown(page);
  assert.deepEqual([list.length, list[0]], [9, "gappy_1 different"]);
  await page.getByText("Skipped (not in every table): share_1, <b>x</b>.").waitFor();
  await page.locator("[data-name=normal_1]").click();
  await page.locator("how-alike[state=done][label=normal_1]").waitFor();
  await press(page, "← Back");
  assert.deepEqual(await shown(page), list);
  await page.locator("how-alike-overview").evaluate((element) => element.setAttribute("src", "absent.csv"));
  assert.match(await page.getByRole("alert").innerText(), /absent.csv: the server answered 404/);
  await page.close();
});

test("forty groups get a ridge each, with room for its name", async () => {
  const page = await site.open();
  const lines = Array.from({ length: 40 }, (_, i) => sample(20, i / 10).map((x) => `site ${i},${x}`));
  await page.locator("#file").setInputFiles(upload("sites.csv", ["group,value", ...lines.flat()].join("\n")));
  await compared(page, ...lines.map((_, i) => `site ${i} 20`));
  const chart = page.getByRole("img", { name: /^40 groups against site 0/ });
  assert.ok((await chart.boundingBox()).height > 40 * 14);
  await page.close();
});
