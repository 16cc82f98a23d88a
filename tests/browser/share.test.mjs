// Links, saved files and embed code; and users' text, wherever it goes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/shell.mjs";
import {
  box,
  compared,
  fixture,
  fragmentOf,
  linkTo,
  paste,
  press,
  resultOf,
  sample,
  saved,
  upload,
} from "./helpers.mjs";
import { testSite } from "./site.mjs";

const files = {};
const site = await testSite(files);

const NAMES = [`<img src=x onerror="window.hit=1">'&`, "=1+1"];
const v1 = readFileSync(fixture("analyses", "v1.howalike.json"), "utf8");
const v2 = readFileSync(fixture("analyses", "v2.howalike.json"), "utf8");

const page = await site.open("about:blank");
const requests = [];
page.on("request", (request) => requests.push(request.url()));
await page.goto(site.url);
for (const [i, name] of NAMES.entries()) {
  await page.getByLabel(`Name of group ${i + 1}`).fill(name);
  await box(page, i + 1).fill(sample(40, i / 3).join("\n"));
}
await resultOf(page, NAMES);
await page.getByLabel("Alike within").fill("0.7");
const original = await resultOf(page);

async function offered(action, name) {
  await press(page, action);
  const text = await page.getByLabel(name, { exact: true }).inputValue();
  assert.match(await page.locator("dialog").innerText(), /holds all of your data/);
  await page.keyboard.press("Escape");
  return text;
}

test("a link is made on request only, and reopens with identical numbers", async () => {
  assert.equal(page.url(), site.url);
  const reopened = await site.open(await offered("Share link", "Link"));
  assert.deepEqual(await resultOf(reopened, NAMES), original);
  await reopened.close();
});

test("a saved file spells out the settings, and reopens with identical numbers", async () => {
  const file = await saved(page, "Save");
  const set = (settings) =>
    Object.keys(settings)
      .filter((key) => settings[key] != null)
      .sort();
  assert.deepEqual(set(JSON.parse(file).settings), set(original.settings));
  await press(page, "Clear");
  await upload(page, "renamed.json", file);
  assert.deepEqual(await resultOf(page, NAMES), original);
});

test("the embed code and the iframe give the same numbers on another page", async () => {
  files["/script.html"] = await offered("Embed", "Embed code");
  files["/iframe.html"] = await offered("Embed", "Iframe code");
  const host = await site.open("script.html");
  assert.deepEqual(await resultOf(host, NAMES), original);
  await host.goto(`${site.url}iframe.html`);
  const [, frame] = host.frames();
  assert.deepEqual(await resultOf(frame, NAMES), original);
  assert.ok(await frame.locator("#data").isHidden());
  assert.equal(await frame.evaluate(() => sessionStorage.length + localStorage.length), 0);
  await host.close();
});

test("names stay text in the page, the SVG and the CSV", async () => {
  await page.locator(".densities canvas").hover();
  assert.ok((await page.locator(".densities .chart-tip").innerText()).includes("<img src=x"));
  const svg = `${await saved(page, "Save densities as SVG")}`;
  const parsed = await page.evaluate((svg) => {
    const { documentElement } = new DOMParser().parseFromString(svg, "image/svg+xml");
    return {
      text: documentElement.textContent,
      foreign: documentElement.querySelectorAll("img, parsererror").length,
    };
  }, svg);
  assert.ok(parsed.text.includes("<img src=x") && parsed.foreign === 0);
  await page.getByText("Export", { exact: true }).click();
  for (const name of ["Numbers", "Densities", "Draws"]) {
    const csv = `${await saved(page, `${name} (CSV)`)}`;
    assert.ok(csv.includes(`"'=1+1"`) && !/(^|,)"?=/m.test(csv), name);
  }
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.evaluate(() => window.hit), undefined);
});

test("a damaged, oversized or newer analysis gets a message and changes nothing", async () => {
  const links = [
    [fragmentOf(v1).slice(0, -30), /link is damaged/],
    [fragmentOf(" ".repeat(5e6)), /link is too large/],
    [fragmentOf(v1.replace(/"version": ?1/, '"version": 3')), /needs a newer howalike/],
    [fragmentOf(v1.replace(/"values": ?\[/, '"values": ["x",')), /not lists of numbers/],
    [fragmentOf(v2.replace('"ids": [1, ', '"ids": [')), /not as many ids as values/],
    [fragmentOf(v1.replace('"draws": 1000', '"draws": 2.5')), /setting that cannot be used.*whole number/],
  ];
  for (const [fragment, message] of links) {
    await page.goto(site.url + fragment);
    await page.locator("#alert").getByText(message).waitFor();
  }
  await upload(page, "cut.howalike.json", v1.slice(0, 100));
  await page
    .locator("#alert")
    .getByText(/file is damaged/)
    .waitFor();
  assert.deepEqual(await resultOf(page, NAMES), original);
});

test("version 1 of the format still opens, as a file and as a link", async () => {
  const link = readFileSync(fixture("analyses", "v1.link.txt"), "utf8").trim();
  for (const open of [() => upload(page, "v1.howalike.json", v1), () => page.goto(site.url + link)]) {
    await press(page, "Clear");
    await open();
    const { groups, settings } = await resultOf(page, ["Köln", "Århus"]);
    assert.deepEqual(
      groups.map((group) => group.n),
      [12, 10],
    );
    assert.deepEqual([settings.method, settings.bounds, settings.seed], ["fourier", [0, 40], 7]);
    assert.equal(await page.getByLabel("Axis label").inputValue(), "Time (min)");
  }
});

test("a tolerance that version 1 stored stays as it was, and fields that it ignored stay ignored", async () => {
  const old = JSON.parse(v1);
  old.settings.tolerance = { shift: 0.5 };
  old.groups[0].counts = old.groups[0].values.map(() => 9);
  await press(page, "Clear");
  await upload(page, "old.json", JSON.stringify(old));
  await compared(page, "Köln 12", "Århus 10");
  assert.deepEqual(JSON.parse(await saved(page, "Save")).settings.tolerance, { shift: 0.5 });
});

test("version 2 keeps units, pair, control and notes, in files, links and embeds", async () => {
  const holdsAll = async (where) => {
    await compared(where, "Week 0 7", "Week 4 7", "Week 8 6");
    assert.equal((await resultOf(where)).design, "paired");
    assert.equal(await where.locator(".pairs [aria-pressed=true]").innerText(), "Week 0 vs Week 8");
    assert.equal(await where.getByRole("combobox", { name: "Control" }).inputValue(), "Week 0");
    await where.getByText("Left out 1 missing value on line 17.").waitFor();
  };
  await page.goto(site.url + readFileSync(fixture("analyses", "v2.link.txt"), "utf8").trim());
  await holdsAll(page);
  await press(page, "Clear");
  await upload(page, "v2.howalike.json", v2);
  await holdsAll(page);
  const [{ settings, ...again }, { settings: _, ...first }] = [await saved(page, "Save"), v2].map((it) =>
    JSON.parse(it),
  );
  assert.deepEqual(again, first);

  files["/script.html"] = await offered("Embed", "Embed code");
  files["/iframe.html"] = await offered("Embed", "Iframe code");
  const host = await site.open("script.html");
  await holdsAll(host);
  await host.goto(`${site.url}iframe.html`);
  await holdsAll(host.frames()[1]);
  await host.close();
});

test("only what is compared travels, and ids as plain numbers", async () => {
  const visits = ["before", "after", "withheld"];
  const rows = sample(24, 0).map(
    (x, i) => `${483_920 + 37 * (i % 8)},Secret ${i % 8},${visits[i >> 3]},${x},${i % 5}.77777`,
  );
  await upload(
    page,
    "trial.csv",
    `patient,surname,visit,pain,income\n${rows.join("\n")}\n999999,Secret 9,withheld,hidden,1`,
  );
  const pick = (name, role) => page.getByLabel(`Role of ${name}`).selectOption(role);
  await pick("visit", "group");
  await pick("pain", "value");
  await page.getByLabel("Compare withheld").uncheck();
  for (const column of ["patient", "surname"]) {
    await pick(column, "id");
    await compared(page, "before 8", "after 8");
    const text = `${await saved(page, "Save")}`;
    assert.deepEqual(JSON.parse(text).groups[1].ids, [1, 2, 3, 4, 5, 6, 7, 8]);
    assert.doesNotMatch(text, /Secret|4839|77777|withheld|hidden|income/);
  }
});

test("a link opens when it is pasted onto the page, or has been escaped on its way", async () => {
  const link = (name) => site.url + linkTo([name, "b"].map((name) => ({ name, values: sample(9, 0) })));
  await press(page, "Clear");
  await paste(page, link("pasted").replace(/.{72}/g, "$&\n"));
  await compared(page, "pasted 9", "b 9");
  const fresh = await site.open(link("escaped").replace("=", "%3D"));
  await compared(fresh, "escaped 9", "b 9");
  await fresh.close();
});

test("a link that chat would cut is not offered for sending, and large data are embedded by file", async () => {
  await box(page, 1).fill(sample(3000, 0).join(" "));
  await press(page, "Share link");
  assert.match(await page.locator("dialog").innerText(), /chat and mail cut links/);
  assert.equal(await page.locator("dialog .primary").innerText(), "Save the file");
  await press(page, "Close");

  const groups = [0, 1].map((i) => ({ name: `g${i}`, values: sample(26_000, i) }));
  const settings = { method: "kde", draws: 200, tolerance: { shift: 0.2 } };
  await upload(page, "large.json", JSON.stringify({ format: "howalike", version: 2, settings, groups }));
  const { pairs } = await resultOf(page, ["g0", "g1"]);
  await press(page, "Embed");
  files["/large.html"] = await page.getByLabel("Embed code", { exact: true }).inputValue();
  files["/analysis.howalike.json"] = await saved(page, "Save the file");
  const host = await site.open("large.html");
  assert.deepEqual((await resultOf(host, ["g0", "g1"])).pairs, pairs);
  await host.close();
});

test("the offline file offers no link, and nothing that holds its path", async () => {
  const offline = await site.open(pathToFileURL(join(root, "dist", "howalike.html")).href);
  await resultOf(offline);
  for (const action of ["Share link", "Embed"]) {
    await press(offline, action);
    await offline.locator("dialog").waitFor();
    const texts = await offline.locator("dialog textarea").evaluateAll((all) => all.map((it) => it.value));
    assert.deepEqual(
      texts.map((text) => /file:|dist/.test(text)),
      action === "Embed" ? [false] : [],
    );
    await press(offline, "Close");
  }
  await offline.close();
});

test("the page asked for nothing but its own files", () => {
  const own = (url) => url.replace(/^blob:/, "").startsWith(site.url) || url.startsWith("data:");
  assert.ok(requests.length > 0);
  assert.deepEqual(
    requests.filter((url) => !own(url)),
    [],
  );
});
