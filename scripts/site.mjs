// Bundles the site into dist: its pages for a server, and each again as one file.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "./shell.mjs";
import { vite } from "./vite.mjs";

/** @type {Record<string, string>} Each page, and its copy in one file. */
const SINGLE_FILES = { "index.html": "howalike.html", "lab.html": "howalike-lab.html" };

/**
 * A hosted page asks for its wasm module at once. In a sandboxed frame without CORS headers, or on a
 * disk, it can load neither that nor its script, and gives way to its single file.
 * @returns {import("vite").Plugin}
 */
function hosted() {
  return {
    name: "hosted",
    transformIndexHtml(html, { filename, bundle = {} }) {
      const module = Object.values(bundle).find(
        (file) =>
          file.type === "asset" && file.originalFileNames.some((name) => name.includes("/lab/wasm_bg")),
      );
      if (!module) throw new Error("The site has no wasm module.");
      const single = `'${SINGLE_FILES[basename(filename)]}' + location.search + location.hash`;
      const onerror = `if (origin === 'null') location.replace(${single})`;
      const attrs = { rel: "preload", as: "fetch", crossorigin: true, href: `./${module.fileName}` };
      return {
        html: html.replace('<script type="module"', `$& onerror="${onerror}"`),
        tags: [{ tag: "link", attrs, injectTo: "head" }],
      };
    },
  };
}

/**
 * A page with all that it loads inside it, and without its links to other pages.
 * @param {string} page
 * @param {string} wasm
 * @returns {Promise<string>}
 */
async function singleFile(page, wasm) {
  const files = await vite({
    wasm,
    write: false,
    modulePreload: false,
    rolldownOptions: { input: page, output: { codeSplitting: false } },
  });
  /** @param {string} ending */
  const text = (ending) => {
    const file = files.find(({ fileName }) => fileName.endsWith(ending));
    if (!file) throw new Error(`The page has no ${ending} file.`);
    return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
  };
  const icon = readFileSync(join(root, "www/page/logo.svg"), "base64");
  const script = text(".js").replace(/<(?=\/script|!--)/gi, "\\x3C");
  return text(".html")
    .replace(/<a href="\.\/\w+\.html">.*?<\/a>/g, "")
    .replace(' href="./index.html"', "")
    .replace(/<link rel="icon".*?>/, `<link rel="icon" href="data:image/svg+xml;base64,${icon}">`)
    .replace(/<link rel="stylesheet".*?>/, () => `<style>${text(".css")}</style>`)
    .replace(/<script.*?<\/script>/, () => `<script type="module">${script}</script>`);
}

/**
 * @param {string} core the module for a page that has no lab
 * @returns {Promise<void>}
 */
export async function bundleSite(core) {
  const input = Object.keys(SINGLE_FILES);
  // The hosted pages share one module, so a browser downloads and compiles it once.
  await vite({ wasm: "lab", binary: "file", plugins: [hosted()], rolldownOptions: { input } });
  for (const [page, name] of Object.entries(SINGLE_FILES))
    writeFileSync(join(root, "dist", name), await singleFile(page, page === "lab.html" ? "lab" : core));
}
