// Bundles the package into dist. docs/embedding.md lists the files.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { esmExternalRequirePlugin } from "vite";
import { root } from "./shell.mjs";
import { vite } from "./vite.mjs";

const ENTRIES = { index: "www/index.ts", element: "www/element/index.ts" };

/**
 * @param {string} entry
 * @param {string} name the global that it defines
 * @param {string} file
 * @param {string} wasm
 * @returns {Promise<unknown>}
 */
function classicScript(entry, name, file, wasm) {
  return vite({
    wasm,
    sheets: "sheets-script.ts",
    lib: { entry, name, formats: ["iife"], fileName: () => file },
    // Without a byte order mark, a browser reads a classic script in the encoding of the host's page.
    rolldownOptions: { output: { postBanner: "\uFEFF" } },
  });
}

/** @returns {Promise<void>} */
export async function writeTypes() {
  const { generateDtsBundle } = await import("dts-bundle-generator");
  const types = generateDtsBundle(
    Object.values(ENTRIES).map((entry) => ({
      filePath: join(root, entry),
      // Only the element's types may need the DOM's.
      output: {
        inlineDeclareGlobals: entry === ENTRIES.element,
        exportReferencedTypes: false,
        noBanner: true,
      },
    })),
    { preferredConfigPath: join(root, "www/tsconfig.types.json") },
  );
  for (const [i, name] of Object.keys(ENTRIES).entries())
    writeFileSync(join(root, "dist", `${name}.d.ts`), types[i] ?? "");
}

/**
 * @param {string} wasm the module that stands for the core
 * @returns {Promise<void>}
 */
export async function bundlePackage(wasm) {
  await vite({
    wasm,
    lib: { entry: { ...ENTRIES, cli: "www/cli/main.ts" }, formats: ["es"] },
    // The command's argument parser asks for Node's modules with `require`.
    plugins: [esmExternalRequirePlugin({ external: [/^node:/] })],
    rolldownOptions: {
      output: {
        // Pages load these files as they are. The comments keep other bundlers off Node's modules.
        minify: true,
        comments: { annotation: true },
        chunkFileNames: "[name].js",
        codeSplitting: { groups: [{ name: "engine", minShareCount: 2 }] },
      },
    },
  });
  await classicScript("www/classic.ts", "howalike", "howalike.js", wasm);
  await classicScript("www/engine/sheets.ts", "howalikeSheets", "howalike-sheets.js", wasm);
}
