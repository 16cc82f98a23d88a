// Runs that overlap, are stopped, or lose their worker.

import assert from "node:assert/strict";
import { test } from "node:test";
import { settled } from "./harness.mjs";
import { box, press, resultOf, sample, watchWorkers } from "./helpers.mjs";
import { testSite } from "./site.mjs";

const site = await testSite();
const page = await site.open("", {}, `(${watchWorkers})(); (${watchMemory})()`);

/** Keeps hold of the main thread's wasm memory. */
function watchMemory() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    // The decompressor is made from bytes, which gives no bare instance.
    if (instance.exports) globalThis.memory = instance.exports.memory;
    return instance;
  };
}

const configure = (settings) =>
  page
    .locator("how-alike")
    .evaluate((element, it) => void Object.assign(element, { settings: it }), settings);

await box(page, 1).fill(sample(50, 0).join("\n"));
await box(page, 2).fill(sample(50, 1).join("\n"));
await resultOf(page);

test("rapid edits never show a stale result as current", async () => {
  await configure({ method: "fourier", draws: 400, chains: 1 });
  const texts = Array.from({ length: 30 }, (_, i) => sample(20 + i, 1).join("\n"));
  const { faults, results } = await box(page, 2).evaluate(async (textarea, texts) => {
    const element = document.querySelector("how-alike");
    const word = element.shadowRoot.querySelector(".word");
    const seen = { faults: [], results: 0 };
    const check = ({ detail }) => {
      seen.results++;
      if (detail.groups[1].n !== textarea.value.split("\n").length)
        seen.faults.push("an old result was announced");
    };
    element.addEventListener("result", check);
    for (const [i, text] of texts.entries()) {
      textarea.value = text;
      textarea.dispatchEvent(new Event("input"));
      if (element.result || word.textContent !== "Estimating…") seen.faults.push("an old result stayed");
      await new Promise((resolve) => setTimeout(resolve, (i * 7) % 40));
    }
    if (!element.result) await new Promise((resolve) => element.addEventListener("result", resolve));
    element.removeEventListener("result", check);
    return seen;
  }, texts);
  assert.deepEqual(faults, []);
  assert.ok(results > 0);
  assert.equal((await resultOf(page)).groups[1].n, 49);
});

test("200 edits do not grow memory", async () => {
  const session = await page.context().newCDPSession(page);
  async function afterEdits(count) {
    await box(page, 2).evaluate(async (textarea, count) => {
      const element = document.querySelector("how-alike");
      for (let i = 0; i < count; i++) {
        textarea.value = textarea.value.replace(/^.*/, `${(i % 50) / 49}`);
        textarea.dispatchEvent(new Event("input"));
        await new Promise((resolve) => element.addEventListener("result", resolve, { once: true }));
      }
    }, count);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    const { nodes } = await session.send("Memory.getDOMCounters");
    const [wasm, workers] = await page.evaluate(() => [memory.buffer.byteLength, watch.workers.length]);
    return { usedSize, nodes, wasm, workers };
  }
  const [before, later] = [await afterEdits(20), await afterEdits(200)];
  // One result holds about 50 KB, so leaking each would add 10 MB.
  assert.ok(later.wasm - before.wasm < 1e6, `wasm memory grew by ${later.wasm - before.wasm}`);
  assert.ok(later.usedSize - before.usedSize < 1e6, `the heap grew by ${later.usedSize - before.usedSize}`);
  assert.ok(later.nodes - before.nodes < 100, `${later.nodes - before.nodes} more nodes`);
  assert.equal(later.workers, before.workers);
  assert.equal(await page.evaluate(() => watch.held), 0);
});

test("a long run shows progress, and can be stopped", async () => {
  await configure({ method: "dpm", draws: 1_000_000 });
  await page.waitForFunction(
    () => document.querySelector("how-alike").shadowRoot.querySelector("progress").value > 0,
  );
  await press(page, "Stop");
  assert.equal(await page.locator(".word").innerText(), "Stopped");
  assert.ok(await page.locator(".densities").isVisible());
  assert.equal(await page.locator("how-alike").evaluate((element) => element.result), undefined);
});

test("a worker that dies is replaced, and the data and the answer stay", async () => {
  const settings = { method: "fourier", draws: 20_000 };
  await configure(settings);
  const [expected, text] = [await resultOf(page), await box(page, 1).inputValue()];
  await configure({ method: "fourier", draws: 400 });
  await settled(page);
  // From now on, one worker throws instead of answering.
  const before = await page.evaluate(() => watch.workers.length);
  await page.workers()[0].evaluate(() => {
    self.postMessage = () => {
      throw new Error("Out of order");
    };
  });
  await configure(settings);
  assert.deepEqual(await resultOf(page), expected);
  assert.ok((await page.evaluate(() => watch.workers.length)) > before);
  assert.equal(await box(page, 1).inputValue(), text);
});
