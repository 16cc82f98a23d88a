// Compiles the wasm modules, with their glue and types, into www/generated.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { root, run, runPackage } from "./shell.mjs";

const MODULES = {
  core: { crate: "howalike", features: "" },
  lab: { crate: "howalike", features: "lab" },
  sheets: { crate: "howalike-sheets", features: "" },
};

/** Less copying of code, for the embed's size limit. Rust's own `opt-level = "s"` slows sampling fourfold. */
const RUSTC = [
  "no-vectorize-slp",
  "llvm-args=--inline-threshold=50",
  "llvm-args=--inlinehint-threshold=150",
  "llvm-args=--locally-hot-callsite-threshold=150",
  "llvm-args=--unroll-runtime=false",
  "llvm-args=--unroll-allow-partial=false",
  "llvm-args=--enable-nontrivial-unswitch=false",
];
/** Functions compress better when they stay apart, each near its like. */
const WASM_OPT = [
  "-O2",
  "--one-caller-inline-max-function-size=0",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
];
/** A module is finished again when it changes, or one of these does. */
const RECIPE = [
  "scripts/wasm.mjs",
  ...["main", "panics", "bin/xz"].map((name) => `tools/bindgen/src/${name}.rs`),
];

/**
 * @param {string} name
 * @param {string[]} args
 * @returns {void}
 */
function tool(name, args) {
  run("cargo", ["run", "--quiet", "--package", "bindgen", "--bin", name, "--", ...args]);
}

/**
 * @param {(keyof typeof MODULES)[]} names
 * @param {boolean} quick whether to skip the slow optimisations
 * @returns {void}
 */
export function buildWasm(names, quick) {
  const profile = quick ? "quick" : "release";
  for (const name of names) {
    const { crate, features } = MODULES[name];
    // In one folder, two builds of a crate would overwrite each other, and neither would ever be fresh.
    const target = join(root, "target", quick ? "" : features);
    run("cargo", [
      ...["rustc", "--lib", "--crate-type", "cdylib", "--package", crate, "--features", features],
      ...["--profile", profile, "--target", WASM_TARGET, "--target-dir", target, "--"],
      ...(quick ? [] : RUSTC.map((option) => `-C${option}`)),
    ]);
    const compiled = join(target, WASM_TARGET, profile, `${crate.replaceAll("-", "_")}.wasm`);
    const folder = join(root, "www", "generated", name);
    const stamp = join(folder, "source.sha256");
    const sources = [compiled, ...RECIPE.map((path) => join(root, path))].map((path) => readFileSync(path));
    const digest = createHash("sha256").update(Buffer.concat(sources)).digest("hex");
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) continue;
    tool("bindgen", [compiled, folder]);
    const module = join(folder, "wasm_bg.wasm");
    if (!quick) runPackage("binaryen/bin/wasm-opt", [...WASM_OPT, module, "-o", module]);
    tool("xz", [module]);
    writeFileSync(stamp, digest);
  }
}
