// The element in awkward host pages. Each must show a readable comparison, or a message.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { root } from "../../scripts/shell.mjs";
import { settled } from "./harness.mjs";
import { resultOf, sample } from "./helpers.mjs";
import { snippet } from "./hosting.mjs";
import { testSite } from "./site.mjs";

const SCRIPT = `<script src="howalike.js"></script>`;
const groups = [0, 0.6].map((centre, i) => ({ name: ["old", "new"][i], values: sample(400, centre) }));
/** The groups are a third of an SD apart: "different" under these settings, though not by default. */
const settings = { method: "kde", draws: 400, tolerance: { shift: 0.1 } };
const props = { groups: JSON.stringify(groups), settings: JSON.stringify(settings) };
const element = (more = "") =>
  `<how-alike groups='${props.groups}' settings='${props.settings}' ${more}></how-alike>`;

const files = {
  "/favicon.ico": " ",
  "/masses.xlsx": readFileSync(join(root, "tests/read/workbooks/masses.xlsx")),
  "/vue.js": readFileSync(join(root, "node_modules/vue/dist/vue.global.prod.js")),
};
const site = await testSite(files);

async function host(t, html, prepare) {
  files["/host.html"] = `<!doctype html><meta charset="utf-8">${html}`;
  const page = await site.open("host.html", {}, prepare);
  t.after(() => page.close());
  return page;
}

async function assertAnswered(page) {
  const { pairs, settings: used } = await resultOf(page, ["old", "new"]);
  assert.deepEqual([pairs[0].verdict, used.method], ["different", "kde"]);
}

const becomes = (page, state) => page.locator(`how-alike[state=${state}]`).waitFor({ state: "attached" });
const styleOf = (locator, name) => locator.first().evaluate((it, name) => getComputedStyle(it)[name], name);

test("it has a readable width in parents that fit their content, and never overflows them", async (t) => {
  const page = await host(t, `${SCRIPT}<body style="margin: 0"><div>${element()}</div>`);
  await settled(page);
  const parents = [
    "display: flex",
    "display: flex; justify-content: center; align-items: center",
    "display: flex; flex-direction: column; align-items: center",
    "display: grid; place-items: center",
    "display: grid; place-content: center",
    "display: inline-block",
    "display: table",
    "float: left",
    "position: absolute",
  ];
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 720 });
    for (const parent of parents) {
      await page.locator("body > div").evaluate((it, style) => it.setAttribute("style", style), parent);
      const box = await page.locator("how-alike").boundingBox();
      const fits = box.width >= Math.min(600, width) && box.width <= width && box.height < 2000;
      assert.ok(fits, `${parent}, in ${width} pixels: ${box.width} by ${box.height}`);
    }
  }
});

test("React 19 can give it text, objects or nothing", async (t) => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"production"' },
    build: {
      write: false,
      lib: { entry: join(root, "tests/browser/embed-react.mjs"), name: "_", formats: ["iife"] },
    },
  });
  files["/react.js"] = output[0].code;
  const page = await host(t, `${SCRIPT}<div id="app"></div><script src="react.js"></script>`);
  for (const given of [props, { groups, settings }]) {
    await page.evaluate((props) => show(props), given);
    await assertAnswered(page);
    await page.evaluate(() => show({}));
    await becomes(page, "empty");
  }
});

test("Vue can give it text, objects or nothing", async (t) => {
  for (const template of [element(), `<how-alike :groups="groups" :settings="settings"></how-alike>`]) {
    const page = await host(t, `${SCRIPT}<div id="app"></div><script src="vue.js"></script>`);
    await page.evaluate(
      ([template, data]) => {
        const app = Vue.createApp({ template, data: () => data });
        app.config.compilerOptions.isCustomElement = (tag) => tag === "how-alike";
        window.state = app.mount("#app");
      },
      [template, { groups, settings }],
    );
    await assertAnswered(page);
    if (!template.includes(":groups")) continue;
    await page.evaluate(() => Object.assign(state, { groups: null, settings: null }) && undefined);
    await becomes(page, "empty");
  }
});

test("a saved analysis as src keeps its settings, and attributes win over them", async (t) => {
  files["/mine.json"] = JSON.stringify({ format: "howalike", version: 1, settings, groups });
  const page = await host(t, `${SCRIPT}<how-alike src="mine.json"></how-alike>`);
  await assertAnswered(page);
  await page.locator("how-alike").evaluate((it) => it.setAttribute("tolerance", "1"));
  await page.waitForFunction(
    () => document.querySelector("how-alike").result?.pairs[0].verdict === "similar",
  );
  assert.equal((await resultOf(page)).settings.method, "kde");
});

test("one that was never scrolled to has its answer and its charts for the printer", async (t) => {
  const page = await host(t, `${SCRIPT}<div style="height: 9000px"></div>${element()}`);
  await assertAnswered(page);
  await page.emulateMedia({ media: "print" });
  assert.match(await page.locator(".verdict").innerText(), /different/i);
  await page.waitForFunction(() =>
    [".densities", ".distance"].every((card) => {
      const canvas = document.querySelector("how-alike").shadowRoot.querySelector(`${card} canvas`);
      const pixels = canvas.width && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return pixels && new Set(new Uint32Array(pixels.data.buffer)).size > 20;
    }),
  );
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("a misspelt panel is named, and the usual panels show", async (t) => {
  const page = await host(t, SCRIPT + element('panels="densitys"'));
  await assertAnswered(page);
  assert.match(await page.getByRole("alert").first().innerText(), /“densitys”.*densities/);
  assert.ok(await page.locator(".densities canvas").isVisible());
});

test("groups = null empties it", async (t) => {
  const page = await host(t, `${SCRIPT}<how-alike></how-alike>`);
  const set = (props) =>
    page.locator("how-alike").evaluate((it, props) => void Object.assign(it, props), props);
  await set({ groups, settings });
  await assertAnswered(page);
  await set({ groups: null });
  await becomes(page, "empty");
});

test("a src that hangs ends in a message", async (t) => {
  const page = await host(t, `${SCRIPT}<how-alike></how-alike>`);
  await page.clock.install();
  await page.route("**/slow.csv", () => {});
  await Promise.all([
    page.waitForRequest("**/slow.csv"),
    page.locator("how-alike").evaluate((it) => it.setAttribute("src", "slow.csv")),
  ]);
  await page.clock.fastForward(21_000);
  await assert.rejects(settled(page), /slow\.csv: the server sent nothing/);
});

test("it keeps its styles in another document", async (t) => {
  const page = await host(t, `${SCRIPT}${element()}<iframe width="1000" height="700"></iframe>`);
  await settled(page);
  const look = (place) =>
    Promise.all(
      ["borderRadius", "backgroundColor"].map((name) => styleOf(place.locator(".densities"), name)),
    );
  const before = await look(page);
  assert.notEqual(before[0], "0px");
  await page.locator("how-alike").evaluate((it) => frames[0].document.body.append(it));
  const [frame] = page.mainFrame().childFrames();
  await assertAnswered(frame);
  assert.deepEqual(await look(frame), before);
});

test("it works in a sandboxed frame, without CORS headers", async (t) => {
  files["/framed.html"] = `<!doctype html>${SCRIPT}${element()}`;
  const page = await host(
    t,
    `<iframe sandbox="allow-scripts" src="framed.html" width="1000" height="700"></iframe>`,
  );
  const [frame] = page.mainFrame().childFrames();
  await assertAnswered(frame);
  assert.equal(await frame.evaluate(() => origin), "null");
});

const underPolicy = (t, policy) =>
  host(
    t,
    `<meta http-equiv="Content-Security-Policy" content="${policy}">${SCRIPT}${element('panels="all" editable')}`,
  );

test("it works under the documented Trusted Types policies, workbooks included", async (t) => {
  const page = await underPolicy(t, snippet("embedding.md", "Trusted Types"));
  await assertAnswered(page);
  const sheets = await page.evaluate(async () => {
    const response = await fetch("masses.xlsx");
    return (await howalike.read(await response.blob())).sheets;
  });
  assert.ok(sheets.includes("Wide"));
});

test("it names the Trusted Types policy that a page refuses", async (t) => {
  for (const [allowed, refused] of [
    ["howalike", "lit-html"],
    ["lit-html", "howalike"],
    ["'none'", "lit-html"],
  ]) {
    const page = await underPolicy(t, `require-trusted-types-for 'script'; trusted-types ${allowed}`);
    await assert.rejects(settled(page), new RegExp(`Content Security Policy must allow .*${refused}`));
  }
});

test("without constructable style sheets it says so", async (t) => {
  const page = await host(t, SCRIPT + element(), () => {
    delete ShadowRoot.prototype.adoptedStyleSheets;
    window.CSSStyleSheet = class {
      constructor() {
        throw new TypeError("Illegal constructor");
      }
    };
  });
  await assert.rejects(settled(page), /lacks constructable style sheets/);
});

test("without light-dark() it has its light colours", async (t) => {
  const colours = async (page) => {
    await settled(page);
    return page
      .locator(".card, .verdict *")
      .evaluateAll((all) =>
        all.map((it) =>
          ["color", "backgroundColor", "borderLeftColor"].map((name) => getComputedStyle(it)[name]),
        ),
      );
  };
  const expected = await colours(await host(t, SCRIPT + element()));
  // To an older browser it is an unknown function.
  files["/older.js"] = readFileSync(join(root, "dist/howalike.js"), "utf8").replaceAll(
    "light-dark(",
    "unknown(",
  );
  assert.deepEqual(await colours(await host(t, `<script src="older.js"></script>${element()}`)), expected);
});
