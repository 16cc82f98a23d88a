// The site, the single file and the embed in Firefox and WebKit. Screenshots go to test-results.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { compare } from "howalike";
import { root } from "../../scripts/shell.mjs";
import { serve } from "../browser/harness.mjs";
import { sample } from "../browser/helpers.mjs";
import { policyFor, snippet, staticServer } from "../browser/hosting.mjs";
import { firefox, until, webkit } from "./drivers.mjs";

const site = await staticServer({ base: "/some/where/" });
const host = await serve({
  "/index.html": `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="${policyFor(site.url)}; connect-src 'self'">
    ${snippet("embedding.md", "Plain HTML").replace('src="', `src="${site.url}`)}`,
  "/masses.xlsx": readFileSync(join(root, "tests/read/workbooks/masses.xlsx")),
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

for (const [name, launch] of Object.entries({ firefox, webkit })) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());

    /** Waits for the result of groups of these sizes, and checks that its draws are those of Node. */
    async function checked(picture, sizes) {
      const { groups, settings, verdict, draws } = await until(async () => {
        const found = JSON.parse((await browser.evaluate(outcome)) || "null");
        return `${found?.groups.map((group) => group.values.length)}` === `${sizes}` && found;
      }, "the result and its charts");
      mkdirSync(join(root, "test-results"), { recursive: true });
      writeFileSync(
        join(root, "test-results", `${name}-${picture}.png`),
        await browser.screenshot(),
        "base64",
      );
      assert.deepEqual(draws, [...(await compare(groups, settings)).pairs[0].distance]);
      return verdict;
    }

    for (const [picture, url] of [
      ["site", site.url],
      ["file", pathToFileURL(join(root, "dist/howalike.html")).href],
    ]) {
      test(`two typed samples get their charts and verdict: ${picture}`, async () => {
        await browser.open(url);
        await until(() => browser.evaluate(outcome), "the first example");
        await browser.click("#clear");
        await browser.type("[aria-label='Values of group 1']", sample(30, 0).join(" "));
        await browser.type("[aria-label='Values of group 2']", sample(40, 5).join(" "));
        assert.equal(await checked(picture, [30, 40]), "different");
      });
    }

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
