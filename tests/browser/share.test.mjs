// Links, saved files and embed code; and users' text, wherever it goes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { startSite } from "./harness.mjs";
import { box, fixture, press, resultOf, sample, saved, upload } from "./helpers.mjs";

const files = {};
const site = await startSite(files);
after(async () => {
  await site.close();
  assert.deepEqual(site.errors, []);
});

const NAMES = [`<img src=x onerror="window.hit=1">'&`, "=1+1"];
const fragmentOf = (text) => `#analysis=${deflateSync(text).toString("base64url")}`;
const v1 = readFileSync(fixture("analyses", "v1.howalike.json"), "utf8");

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
  assert.deepEqual(Object.keys(JSON.parse(file).settings).sort(), Object.keys(original.settings).sort());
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
  assert.ok((await page.locator(".densities .chart-tip").innerText()).includes(NAMES[0]));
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
    [fragmentOf(v1.replace(/"version": ?1/, '"version": 2')), /needs a newer howalike/],
    [fragmentOf(v1.replace(/"values": ?\[/, '"values": ["x",')), /not lists of numbers/],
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

test("the page asked for nothing but its own files", () => {
  const own = (url) => url.replace(/^blob:/, "").startsWith(site.url) || url.startsWith("data:");
  assert.ok(requests.length > 0);
  assert.deepEqual(
    requests.filter((url) => !own(url)),
    [],
  );
});
