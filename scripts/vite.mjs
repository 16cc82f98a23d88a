// One run of Vite, with the imports that this project adds (see www/inline.d.ts).

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Features } from "lightningcss";
import { build } from "vite";
import { exampleData } from "./examples.mjs";
import { notices, PACKAGES_FILE } from "./notices.mjs";
import { root } from "./shell.mjs";

/** docs/embedding.md says why. */
const OLDEST_BROWSERS = ["chrome111", "firefox115", "safari16.4"];

/**
 * @typedef {import("vite").BuildEnvironmentOptions & Variant} Options
 * @typedef {object} Variant
 * @property {string} wasm the folder under www/generated that `#wasm` stands for
 * @property {"inline" | "file"} [binary] whether wasm modules are inside the scripts, or files beside them
 * @property {string} [sheets] the file under www/engine that `#sheets` stands for
 * @property {string} [worker] its script, if this is the build of a worker
 * @property {import("vite").Plugin[]} [plugins]
 */

/**
 * `x.wasm?binary` imports a module for `#binary` to compile. `x.ts?source` imports a script, bundled,
 * as text, so that a worker needs no address on the page's own origin.
 * @param {Variant} variant
 * @returns {import("vite").Plugin}
 */
function inline({ wasm, binary }) {
  return {
    name: "inline",
    enforce: "pre",
    async load(id) {
      const [path = "", query] = id.split("?");
      if (query === "binary" && binary === "file")
        return `export { default } from ${JSON.stringify(`${path}?url`)}`;
      if (query === "binary") return `export default "${readFileSync(`${path}.xz`, "base64")}"`;
      if (query !== "source") return undefined;
      const [script] = await vite({
        wasm,
        worker: path,
        write: false,
        lib: { entry: path, name: "_", formats: ["iife"] },
      });
      return `export default ${JSON.stringify(script.code)}`;
    },
  };
}

/**
 * @param {Options} options
 * @returns {Promise<import("vite").Rolldown.RolldownOutput["output"]>} the files, the entry first
 */
export async function vite({
  wasm,
  binary = "inline",
  sheets = "sheets-import.ts",
  worker,
  plugins = [],
  ...options
}) {
  const [result] = [
    await build({
      root,
      base: "./",
      configFile: false,
      logLevel: "warn",
      plugins: [inline({ wasm, binary }), exampleData(), notices(worker), ...plugins],
      resolve: {
        alias: {
          "#wasm": join(root, "www/generated", wasm),
          "#binary": join(root, "www/engine", `binary-${binary}.ts`),
          "#sheets": join(root, "www/engine", sheets),
        },
      },
      // The stand-in for light-dark() fails where a host page sets the colour scheme.
      css: { lightningcss: { exclude: Features.LightDark } },
      build: {
        target: OLDEST_BROWSERS,
        modulePreload: { polyfill: false },
        license: { fileName: PACKAGES_FILE },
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
