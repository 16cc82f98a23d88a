// Compiles the wasm modules, with their glue and types, into www/generated.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { root, run, runPackage } from "./shell.mjs";

/** @type {{ name: string, crate: string, features: string[] }[]} */
const MODULES = [
  { name: "core", crate: "howalike", features: [] },
  { name: "lab", crate: "howalike", features: ["lab"] },
  { name: "sheets", crate: "howalike-sheets", features: [] },
];

/**
 * @param {boolean} quick whether to skip the slow optimisations
 * @returns {void}
 */
export function buildWasm(quick) {
  const profile = quick ? "quick" : "release";
  for (const { name, crate, features } of MODULES) {
    const flags = ["--profile", profile, "--target", WASM_TARGET, "--features", features.join(",")];
    run("cargo", ["rustc", "--lib", "--crate-type", "cdylib", "--package", crate, ...flags]);
    const compiled = join(root, "target", WASM_TARGET, profile, `${crate.replaceAll("-", "_")}.wasm`);
    const folder = join(root, "www", "generated", name);
    const stamp = join(folder, "source.sha256");
    const digest = createHash("sha256").update(readFileSync(compiled)).digest("hex");
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) continue;
    run("cargo", ["run", "--quiet", "--package", "bindgen", "--", compiled, folder]);
    const module = join(folder, "wasm_bg.wasm");
    if (!quick) runPackage("binaryen/bin/wasm-opt", ["-O2", "--strip-debug", module, "-o", module]);
    writeFileSync(stamp, digest);
  }
}
