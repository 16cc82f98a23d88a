// One run of Vite, with the imports that this project adds (see www/inline.d.ts).

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { exampleData } from "./examples.mjs";
import { root } from "./shell.mjs";

/**
 * @typedef {import("vite").BuildEnvironmentOptions & Variant} Options
 * @typedef {object} Variant
 * @property {string} [wasm] the folder under www/generated that `#wasm` stands for
 * @property {string} [sheets] the file under www/engine that `#sheets` stands for
 */

/**
 * `x.wasm?xz` imports a module as base64 of its xz file, and `x.ts?source` imports a script, bundled,
 * as text. So one file holds all, and needs no fetch, no MIME type and no same-origin worker URL.
 * @param {string} wasm
 * @returns {import("vite").Plugin}
 */
function inline(wasm) {
  return {
    name: "inline",
    enforce: "pre",
    async load(id) {
      const [path = "", query] = id.split("?");
      if (query === "xz") return `export default "${readFileSync(`${path}.xz`, "base64")}"`;
      if (query !== "source") return undefined;
      const [script] = await vite({ wasm, write: false, lib: { entry: path, name: "_", formats: ["iife"] } });
      return `export default ${JSON.stringify(script.code)}`;
    },
  };
}

/**
 * @param {Options} options
 * @returns {Promise<import("vite").Rolldown.RolldownOutput["output"]>} the files, the entry first
 */
export async function vite({ wasm = "core", sheets = "sheets-import.ts", ...options }) {
  const [result] = [
    await build({
      root,
      base: "./",
      configFile: false,
      logLevel: "warn",
      plugins: [inline(wasm), exampleData()],
      resolve: {
        alias: { "#wasm": join(root, "www/generated", wasm), "#sheets": join(root, "www/engine", sheets) },
      },
      build: {
        target: "es2022",
        // Browsers that have light-dark(). Its stand-in fails where a host page sets the colour scheme.
        cssTarget: ["chrome123", "firefox120", "safari17.5"],
        modulePreload: false,
        emptyOutDir: false,
        reportCompressedSize: false,
        chunkSizeWarningLimit: 4000,
        ...options,
      },
    }),
  ].flat();
  if (!result || !("output" in result)) throw new Error("Vite gave no output.");
  return result.output;
}
