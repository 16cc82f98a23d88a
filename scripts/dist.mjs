// Builds dist from a fresh clone or a changed one.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { allNotices, checkNotices } from "./notices.mjs";
import { setUp } from "./setup.mjs";
import { root } from "./shell.mjs";
import { buildWasm } from "./wasm.mjs";

/**
 * @param {object} options
 * @param {import("./wasm.mjs").Profile} options.profile
 * @param {boolean} [options.site] whether to build the site as well as the package
 * @returns {Promise<void>}
 */
export async function buildDist({ profile, site = true }) {
  setUp();
  const release = profile === "release";
  // Only a release compiles the engine a second time, without the lab, for a smaller embed.
  const core = release ? "core" : "lab";
  console.log("Compiling Rust to WebAssembly. The first time takes a few minutes.");
  await buildWasm(site && release ? ["lab", "core", "sheets"] : [core, "sheets"], profile);
  console.log("Bundling into dist.");
  // The bundler can be imported only once the packages are installed.
  const [{ bundlePackage, writeTypes }, { bundleSite }] = await Promise.all([
    import("./package.mjs"),
    import("./site.mjs"),
  ]);
  if (site) rmSync(join(root, "dist"), { recursive: true, force: true });
  await bundlePackage(core);
  if (release) await writeTypes();
  if (site) await bundleSite(core);
  writeFileSync(join(root, "dist/licenses.md"), allNotices());
  if (release) checkNotices();
}
