// What the browser tests share: dist served on loopback, and a Chromium to open it in.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { launchChromium } from "../../scripts/chromium.mjs";
import { root } from "../../scripts/shell.mjs";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * Serves dist, and more files by their paths.
 * @param {Record<string, string>} files
 * @returns {Promise<{ url: string, close(): void }>}
 */
export async function serve(files = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", "http://host").pathname.replace(/\/$/, "/index.html");
    const body = files[path] ?? (await readFile(join(root, "dist", path)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, close: () => server.close().closeAllConnections() };
}

/**
 * A server and a browser. `open` gives a page in a fresh profile; `errors` collects what pages throw.
 * @param {Record<string, string>} files
 */
export async function startSite(files = {}) {
  const [server, browser] = await Promise.all([serve(files), launchChromium()]);
  /** @type {Error[]} */
  const errors = [];
  return {
    url: server.url,
    browser,
    errors,
    /**
     * @param {string} path
     * @param {import("playwright-core").BrowserContextOptions} options
     * @param {string | (() => void)} [prepare] runs in the page before its own scripts
     */
    async open(path = "", options = {}, prepare = undefined) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => errors.push(error));
      if (prepare) await page.addInitScript(prepare);
      await page.goto(new URL(path, server.url).href);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * Waits until the page's element has its final result, and rejects if it shows an error instead.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<void>}
 */
export async function settled(page) {
  const element = page.locator("how-alike:is([state=done], [state=error])").first();
  if ((await element.getAttribute("state")) === "error") {
    throw new Error(await element.locator(".verdict").innerText());
  }
}
