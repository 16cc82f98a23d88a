// `npm run build`: the site and the package, in dist. `--quick` skips the slow optimisations, and
// `--package` the site.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { setUp } from "./setup.mjs";
import { root } from "./shell.mjs";
import { buildWasm } from "./wasm.mjs";

const quick = process.argv.includes("--quick");
const site = !process.argv.includes("--package");

setUp();
buildWasm(site ? ["core", "sheets", "lab"] : ["core", "sheets"], quick);
// The bundler can be imported only once the packages are installed.
const { bundlePackage, bundleSite } = await import("./bundle.mjs");
if (site) rmSync(join(root, "dist"), { recursive: true, force: true });
await bundlePackage();
if (site) await bundleSite();
