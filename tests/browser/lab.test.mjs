// The lab, as a lecturer uses it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { root } from "../../scripts/shell.mjs";
import { testSite } from "./site.mjs";

const site = await testSite();
const page = await site.open("lab.html");

const settled = (tab = page) => tab.locator("#results[aria-busy=false]").waitFor();
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const summary = () => page.locator("#summary").innerText();
const fact = (label) =>
  page
    .locator("#facts .card", { has: page.getByText(label, { exact: true }) })
    .locator("dd")
    .first()
    .innerText();
const picture = () =>
  page
    .locator("canvas")
    .first()
    .evaluate((canvas) => canvas.toDataURL());
const changed = (before) =>
  page.waitForFunction((old) => document.querySelector("canvas").toDataURL() !== old, before);

async function visit(fragment) {
  await settled();
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        // The "&" makes it a change, whatever the address was.
        location.hash = location.hash === `#${hash}&` ? hash : `${hash}&`;
      }),
    fragment,
  );
  await settled();
}

async function saved(name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
  return readFileSync(await download.path(), "utf8");
}

test("each link of the lessons opens the state that its text describes", async () => {
  const lessons = readFileSync(join(root, "docs", "teaching.md"), "utf8");
  const links = [...lessons.matchAll(/\[([^\]]+)\]\(http:\/\/localhost:5173\/lab\.html#([^)]*)\)/g)];
  assert.equal(links.length, lessons.split("lab.html#").length - 2);
  assert.ok(links.length >= 20);
  for (const [, text, fragment] of links) {
    await visit(fragment);
    const tab = await page.locator("#tabs [aria-current]").innerText();
    const shown = [tab, ...(await summary()).split(" · ").flatMap((part) => [part, part.split(", γ")[0]])];
    for (const part of text.split(" · ")) assert.ok(shown.includes(part), `${part} is not in ${shown}`);
    assert.ok(await page.locator("#alert").isHidden());
  }
});

test("it starts from the prior, steps, plays and pauses", async () => {
  await visit("n=0");
  assert.equal(await fact("True M"), "1.280");
  assert.match(await page.locator("#facts").innerText(), /this is the prior/);
  await press("Step");
  await page.locator("#summary", { hasText: "n = 1 ·" }).waitFor();
  await press("Play");
  await page.locator("#summary", { hasText: /n = \d\d/ }).waitFor();
  await press("Pause");
  await settled();
  const paused = await summary();
  await page.waitForTimeout(600);
  assert.equal(await summary(), paused);
});

test("the address follows the controls, and gives the same numbers on one worker", async () => {
  await visit("");
  const first = await fact("Estimated M");
  await press("Draw again");
  await settled();
  assert.notEqual(await fact("Estimated M"), first);
  await page.getByLabel("Second population").selectOption("sliders");
  await page.getByLabel("Second mean").fill("0.5");
  await page.getByLabel("Smoothness p").fill("2");
  await page.locator("canvas.draggable").click();
  await page.waitForURL(/b=sliders&meanB=0.5&seed=2&p=2&epsilon=/);
  await settled();
  const other = await site.open(page.url(), {}, () =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }),
  );
  await settled(other);
  assert.equal(await other.locator("#results").innerText(), await page.locator("#results").innerText());
  await other.close();
});

test("the draws move, and presentation mode has larger type", async () => {
  await visit("curves=true");
  await page.locator("canvas[aria-label*='Thin curves']").waitFor();
  await changed(await picture());
  const size = () =>
    page.locator("#summary").evaluate((p) => Number.parseFloat(getComputedStyle(p).fontSize));
  const usual = await size();
  await press("Present");
  assert.ok((await size()) > 1.3 * usual);
  await page.waitForURL(/present=true/);
  await page.keyboard.press("Escape");
  assert.equal(await size(), usual);
});

test("one click streams Table 2, and its export holds the numbers shown", async () => {
  await visit("");
  // The lessons' run of this study would be kept.
  await page.reload();
  await settled();
  await page.evaluate(() => {
    const bar = document.getElementById("progress");
    window.shares = new Set();
    new MutationObserver(() => bar.hidden || shares.add(bar.value)).observe(bar, { attributes: true });
  });
  await page.getByRole("link", { name: "Errors (Table 2)" }).click();
  await page.locator("table").first().waitFor();
  await settled();
  // How many steps show depends on the machine; a start, an end and one between prove streaming.
  assert.ok((await page.evaluate(() => shares.size)) > 2);
  const rows = (await saved("Save CSV"))
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  assert.equal(rows.length, 3 * 100 * 12);
  const errors = rows.filter(([model, , fit]) => model === "1" && fit === "KDE").map((row) => Number(row[3]));
  const mean = (errors.reduce((a, b) => a + b) / 100).toFixed(3);
  const shown = await page.locator("table").first().locator("tr").last().innerText();
  assert.match(shown, new RegExp(`^KDE\\s+${mean} ± [\\d.]+\\s+0.122`));
  assert.match(await saved("Save model-1-figure-7 as SVG"), /<svg.*Fourier mixture/s);
});

test("a study can be stopped, left and taken up again, and a part is saved as a part", async () => {
  await page.goto(`${site.url}lab.html#page=similarity&repeats=15`);
  await page.locator("#summary", { hasText: /^[1-9].* of 6,750 done/ }).waitFor();
  assert.ok(await page.getByRole("button", { name: "Save CSV" }).isDisabled());
  const done = async () => Number((await summary()).split(" ")[0].replace(",", ""));
  const before = await done();
  await page.getByRole("link", { name: "Frequentist series" }).click();
  await page.locator("#summary", { hasText: "cross-validation" }).waitFor();
  await page.waitForTimeout(700);
  assert.match(await summary(), /cross-validation/);
  assert.ok(await page.locator("#progress").isHidden());
  await page.getByRole("link", { name: "Similarity" }).click();
  await press("Stop");
  const stopped = await done();
  assert.ok(stopped >= before);
  const [file] = await Promise.all([page.waitForEvent("download"), press("Save this part")]);
  assert.equal(file.suggestedFilename(), `similarity-part-${stopped}-of-6750.csv`);
  assert.equal(readFileSync(await file.path(), "utf8").split("\n").length, stopped + 2);
  assert.equal(await done(), stopped);
  await press("Go on");
  while ((await done()) === stopped) await page.waitForTimeout(100);
  await press("Stop");
});

test("Draw again leaves the studies' seed alone, and the tolerance passes 2 and returns to ε₀", async () => {
  await visit("n=1,000");
  assert.match(await summary(), /n = 1,000/);
  await press("Draw again");
  assert.doesNotMatch(await page.getByRole("link", { name: "DPM against" }).getAttribute("href"), /seed/);
  assert.match(await page.getByRole("link", { name: "Three estimators" }).getAttribute("href"), /seed=2/);
  await page.getByRole("slider", { name: "Tolerance ε" }).press("End");
  await page.locator("#summary", { hasText: "ε = 100" }).waitFor();
  await press("Back to ε₀");
  await page.locator("#summary", { hasText: "ε₀ = 0.1248" }).waitFor();
});

test("without a clipboard, the link is shown and selected", async () => {
  const other = await site.open("lab.html#n=20", {}, () =>
    Object.defineProperty(navigator, "clipboard", { value: undefined }),
  );
  await other.getByRole("button", { name: "Copy link" }).click();
  const selected = await other
    .getByLabel("Link to copy")
    .evaluate((it) => it === document.activeElement && it.value.slice(it.selectionStart, it.selectionEnd));
  assert.equal(selected, `${site.url}lab.html#n=20`);
  await other.close();
});

test("a link of release 0.1.0 keeps its sample", async () => {
  // As that release showed them. The raw series depends on every value, and on no random draw.
  for (const [options, error] of [
    ["a=thesis-model-1", "0.231"],
    ["a=thesis-model-2&seed=7", "0.228"],
    ["a=cauchy&n=300", "0.00234"],
    ["a=f&seed=3", "0.0229"],
    ["a=exponential", "0.0928"],
    ["a=sliders&sdA=2", "0.00724"],
  ]) {
    await visit(`page=frequentist&cutoff=12&${options}`);
    assert.equal(await fact("Squared error, raw"), error, options);
  }
});

test("on a projector nothing covers the charts, and on a phone Step is beside them", async () => {
  const box = (selector) => page.locator(selector).first().boundingBox();
  await page.setViewportSize({ width: 1024, height: 768 });
  await visit("present=true");
  for (const fragment of ["a=sliders&b=sliders", "page=mice", "page=significance"]) {
    await visit(fragment);
    assert.ok(await page.locator("html.present").isVisible());
    const [cards, bench] = [await box("#cards"), await box("#bench")];
    assert.ok(cards.y + cards.height <= bench.y && bench.y + bench.height <= 768, fragment);
  }
  await visit("page=accuracy");
  assert.ok(await page.getByRole("heading", { name: "Series against kernel" }).isVisible());
  await page.keyboard.press("Escape");
  await page.setViewportSize({ width: 390, height: 844 });
  await visit("n=0");
  const [chart, step] = [await box("canvas"), await box("button:text-is('Step')")];
  assert.ok(chart.y + chart.height <= step.y && step.y + step.height <= 844);
  assert.ok(await page.getByLabel("Smoothness p").isHidden());
  await press("Settings");
  await page.getByLabel("Smoothness p").fill("2");
  await page.setViewportSize({ width: 1280, height: 720 });
});

test("a bad link names its fault, as text, and leaves a working page", async () => {
  for (const option of ["n=9999", "n=1.5", "seed=-1", "page=x", "curves=2", "q=1", "a=<img src=x>"]) {
    await visit(option);
    assert.ok((await page.locator("#alert").innerText()).includes(`“${option}”`), option);
  }
  await visit("n=9999");
  await page.reload();
  await settled();
  assert.match(await page.locator("#alert").innerText(), /from 0 to 5000/);
  assert.match(await summary(), /n = 50 /);
});

test("axe finds nothing, and a phone need not scroll sideways", async () => {
  await page.setViewportSize({ width: 360, height: 720 });
  for (const fragment of ["a=sliders", "page=mice", "page=accuracy", "page=inside&present=true"]) {
    await visit(fragment);
    await page.evaluate(axe.source);
    const found = await page.evaluate(async () => (await axe.run()).violations);
    assert.deepEqual(
      found.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), fragment);
  }
});

test("the embed's module has none of the lab", () => {
  const types = (name) => readFileSync(join(root, "www", "generated", name, "wasm.d.ts"), "utf8");
  assert.match(types("lab"), /LabBoard/);
  assert.doesNotMatch(types("core"), /LabBoard/);
});

const camcog = join(root, "..", "shared", "files", "CAMCOG.csv");
test("the Alzheimer data give Table 3", { skip: !existsSync(camcog) && "CAMCOG.csv is absent" }, () => {
  const printed = execFileSync(process.execPath, ["scripts/papers.mjs", camcog], {
    cwd: root,
    encoding: "utf8",
  });
  // As published, but for the size of DA, where the thesis counts two blank rows.
  for (const row of [
    "CCL 45 0.4035 0.6140 0.6842 0.6737 0.7719 0.8772 0.1163",
    "DA 50 0.0351 0.3421 0.5263 0.4716 0.6272 0.8070 0.2042",
    "GC 39 0.5614 0.7632 0.8596 0.8376 0.9123 1.0000 0.0941",
  ]) {
    assert.ok(printed.includes(row.replaceAll(" ", " | ")), row);
  }
});
