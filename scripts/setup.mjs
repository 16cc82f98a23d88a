// All that a fresh clone needs: the npm packages and a Rust compiler for wasm.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ask, fail, root, run } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** @returns {boolean} */
function hasWasmTarget() {
  const folder = ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}

/** @returns {void} */
function setUpRust() {
  if (hasWasmTarget()) return;
  if (!ask("rustup", ["--version"]))
    fail("howalike is built with Rust. Install it from https://rustup.rs and try again.");
  run("rustup", ["target", "add", WASM_TARGET]);
}

/** @returns {void} */
function setUpPackages() {
  /** @param {string} path */
  const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const current = changed("node_modules/.package-lock.json") >= changed("package-lock.json");
  // An install on another system silently lacks the bundler's native part.
  if (current && ask(process.execPath, ["--eval", "import('rolldown')"]) !== undefined) return;
  console.log("Installing the npm packages.");
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}

/** @returns {void} */
export function checkNode() {
  /** @type {string} */
  const range = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).engines.node;
  if (Number.parseInt(process.versions.node, 10) < Number(range.replace(">=", "")))
    fail(
      `howalike needs Node ${range}, and this is ${process.versions.node}. ` +
        "Install the current LTS release from https://nodejs.org and try again.",
    );
}

/** @returns {void} */
export function setUp() {
  checkNode();
  setUpPackages();
  setUpRust();
}
