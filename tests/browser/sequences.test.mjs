// The page among other pages and tabs, with the back/forward cache on. Playwright cannot follow a page out
// of that cache, so these tests drive the same Chromium with Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { findChromium, setUpChromium } from "../../scripts/chromium.mjs";
import { serve } from "./harness.mjs";
import { linkTo, sample } from "./helpers.mjs";

/** For a longer search: SEEDS=1,2,3 STEPS=100. */
const SEEDS = (process.env.SEEDS ?? "1").split(",").map(Number);
const STEPS = Number(process.env.STEPS ?? 30);

setUpChromium();
const server = await serve({ "/elsewhere.html": "<!doctype html><title>Elsewhere</title>" });
const browser = await puppeteer.launch({ executablePath: findChromium(), args: ["--no-sandbox"] });
const errors = [];
after(async () => {
  await browser.close();
  server.close();
  assert.deepEqual(errors, []);
});

/** Runs in the page before its scripts: checks each result against what the data column shows just then. */
function watch() {
  addEventListener("pageshow", ({ persisted }) => Object.assign(window, { wasCached: persisted }));
  addEventListener("result", ({ detail }) => {
    const boxes = [...document.querySelectorAll("#editor textarea")].filter(({ value }) => value.trim());
    const shown =
      boxes.length > 0
        ? boxes.map(({ value }) => value.trim().split(/[\s,]+/).length)
        : [...document.querySelectorAll(".groups-found small")].map((it) =>
            Number(it.textContent.match(/\d+/)),
          );
    const compared = detail.groups.map(({ n }) => n);
    if (`${shown}` !== `${compared}`)
      throw new Error(`A result of ${compared} came beside data of ${shown}.`);
  });
}

async function newTab(storage = {}) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1280, height: 720 });
  await page.evaluateOnNewDocument(watch);
  await page.goto(`${server.url}elsewhere.html`);
  await page.evaluate((storage) => void Object.assign(sessionStorage, storage), storage);
  await page.goto(server.url);
  return page;
}

/** Each sample has a size of its own, so the sizes say which data these are. */
async function shows(page, sizes, context = "") {
  const sizesNow = () => `${document.querySelector("how-alike").result?.groups.map(({ n }) => n)}`;
  await page.waitForFunction(`(${sizesNow})() === "${sizes}"`, { polling: 20 }).catch(async () => {
    assert.fail(`Expected ${sizes}, but the page has ${await page.evaluate(sizesNow)}. ${context}`);
  });
}

const click = (page, name) =>
  page.$$eval(
    "button, a",
    (all, name) => all.find((it) => (it.ariaLabel ?? it.textContent) === name).click(),
    name,
  );

/** Types over all that a box holds. */
async function type(page, index, n) {
  await page.$$eval("#editor textarea", (boxes, index) => boxes[index].select(), index);
  await page.keyboard.sendCharacter(sample(n, n).join("\n"));
}

const isKept = (page) =>
  page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("a page that comes back from the cache goes on from what was done meanwhile", async () => {
  const page = await newTab();
  await shows(page, [151, 68]);
  await type(page, 0, 11);
  await type(page, 1, 12);
  await shows(page, [11, 12]);
  await Promise.all([page.waitForNavigation(), click(page, "Lab")]);
  await Promise.all([page.waitForNavigation(), click(page, "Compare your data")]);
  await shows(page, [11, 12]);
  await type(page, 0, 13);
  await page.goBack();
  await page.goBack();
  assert.equal(await page.evaluate(() => wasCached), true);
  await shows(page, [13, 12]);
  await type(page, 1, 14);
  await page.reload();
  await shows(page, [13, 14]);
  await page.close();
});

for (const seed of SEEDS) {
  test(`random actions lose no data, and show only the document's result (seed ${seed})`, async () => {
    // Park and Miller's generator.
    let state = seed * 7919;
    const below = (n) => {
      state = (state * 48271) % 2147483647;
      return state % n;
    };
    let page = await newTab();
    // The model: each step of the history as the sizes of its groups, and all that the user has entered.
    let [steps, at, size] = [[{ sizes: [151, 68] }], 0, 10];
    const entered = new Set();
    const commit = (step) => {
      steps = [...steps.slice(0, ++at), step];
    };
    const fresh = () => {
      entered.add(++size);
      return size;
    };
    const twoGroups = () => ["a", "b"].map((name) => ({ name, values: sample(fresh(), size) }));
    const sizesOf = (groups) => groups.map(({ values }) => values.length);
    const actions = {
      async type() {
        if (steps[at].isTable) return actions.example();
        const index = below(2);
        await type(page, index, fresh());
        commit({ sizes: steps[at].sizes.with(index, size) });
      },
      async open() {
        const groups = twoGroups();
        const rows = groups.flatMap(({ name, values }) => values.map((value) => `${name},${value}`));
        await page.evaluate(
          (text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "data.csv"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
          },
          `group,value\n${rows.join("\n")}`,
        );
        commit({ sizes: sizesOf(groups), isTable: true });
      },
      async example() {
        await click(page, "Penguin flippers");
        commit({ sizes: [151, 68] });
      },
      async link() {
        const groups = twoGroups();
        await page.evaluate((hash) => location.assign(hash), linkTo(groups, { method: "kde", draws: 400 }));
        commit({ sizes: sizesOf(groups) });
      },
      async undo() {
        await click(page, "Undo");
        at = Math.max(0, at - 1);
      },
      async redo() {
        await click(page, "Redo");
        at = Math.min(steps.length - 1, at + 1);
      },
      async reload() {
        await page.reload();
      },
      /** The copy gets the tab's session storage. The tab that is not kept goes on to other data first. */
      async duplicate() {
        const copy = await newTab(await page.evaluate(() => ({ ...sessionStorage })));
        await shows(copy, steps[at].sizes);
        const [kept, other] = below(2) ? [page, copy] : [copy, page];
        await other.bringToFront();
        for (const name of ["Undo", "Undo", "Clear"]) await click(other, name);
        await other.close();
        page = kept;
        await page.bringToFront();
        await page.reload();
      },
      /** Another visit in this tab goes on with the history, and then the first one comes back. */
      async back() {
        await page.goto(`${server.url}elsewhere.html`);
        await page.goto(server.url);
        await shows(page, steps[at].sizes);
        await actions.type();
        await page.goBack();
        await page.goBack();
      },
    };
    const names = [...Object.keys(actions), "type", "type", "undo", "undo"];
    const done = [];
    await shows(page, steps[at].sizes);
    while (done.length < STEPS) {
      done.push(names[below(names.length)]);
      await actions[done.at(-1)]();
      await shows(page, steps[at].sizes, `After ${done.join(", ")}.`);
      await isKept(page);
    }

    // Opening one of the recent data moves it up, and leaves those below it in their places.
    await click(page, "Clear");
    const found = new Set();
    const recent = "#recent li > :first-child";
    for (let i = 0, count = (await page.$$(recent)).length; i < count; i++) {
      await page.$$eval(recent, (buttons, i) => buttons[i].click(), i);
      const sizes = () => {
        const { groups, result } = document.querySelector("how-alike");
        return result && groups.map(({ values }) => values.length);
      };
      for (const n of await (await page.waitForFunction(sizes, { polling: 20 })).jsonValue()) found.add(n);
      await click(page, "Clear");
    }
    assert.deepEqual(
      [...entered].filter((n) => !found.has(n)),
      [],
      `After ${done.join(", ")}.`,
    );
    await page.close();
  });
}
