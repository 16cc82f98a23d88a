// Compiles the wasm modules, with their glue and types, into www/generated.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { fail, root, runAlongside } from "./shell.mjs";

/**
 * @typedef {keyof typeof MODULES} Name
 * @typedef {"release" | "quick" | "test"} Profile one of Cargo.toml. `test` has all of Rust's checks.
 */

export const MODULES = {
  core: { crate: "howalike", features: "", title: "the engine" },
  lab: { crate: "howalike", features: "lab", title: "the engine with the lab" },
  sheets: { crate: "howalike-sheets", features: "", title: "the workbook reader" },
};

/**
 * Less copying of code, for a small embed and a quick start. Rust's own `opt-level = "s"` slows sampling fourfold.
 * LLVM does not promise to keep these options, and rustc stops with a message at one that is gone.
 */
const LLVM = [
  // These save 11% of the packed engine. A hot loop needs `#[inline(always)]` on what it calls.
  ...["--inline-threshold=50", "--inlinehint-threshold=150", "--locally-hot-callsite-threshold=150"],
  // These save 3% more, and change no method's CPU time by more than 1%.
  ...["--unroll-runtime=false", "--unroll-allow-partial=false"],
  // This keeps large functions apart. V8 optimises a whole function for one hot loop in it, and took
  // 70 ms over a merged one. The first dozen small runs take half the time.
  "--inline-max-stacksize=48",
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
const RECIPE = ["scripts/wasm.mjs", "tools/bindgen/src/main.rs", "tools/bindgen/src/bin/xz.rs"];
const REPORT_MS = 15_000;

/** @param {string[]} args */
const cargo = (...args) => runAlongside("cargo", ["--quiet", ...args]);

/**
 * A panic names its source file. These arguments keep the builder's home out of that name.
 * @returns {string[]}
 */
function anonymousPaths() {
  const flags = [`--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`];
  return ["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}

/**
 * @param {Name} name
 * @param {Profile} profile
 * @returns {Promise<string>} the module's path
 */
async function compile(name, profile) {
  const { crate, features } = MODULES[name];
  const release = profile === "release";
  // A release has the crate twice. In one folder each would overwrite the other, and never be fresh.
  const target = join(root, "target", release ? features : "");
  await cargo(
    ...["rustc", "--lib", "--crate-type", "cdylib", "--package", crate, "--features", features],
    ...["--profile", profile, "--target", WASM_TARGET, "--target-dir", target],
    ...(release ? [...anonymousPaths(), "--", ...LLVM.map((flag) => `-Cllvm-args=${flag}`)] : []),
  );
  const folder = profile === "test" ? "debug" : profile;
  return join(target, WASM_TARGET, folder, `${crate.replaceAll("-", "_")}.wasm`);
}

/**
 * Writes a compiled module's glue and types, and optimises and packs it.
 * @param {string} compiled
 * @param {string} folder
 * @param {Profile} profile
 * @returns {Promise<void>}
 */
async function finish(compiled, folder, profile) {
  const stamp = join(folder, "source.sha256");
  const sources = [compiled, ...RECIPE.map((path) => join(root, path))].map((path) => readFileSync(path));
  const digest = createHash("sha256").update(Buffer.concat(sources)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  const module = join(folder, "wasm_bg.wasm");
  await runAlongside(join(root, "target/debug/bindgen"), [compiled, folder]);
  if (profile === "release")
    await runAlongside(process.execPath, [
      "node_modules/binaryen/bin/wasm-opt",
      ...WASM_OPT,
      module,
      "-o",
      module,
    ]);
  await runAlongside(join(root, "target/debug/xz"), [module]);
  writeFileSync(stamp, digest);
}

/**
 * Builds the modules side by side, and says now and then which are left.
 * @param {Name[]} names
 * @param {Profile} profile
 * @returns {Promise<void>}
 */
export async function buildWasm(names, profile) {
  const left = new Set(names);
  const start = Date.now();
  const report = setInterval(() => {
    const titles = new Intl.ListFormat("en").format([...left].map((name) => MODULES[name].title));
    console.log(`${Math.round((Date.now() - start) / 1000)} s: still compiling ${titles}.`);
  }, REPORT_MS);
  const tools = cargo("build", "--package", "bindgen", "--target-dir", join(root, "target"));
  const outcomes = await Promise.allSettled(
    names.map(async (name) => {
      const [compiled] = await Promise.all([compile(name, profile), tools]);
      await finish(compiled, join(root, "www/generated", name), profile);
      left.delete(name);
    }),
  );
  clearInterval(report);
  for (const outcome of outcomes) if (outcome.status === "rejected") fail(outcome.reason.message);
}
