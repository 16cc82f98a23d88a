// Workers that trap, hang or only seem to.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sample } from "./helpers.mjs";
import { testSite } from "./site.mjs";

const site = await testSite({ "/host.html": `<!doctype html><script src="howalike.js"></script>` });

/** Runs in a worker before its script: each call into wasm first runs `fault`. */
function inject(fault) {
  const { Instance } = WebAssembly;
  let calls = 0;
  const faulty =
    (exported) =>
    (...args) => {
      fault(++calls, (bytes) => new Instance(new WebAssembly.Module(new Uint8Array(bytes))));
      return exported(...args);
    };
  WebAssembly.Instance = class {
    constructor(module, imports) {
      const entries = Object.entries(new Instance(module, imports).exports);
      const wanted = (name, value) => typeof value === "function" && !name.startsWith("__");
      this.exports = Object.fromEntries(
        entries.map(([name, it]) => [name, wanted(name, it) ? faulty(it) : it]),
      );
    }
  };
}

const FAULTS = {
  // A module whose start function is the one instruction `unreachable`.
  trap: (call, run) =>
    call === 5 &&
    run([0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 8, 1, 0, 10, 5, 1, 3, 0, 0, 11]),
  // Rust cannot make room for an array that claims this length.
  panic: (call) => call === 1 && Object.defineProperty(Float64Array.prototype, "length", { value: 2 ** 30 }),
  // It says nothing until the test lets its request through.
  stall: (call) => {
    if (call !== 5) return;
    const request = new XMLHttpRequest();
    request.open("GET", `${origin}/stall`, false);
    request.send();
  },
};

/** Opens a page whose first `count` workers have the fault. `stalled` gives the function that ends a stall. */
async function open(t, fault, count) {
  const page = await site.open("host.html");
  t.after(() => page.close());
  const stalled = new Promise((resolve) => {
    page.route("**/stall", (route) => resolve(() => route.fulfill({ body: "" })));
  });
  await page.clock.install();
  const prelude = `(${inject})(${FAULTS[fault]});`;
  const groups = [0, 1].map((centre) => ({ name: `${centre}`, values: sample(30, centre) }));
  await page.evaluate(
    ([prelude, count, groups]) => {
      window.started = 0;
      window.Worker = class extends Worker {
        constructor(url) {
          super(
            started++ < count ? URL.createObjectURL(new Blob([`${prelude}importScripts("${url}")`])) : url,
          );
        }
      };
      window.draws = async (workers) => [...(await howalike.compare(groups, { workers })).pairs[0].distance];
    },
    [prelude, count, groups],
  );
  const draws = (workers) => page.evaluate((workers) => draws(workers), workers);
  return { page, stalled, draws, started: () => page.evaluate(() => started) };
}

test("after a trap, a new worker gives the same draws", async (t) => {
  const { draws, started } = await open(t, "trap", 1);
  assert.deepEqual(await draws(1), await draws(0));
  assert.equal(await started(), 2);
});

test("a trap in every attempt is reported, and the next run works", async (t) => {
  const { draws, started } = await open(t, "trap", 3);
  await assert.rejects(draws(1), /A worker failed: unreachable/);
  assert.equal(await started(), 3);
  assert.deepEqual(await draws(1), await draws(0));
});

test("a panic is reported with its message and place", async (t) => {
  const { draws } = await open(t, "panic", 3);
  await assert.rejects(draws(1), /A worker failed: panicked at \S+\.rs:\d+:\d+: capacity overflow/);
});

test("a worker that says nothing for 20 seconds is replaced", async (t) => {
  const { page, stalled, draws, started } = await open(t, "stall", 1);
  const run = draws(1);
  await stalled;
  await page.clock.runFor(21_000);
  assert.deepEqual(await run, await draws(0));
  assert.equal(await started(), 2);
});

test("a main thread that is busy for ten minutes does not take its worker for dead", async (t) => {
  const { page, stalled, draws, started } = await open(t, "stall", 1);
  const run = draws(1);
  const resume = await stalled;
  // As after a long task, each timer that is due fires once, late, and before the worker's reply.
  await page.clock.fastForward("10:00");
  await resume();
  assert.deepEqual(await run, await draws(0));
  assert.equal(await started(), 1);
});
