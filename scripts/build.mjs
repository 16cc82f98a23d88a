// `npm run build`: the site and the package, in dist. `--quick` skips the slow optimisations,
// the types and the notices, and `--package` the site.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { setUp } from "./setup.mjs";
import { root } from "./shell.mjs";
import { buildWasm } from "./wasm.mjs";

const quick = process.argv.includes("--quick");
const site = !process.argv.includes("--package");

setUp();
// A quick build compiles the core once, with the lab, and uses that module everywhere.
const core = quick ? "lab" : "core";
buildWasm(site && !quick ? [core, "sheets", "lab"] : [core, "sheets"], quick);
// The bundler can be imported only once the packages are installed.
const { bundlePackage, bundleSite, describePackage } = await import("./bundle.mjs");
if (site) rmSync(join(root, "dist"), { recursive: true, force: true });
await bundlePackage(core);
if (!quick) await describePackage();
if (site) await bundleSite(core);
