// The site, the lab, the overview, the single file and the embed in Firefox and WebKit. Screenshots go to test-results.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { compare, overview, read } from "howalike";
import { root } from "../../scripts/shell.mjs";
import { serve, settled, startSite } from "../browser/harness.mjs";
import { csvOf, fixture, press, resultOf, sample, upload } from "../browser/helpers.mjs";
import { policyFor, snippet, staticServer } from "../browser/hosting.mjs";
import { firefox, until, webkit } from "./drivers.mjs";

const WORKBOOK = join(root, "tests/read/workbooks/masses.xlsx");
const TABLES = [0, 3].map((centre) => {
  const [kept, moved] = [sample(400, 0), sample(400, centre)];
  return `kept,moved\n${kept.map((_, i) => `${kept[(i * 151) % 400]},${moved[(i * 263) % 400]}`).join("\n")}`;
});
const dist = (name) => readFileSync(join(root, "dist", name), "utf8");
const box = (group) => `[aria-label='Values of group ${group}']`;

const site = await staticServer({ base: "/some/where/" });
const host = await serve({
  "/index.html": `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="${policyFor(site.url)}; connect-src 'self'">
    ${snippet("embedding.md", "Plain HTML").replace('src="', `src="${site.url}`)}`,
  "/masses.xlsx": readFileSync(WORKBOOK),
  "/old.csv": TABLES[0],
  "/new.csv": TABLES[1],
  "/overview.html": `<!doctype html><script src="howalike.js"></script>
    <how-alike-overview src="old.csv new.csv"></how-alike-overview>`,
  // A sandboxed frame is closed to the drivers, so its page reports for itself.
  "/framed.html": `<!doctype html><script>onmessage = (event) => { window.heard = event.origin; }</script>
    <iframe sandbox="allow-scripts" src="site.html" width="1000" height="700"></iframe>`,
  "/site.html": dist("index.html"),
  "/howalike.html": `${dist("howalike.html")}<script>addEventListener("result", () => parent.postMessage("", "*"))</script>`,
});
after(() => Promise.all([site.close(), host.close()]));

/** Runs in the page. The outcome, once both charts have a picture. */
function outcome() {
  const element = document.querySelector("how-alike");
  if (element?.state === "error") throw new Error(element.shadowRoot.querySelector(".sentence").textContent);
  if (!element?.result?.pairs[0]) return undefined;
  const drawn = [...element.shadowRoot.querySelectorAll(":is(.densities, .distance) canvas")].filter(
    (canvas) => {
      const pixels = canvas.width && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return pixels && new Set(new Uint32Array(pixels.data.buffer)).size > 20;
    },
  );
  const { verdict, distance } = element.result.pairs[0];
  const groups = element.groups.map(({ name, values }) => ({ name, values: [...values] }));
  return (
    drawn.length === 2 &&
    JSON.stringify({ groups, settings: element.settings, verdict, draws: [...distance] })
  );
}

/** Runs in the page. The lab's figures, once its first chart has a picture. */
function labFacts() {
  const canvas = document.querySelector("#results[aria-busy=false] canvas");
  const pixels = canvas?.width && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return (
    pixels &&
    new Set(new Uint32Array(pixels.data.buffer)).size > 20 &&
    document.querySelector("#facts").textContent
  );
}

/** What the other browsers must match. */
async function inChromium() {
  const chromium = await startSite();
  try {
    const page = await chromium.open();
    await settled(page);
    await upload(page, "times.csv", csvOf("old", "new"));
    const draws = (await resultOf(page, ["old", "new"])).pairs[0].distance;
    await press(page, "Share link");
    const link = await page.getByLabel("Link", { exact: true }).inputValue();
    const lab = await chromium.open("lab.html");
    return { link, draws, facts: await (await lab.waitForFunction(labFacts)).jsonValue() };
  } finally {
    await chromium.close();
  }
}

const chromium = await inChromium();

for (const [name, launch] of Object.entries({ firefox, webkit })) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());

    async function photograph(picture) {
      mkdirSync(join(root, "test-results"), { recursive: true });
      writeFileSync(
        join(root, "test-results", `${name}-${picture}.png`),
        await browser.screenshot(),
        "base64",
      );
    }

    /** Waits for the result of groups of these sizes, and checks that its draws are those of Node. */
    async function checked(picture, sizes) {
      const { groups, settings, verdict, draws } = await until(async () => {
        const found = JSON.parse((await browser.evaluate(outcome)) || "null");
        return `${found?.groups.map((group) => group.values.length)}` === `${sizes}` && found;
      }, "the result and its charts").finally(() => photograph(picture));
      assert.deepEqual(draws, [...(await compare(groups, settings)).pairs[0].distance]);
      return { groups, verdict, draws };
    }

    async function openEmpty(url = site.url) {
      await browser.open(url);
      const ready = () =>
        /done|empty/.test(document.querySelector("how-alike")?.state) &&
        !!document.querySelector("#data button");
      await until(() => browser.evaluate(ready), "the page");
      await browser.evaluate(() =>
        [...document.querySelectorAll("button")].find((it) => it.textContent.trim() === "Clear").click(),
      );
      await until(
        () => browser.evaluate((box) => document.querySelector(box)?.value === "", box(1)),
        "empty boxes",
      );
    }

    /** Through the system's clipboard, by the keys that a user presses. */
    async function paste(selector, text) {
      await browser.evaluate((value) => {
        const source = Object.assign(document.createElement("textarea"), { id: "copied", value });
        source.style = "position: fixed; inset: 0; z-index: 9";
        document.body.append(source);
      }, text);
      await browser.click("#copied");
      await browser.shortcut("a");
      await browser.shortcut("c");
      await browser.evaluate(() => document.querySelector("#copied").remove());
      await browser.click(selector);
      await browser.shortcut("v");
    }

    for (const [picture, url] of [
      ["site", site.url],
      ["file", pathToFileURL(join(root, "dist/howalike.html")).href],
    ]) {
      test(`two typed samples get their charts and verdict: ${picture}`, async () => {
        await openEmpty(url);
        await browser.type(box(1), sample(30, 0).join(" "));
        await browser.type(box(2), sample(40, 5).join(" "));
        assert.equal((await checked(picture, [30, 40])).verdict, "different");
      });
    }

    test("two pasted columns are compared", async () => {
      await openEmpty();
      await paste(box(1), sample(25, 0).join("\n"));
      await paste(box(2), sample(35, 1).join("\n"));
      await checked("columns", [25, 35]);
    });

    test("a pasted table is compared", async () => {
      await openEmpty();
      await paste(box(1), csvOf("old", "new").replaceAll(",", "\t"));
      await checked("table", [30, 40]);
    });

    for (const path of [fixture("inputs", "12a_utf16.csv"), WORKBOOK]) {
      test(`${basename(path)} is read as Node reads it`, async () => {
        const { groups } = await read(readFileSync(path));
        const expected = groups.map(({ name, values }) => ({ name, values: [...values] }));
        const sizes = groups.map(({ values }) => values.length);
        await openEmpty();
        await browser.upload("#file", path);
        assert.deepEqual((await checked(basename(path), sizes)).groups, expected);
      });
    }

    test("a link made in Chromium gives the same numbers", async () => {
      await browser.open("about:blank");
      await browser.open(site.url + new URL(chromium.link).hash);
      assert.deepEqual((await checked("link", [30, 40])).draws, chromium.draws);
    });

    test("the lab draws its charts, and has the numbers that it has in Chromium", async () => {
      await browser.open(`${site.url}lab.html`);
      const facts = await until(() => browser.evaluate(labFacts), "the lab").finally(() => photograph("lab"));
      assert.equal(facts, chromium.facts);
    });

    test("the overview lists the columns as Node does", async () => {
      await browser.open(`${host.url}overview.html`);
      const rows = () => {
        const { shadowRoot } = document.querySelector("how-alike-overview");
        const all = [...(shadowRoot?.querySelectorAll("[aria-busy=false] [part=row]") ?? [])];
        return all.map(({ dataset }) => `${dataset.name} ${dataset.verdict}`).join();
      };
      const found = await until(() => browser.evaluate(rows), "the list").finally(() =>
        photograph("overview"),
      );
      const { columns } = await overview(TABLES);
      assert.equal(found, columns.map(({ name, verdict }) => `${name} ${verdict}`).join());
      assert.match(found, /^moved different,kept similar$/);
    });

    test("the site runs in a sandboxed frame without CORS headers", async () => {
      await browser.open(`${host.url}framed.html`);
      assert.equal(await until(() => browser.evaluate(() => window.heard), "the frame's result"), "null");
    });

    test("the embed runs on another origin under a strict policy, and reads a workbook", async () => {
      await browser.open(host.url);
      await checked("embed", [8, 8]);
      const sheets = await browser.evaluate(async () => {
        const response = await fetch("masses.xlsx");
        return (await howalike.read(await response.blob())).sheets;
      });
      assert.ok(sheets.includes("Wide"));
    });
  });
}
