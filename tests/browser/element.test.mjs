// <how-alike> on a page of someone else's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { settled } from "./harness.mjs";
import { box, resultOf, sample, watchWorkers } from "./helpers.mjs";
import { testSite } from "./site.mjs";

const [a, b] = [sample(20, 0), sample(30, 1)];
const csv = `arm,time,age\n${[...a.map((x) => `old,${x},1`), ...b.map((x) => `new,${x},2`)].join("\n")}`;
const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; connect-src 'self';
  script-src 'self' 'wasm-unsafe-eval'; worker-src blob:">`;
const script = `<script src="howalike.js"></script>`;
const quick = `method="fourier" draws="200"`;
const pair = `a="${a.join(" ")}" b="${b.join(" ")}"`;

const files = { "/data.csv": csv };
const site = await testSite(files);

function host(html, prepare) {
  files["/host.html"] = `<!doctype html>${html}`;
  return site.open("host.html", {}, prepare);
}
const summary = (result) => result.groups.map(({ name, n }) => `${name} ${n}`);

test("data come from attributes, a URL, inline CSV or the property, under a strict policy", async () => {
  const page = await host(`${policy}${script}<how-alike ${quick} value="time" group="arm">
    ${csv.replaceAll("\n", "\n    ")}
  </how-alike>`);
  const element = page.locator("how-alike");
  assert.deepEqual(summary(await resultOf(page)), ["old 20", "new 30"]);
  const ground = await page.locator(".densities").evaluate((it) => getComputedStyle(it).backgroundColor);
  assert.equal(ground, "rgb(255, 255, 255)");
  await element.evaluate((it) => it.setAttribute("src", "missing.csv"));
  await assert.rejects(settled(page), /missing\.csv.*404/);
  await element.evaluate((it) => it.setAttribute("src", "data.csv"));
  assert.deepEqual(summary(await resultOf(page)), ["old 20", "new 30"]);
  await element.evaluate((it, a) => it.setAttribute("a", a.join(" ")), a);
  assert.deepEqual(summary(await resultOf(page)), ["a 20"]);
  await element.evaluate((it, values) => void Object.assign(it, { groups: [{ name: "mine", values }] }), b);
  assert.deepEqual(summary(await resultOf(page)), ["mine 30"]);
  await page.close();
});

test("attributes set the options, the panels and the theme; the host's styles and storage stay apart", async () => {
  const page = await host(`<style>body { font: italic 40px serif; text-transform: uppercase }
      how-alike::part(verdict) { border-radius: 1px } how-alike { --ha-text: rgb(1, 2, 3) }</style>
    <how-alike ${quick} ${pair} bounds="-9,9" epsilon="0.125" seed="5" panels="verdict distance" theme="dark" readonly></how-alike>
    <script>addEventListener("result", (event) => { window.heard = event.detail.pairs[0].sentence })</script>${script}`);
  const { settings, pairs } = await resultOf(page);
  assert.deepEqual([settings.bounds, settings.tolerance, settings.seed], [[-9, 9], { epsilon: 0.125 }, 5]);
  assert.equal(await page.evaluate(() => heard), pairs[0].sentence);
  assert.equal(await page.locator(".card:visible").count(), 2);
  assert.ok(await page.getByLabel("Alike within").isDisabled());
  const style = await page.locator(".verdict").evaluate((it) => {
    const { fontStyle, textTransform, color, colorScheme, borderRadius } = getComputedStyle(it);
    return [fontStyle, textTransform, color, colorScheme, borderRadius];
  });
  assert.deepEqual(style, ["normal", "none", "rgb(1, 2, 3)", "dark", "1px"]);
  assert.deepEqual(await page.evaluate(() => [location.hash, localStorage.length, sessionStorage.length]), [
    "",
    0,
    0,
  ]);

  await page.locator("how-alike").evaluate((it) => it.setAttribute("seed", "many"));
  await assert.rejects(settled(page), /seed must be a number/);
  await page.close();
});

test("it starts when scrolled into view, may be edited, and stops when removed", async () => {
  const page = await host(
    `${script}<p style="height: 3000px"></p><how-alike ${quick} ${pair} editable></how-alike>`,
    watchWorkers,
  );
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
  assert.equal(await page.evaluate(() => watch.workers.length), 0);
  await page.locator("how-alike").scrollIntoViewIfNeeded();
  await settled(page);
  await box(page, 1).fill(`${await box(page, 1).inputValue()}, 0.5`);
  assert.deepEqual(summary(await resultOf(page)), ["a 21", "b 30"]);
  const removed = await page.locator("how-alike").evaluate((element) => {
    const canvases = [...element.shadowRoot.querySelectorAll("canvas")];
    element.remove();
    const widths = canvases.map((canvas) => canvas.width);
    document.body.prepend(element);
    scrollTo(0, 0);
    return [element.result, Math.max(...widths)];
  });
  assert.deepEqual(removed, [undefined, 0]);
  assert.deepEqual(summary(await resultOf(page)), ["a 21", "b 30"]);
  await page.close();
});

test("groups of the wrong shape get a message, also where they could be edited", async () => {
  const page = await host(`${script}<how-alike editable></how-alike>`);
  for (const [groups, message] of [
    [{}, /must be an array/],
    [[null], /needs a name/],
    [[{ name: "a" }], /array of numbers/],
  ]) {
    await page.locator("how-alike").evaluate((it, groups) => void Object.assign(it, { groups }), groups);
    await assert.rejects(settled(page), message);
  }
  await page.close();
});

test("a browser that cannot run it says why", async () => {
  const cases = [
    ["<script>delete window.WebAssembly</script>", /lacks WebAssembly,/],
    ["<script>WebAssembly.validate = () => false</script>", /lacks WebAssembly SIMD/],
    ["<script>delete window.Worker</script>", /Web Workers/],
    [policy.replace("'wasm-unsafe-eval'", ""), /wasm-unsafe-eval/],
    [policy.replace("blob:", "'none'"), /worker-src blob:/],
  ];
  for (const [obstacle, message] of cases) {
    const page = await host(`${obstacle}${script}<how-alike ${pair}></how-alike>`);
    await assert.rejects(settled(page), message);
    await assert.rejects(
      page.evaluate(() => howalike.read("1 2 3")),
      message,
    );
    await page.close();
  }
});
