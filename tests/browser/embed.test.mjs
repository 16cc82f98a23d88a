// The files in dist, under every kind of hosting.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/shell.mjs";
import { settled } from "./harness.mjs";
import { fixture, resultOf, sample, upload, watchWorkers } from "./helpers.mjs";
import { emptyFolder, policyFor, snippet, staticServer } from "./hosting.mjs";
import { testSite } from "./site.mjs";

const MAX_FIRST_LOAD = 720_000;
const workbook = readFileSync(join(root, "tests/read/workbooks/masses.xlsx"));
const plain = snippet("embedding.md", "Plain HTML");
const element = (shift) =>
  `<how-alike method="fourier" draws="200" a="${sample(30, 0).join(" ")}" b="${sample(30, shift).join(" ")}"></how-alike>`;

const files = { "/masses.xlsx": workbook };
const site = await testSite(files);

/** Opens an address, and lists what the page fetches and what it complains of. */
async function visit(t, url, options, prepare) {
  const page = await site.open("about:blank", options, prepare);
  t.after(() => page.close());
  const [fetched, complaints] = [[], []];
  page.on("request", (request) => /^(http|file)/.test(request.url()) && fetched.push(request.url()));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(new URL(url, site.url).href);
  return { page, fetched, complaints };
}

function host(t, html, prepare) {
  files["/host.html"] = `<!doctype html>${html}`;
  files["/favicon.ico"] = " ";
  return visit(t, "host.html", {}, prepare);
}

async function served(t, options) {
  const server = await staticServer(options);
  t.after(server.close);
  return server.url;
}

const labDrawn = (page) => page.locator("#results canvas:not([aria-label=Chart])").first().waitFor();

async function opensWorkbook(page) {
  await upload(page, "masses.xlsx", workbook);
  await page.getByLabel("Sheet").waitFor();
}

test("the first load, as a script or as modules, is within the size limit", async (t) => {
  for (const script of [`<script src="howalike.js">`, `<script type="module" src="element.js">`]) {
    const { page, fetched } = await host(t, `${script}</script>${element(1)}`);
    await settled(page);
    const names = fetched.slice(1).map((url) => basename(url));
    const size = names.reduce(
      (sum, name) => sum + gzipSync(readFileSync(join(root, "dist", name))).length,
      0,
    );
    t.diagnostic(`${names.join(" + ")}: ${size} bytes gzipped`);
    assert.ok(size <= MAX_FIRST_LOAD, `${size} bytes; only a build without --quick is small enough`);
  }
});

test("the site works under a sub-path, with one wasm file for both pages", async (t) => {
  const url = await served(t, { base: "/teaching/2027/" });
  const { page, fetched, complaints } = await visit(t, url);
  await settled(page);
  const modules = () => fetched.filter((address) => address.endsWith(".wasm"));
  assert.equal(modules().length, 1, "the page uses the module that it preloaded");
  await page.getByRole("link", { name: "Lab" }).click();
  await labDrawn(page);
  await page.getByRole("link", { name: "Compare your data" }).click();
  await settled(page);
  assert.equal(new Set(modules()).size, 1);
  await opensWorkbook(page);
  assert.deepEqual(complaints, []);
  for (const address of fetched) assert.ok(address.startsWith(url), address);
});

test("the site takes a wasm file of any MIME type, and says when it is missing", async (t) => {
  const { page } = await visit(t, "about:blank");
  const response = page.waitForResponse(/\.wasm$/);
  await page.goto(site.url);
  assert.equal((await response).headers()["content-type"], "text/plain");
  await settled(page);
  await page.route(/\.wasm$/, (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await assert.rejects(settled(page), /could not be loaded/);
});

test("in a sandboxed frame without CORS headers, each page gives way to its single file", async (t) => {
  const { hash } = new URL(readFileSync(fixture("analyses", "v1.link.txt"), "utf8"), site.url);
  const expected = (await resultOf((await visit(t, hash)).page)).pairs[0].distance;
  const frame = (address) =>
    `<iframe sandbox="allow-scripts" width="1000" height="700" src="${address}"></iframe>`;
  const { page } = await host(t, frame(`./${hash}`) + frame("lab.html"));
  const [main, lab] = page.mainFrame().childFrames();
  await Promise.all([main.waitForURL(/howalike\.html/), lab.waitForURL(/howalike-lab\.html/)]);
  assert.deepEqual((await resultOf(main)).pairs[0].distance, expected);
  await labDrawn(lab);
});

test("the single file works alone on a disk, offline, and links to no other file", async (t) => {
  const file = join(emptyFolder(), "my copy.html");
  copyFileSync(join(root, "dist/howalike.html"), file);
  const { href } = pathToFileURL(file);
  const { page, fetched, complaints } = await visit(t, href, { offline: true });
  assert.equal((await resultOf(page)).pairs.length, 1);
  await opensWorkbook(page);
  const links = await page.locator("[href], [src]").evaluateAll((all) => all.map((it) => it.href ?? it.src));
  assert.deepEqual([fetched, complaints, links.filter((link) => link.startsWith("file:"))], [[href], [], []]);
});

test("the classic script works from a disk", async (t) => {
  const folder = emptyFolder();
  copyFileSync(join(root, "dist/howalike.js"), join(folder, "howalike.js"));
  writeFileSync(join(folder, "page.html"), plain);
  const { page } = await visit(t, pathToFileURL(join(folder, "page.html")), { offline: true });
  assert.equal((await resultOf(page)).pairs[0].b, "after");
});

test("a host on another origin, under the documented policy, reads a workbook without CORS", async (t) => {
  const url = await served(t, { base: "/lib/" });
  const policy = `<meta http-equiv="Content-Security-Policy" content="${policyFor(url)}; connect-src 'self'">`;
  const { page, fetched, complaints } = await host(t, policy + plain.replace('src="', `src="${url}`));
  assert.equal((await resultOf(page)).pairs[0].b, "after");
  assert.deepEqual(fetched.slice(1), [`${url}howalike.js`]);
  const sheets = await page.evaluate(async () => {
    const response = await fetch("masses.xlsx");
    return (await howalike.read(await response.blob())).sheets;
  });
  assert.ok(sheets.includes("Wide"));
  assert.equal(fetched.at(-1), `${url}howalike-sheets.js`);
  assert.deepEqual(complaints, []);
});

test("the script works from a server that sends the wrong MIME type, on a page in another encoding", async (t) => {
  const url = await served(t, { headers: { "Content-Type": "application/octet-stream" } });
  const response = await fetch(`${url}howalike.js`, { method: "HEAD" });
  assert.equal(response.headers.get("content-type"), "application/octet-stream");
  const project = emptyFolder();
  mkdirSync(join(project, "dist"));
  writeFileSync(join(project, "dist/index.html"), plain.replace('src="', `src="${url}`));
  const headers = { "Content-Type": "text/html; charset=windows-1252" };
  const { page } = await visit(t, await served(t, { project, headers }));
  assert.equal(await page.evaluate(() => document.characterSet), "windows-1252");
  assert.equal((await resultOf(page)).pairs[0].b, "after");
  assert.doesNotMatch(await page.locator(".panels").textContent(), /[ÂÎâ]/);
});

test("ten elements and the API share one compiled module and one pool", async (t) => {
  const url = await served(t, { headers: { "Access-Control-Allow-Origin": "*" } });
  const shifts = Array.from({ length: 10 }, (_, i) => i / 2);
  const { page } = await host(
    t,
    `<script>
      const { compile } = WebAssembly;
      let compiled = 0;
      WebAssembly.compile = (bytes) => (compiled++, compile(bytes));
    </script>
    <script type="module" src="${url}element.js"></script>${shifts.map(element).join("")}`,
    watchWorkers,
  );
  const medians = [];
  for (const one of await page.locator("how-alike").all()) {
    await one.scrollIntoViewIfNeeded();
    await one.and(page.locator("[state=done]")).waitFor();
    medians.push(await one.evaluate((it) => it.result.pairs[0].shiftInterval.median));
  }
  assert.ok(medians[0] < medians[4] && medians[4] < medians[9], `each has its own result: ${medians}`);
  const counts = () => [compiled, watch.workers.length <= Math.min(4, navigator.hardwareConcurrency)];
  await page.evaluate(async (url) => {
    const { compare } = await import(`${url}index.js`);
    await compare(document.querySelector("how-alike").groups, { method: "kde" });
  }, url);
  assert.deepEqual(await page.evaluate(counts), [1, true]);
});

test("adding and removing an element 100 times leaves no element, object or worker behind", async (t) => {
  const { page } = await host(t, `<script src="howalike.js"></script>`, watchWorkers);
  await page.clock.install();
  const workers = await page.evaluate(
    async (html) => {
      window.removed = [];
      for (let i = 0; i < 100; i++) {
        document.body.innerHTML = html;
        const element = document.body.firstChild;
        // Some go with their result, and the others at some point on the way to it.
        await new Promise((resolve) =>
          i % 5 === 0 ? element.addEventListener("result", resolve) : setTimeout(resolve, i % 20),
        );
        element.remove();
        removed.push(new WeakRef(element));
      }
      return watch.workers.length;
    },
    element(1).replace(" ", " eager "),
  );
  assert.ok(workers > 0 && workers <= 4, `${workers} workers were started`);
  await page.waitForFunction(() => watch.held === 0);
  let left;
  for (let turn = 0; turn < 50 && (left !== 0 || page.workers().length > 0); turn++) {
    await page.waitForTimeout(100);
    await page.clock.fastForward(5000);
    await page.requestGC();
    left = await page.evaluate(() => removed.filter((it) => it.deref()).length);
  }
  assert.deepEqual({ elements: left, workers: page.workers().length }, { elements: 0, workers: 0 });
});
