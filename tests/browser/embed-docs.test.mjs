// The snippets of docs/embedding.md. embed.test.mjs and the package's tests run the others.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import markdownIt from "markdown-it";
import { root } from "../../scripts/shell.mjs";
import { resultOf } from "./helpers.mjs";
import { section, snippet } from "./hosting.mjs";
import { testSite } from "./site.mjs";

const code = (heading) => snippet("embedding.md", heading);
const reveal = (name) => readFileSync(join(root, "node_modules/reveal.js/dist", name));
const sizes = ({ groups }) => groups.map(({ name, n }) => `${name} ${n}`);

const site = await testSite({
  "/post.html": `<!doctype html>${markdownIt({ html: true }).render(code("Markdown"))}`,
  "/slides.html": `<!doctype html>${code("reveal.js slides")}`,
  "/styled.html": `<!doctype html><style>${code("Styles")}</style>${code("Plain HTML")}`,
  "/times.csv": code("Markdown").match(/build,seconds[^<]*/)[0],
  "/reveal.js": reveal("reveal.js"),
  "/reveal.css": reveal("reveal.css"),
});

test("a table inside the element survives Markdown", async () => {
  const result = await resultOf(await site.open("post.html"));
  assert.deepEqual(sizes(result), ["old 5", "new 5"]);
  assert.equal(result.settings.bounds[0], 0);
});

test("on a scaled slide, a chart is sharp, follows the pointer and keeps its keys", async () => {
  const tolerances = [];
  for (const viewport of [
    { width: 1000, height: 730 },
    { width: 2000, height: 1460 },
  ]) {
    const page = await site.open("slides.html", { viewport });
    await page.waitForFunction(() => Reveal.isReady());
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(sizes(await resultOf(page)), ["old 5", "new 5"]);
    const chart = page.locator(".distance canvas");
    await chart.click();
    assert.ok(await chart.evaluate((it) => it.width > it.getBoundingClientRect().width - 2));
    tolerances.push((await resultOf(page)).settings.tolerance.shift);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.evaluate(() => Reveal.getIndices().h), 1);
    await page.close();
  }
  assert.notEqual(tolerances[0], 0.5);
  assert.ok(Math.abs(tolerances[1] / tolerances[0] - 1) < 0.1, `${tolerances}`);
});

test("the documented attributes, custom properties and parts are the element's own", async () => {
  const page = await site.open("styled.html");
  await resultOf(page);
  const style = (selector, name) =>
    page.locator(selector).evaluate((it, name) => getComputedStyle(it)[name], name);
  assert.equal(await style(".densities .chart", "height"), "200px");
  assert.equal(await style(".verdict", "borderRadius"), "0px");

  // Three visits of a few patients, in rounded values, bring out every card.
  await page.locator("how-alike").evaluate((element) => {
    element.setAttribute("panels", "all");
    element.setAttribute("editable", "");
    const ids = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
    const values = (visit) => ids.map((id) => id + ((id * visit) % 3) - (id % 2));
    element.groups = [1, 2, 4].map((visit) => ({ name: `visit ${visit}`, ids, values: values(visit) }));
  });
  await page.locator(".ask-plan").click();
  await page.locator("[part~=plan]").waitFor();
  const actual = await page.locator("how-alike").evaluate((element) => {
    const { shadowRoot } = element;
    const css = [...shadowRoot.adoptedStyleSheets[0].cssRules].map((rule) => rule.cssText).join("");
    const parts = [...shadowRoot.querySelectorAll("[part]")].flatMap((it) => [...it.part]);
    return {
      styles: [...css.match(/--ha-[\w-]+/g), ...parts],
      attributes: element.constructor.observedAttributes,
    };
  });
  const names = (heading) => section("embedding.md", heading).match(/(?<=`)[\w-]+(?=`)/g);
  assert.deepEqual(new Set(names("Styles")), new Set(actual.styles));
  const documented = [...names("Data"), ...names("Attributes")];
  for (const name of actual.attributes) assert.ok(documented.includes(name), name);
});
