// Bundles the package and the site into dist.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { exampleData } from "./examples.mjs";
import { root, runPackage } from "./shell.mjs";

/**
 * `x.wasm?gzip` imports a file as base64 of its gzip, and `x.ts?source` imports a script, bundled,
 * as text. So one file holds all, and needs no fetch, no MIME type and no same-origin worker URL.
 * @param {string} module the folder under www/generated that `#wasm` stands for
 * @returns {import("vite").Plugin}
 */
function inline(module) {
  return {
    name: "inline",
    enforce: "pre",
    async load(id) {
      const [path = "", query] = id.split("?");
      if (query === "gzip")
        return `export default "${gzipSync(readFileSync(path), { level: 9 }).toString("base64")}"`;
      if (query !== "source") return undefined;
      const [result] = [
        await bundle(module, { write: false, lib: { entry: path, name: "script", formats: ["iife"] } }),
      ].flat();
      if (!result || !("output" in result)) throw new Error(`Could not bundle ${path}`);
      return `export default ${JSON.stringify(result.output[0].code)}`;
    },
  };
}

/**
 * @param {string} module
 * @param {import("vite").BuildEnvironmentOptions} options
 * @returns {ReturnType<typeof build>}
 */
function bundle(module, options) {
  return build({
    root,
    base: "./",
    configFile: false,
    logLevel: "warn",
    plugins: [inline(module), exampleData()],
    resolve: { alias: { "#wasm": join(root, "www", "generated", module) } },
    build: {
      target: "es2022",
      // Browsers that have light-dark(). Its stand-in fails where a host page sets the colour scheme.
      cssTarget: ["chrome123", "firefox120", "safari17.5"],
      emptyOutDir: false,
      chunkSizeWarningLimit: 4000,
      ...options,
    },
  });
}

/** @returns {Promise<void>} */
export async function bundleAll() {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await bundle("core", { lib: { entry: { index: "www/index.ts" }, formats: ["es"] } });
  await bundle("core", {
    lib: {
      entry: "www/element/index.ts",
      name: "howalike",
      formats: ["iife"],
      fileName: () => "howalike.js",
    },
  });
  await bundle("core", { modulePreload: false });
  await bundle("lab", { modulePreload: false, rolldownOptions: { input: "lab.html" } });
  runPackage("typescript/bin/tsc", ["--project", "www/tsconfig.types.json", "--noCheck"]);
}
