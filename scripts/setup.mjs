// All that a fresh clone needs: the npm packages and a Rust compiler for wasm.

import { existsSync, readFileSync, statSync } from "node:fs";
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
  const programs = join(toolchain, process.platform === "win32" ? "Library/bin" : "bin");
  if (!existsSync(programs) && ask("micromamba", ["--version"])) {
    console.log("Installing Rust from conda-forge into .toolchain.");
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
  process.env.PATH = `${programs}${delimiter}${process.env.PATH}`;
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
  // An install under too old a Node, or on another system, silently lacks the bundler's native part.
  if (current && ask(process.execPath, ["--eval", "import('rolldown')"]) !== undefined) return;
  console.log("Installing the npm packages.");
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}

/** @returns {void} */
export function checkNode() {
  /** @type {string} */
  const range = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).engines.node;
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const allowed = [...range.matchAll(/(\^|>=)(\d+)\.(\d+)/g)].some(([, sign, least, leastMinor]) =>
    major === Number(least) ? minor >= Number(leastMinor) : sign === ">=" && major > Number(least),
  );
  if (!allowed)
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
