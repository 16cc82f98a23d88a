// All that a fresh clone needs: the npm packages and a Rust compiler for wasm.

import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ask, fail, root, run } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

/** @returns {boolean} */
function hasWasmTarget() {
  const folder = ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}

/** @returns {void} */
function setUpRust() {
  if (hasWasmTarget()) return;
  const toolchain = join(root, ".toolchain");
  if (!existsSync(join(toolchain, "bin", "rustc")) && ask("micromamba", ["--version"])) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run("micromamba", [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      toolchain,
      "-c",
      "conda-forge",
      ...packages,
    ]);
  }
  process.env.PATH = `${join(toolchain, "bin")}${delimiter}${process.env.PATH}`;
  if (hasWasmTarget()) return;
  if (!ask("rustup", ["--version"]))
    fail("howalike is built with Rust. Install it from https://rustup.rs and try again.");
  run("rustup", ["target", "add", WASM_TARGET]);
}

/** @returns {void} */
function setUpPackages() {
  /** @param {string} path */
  const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") >= changed("package-lock.json")) return;
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}

/** @returns {void} */
export function setUp() {
  setUpPackages();
  setUpRust();
}
