// `npm test`: builds, then runs the linters, the type checker and all tests.

import "./build.mjs";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { root, run, runPackage } from "./shell.mjs";

/**
 * @param {string} folder
 * @returns {string[]}
 */
function testsIn(folder) {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.mjs"));
  return names.map((name) => join(folder, name));
}

run("cargo", ["fmt", "--all", "--check"]);
run("cargo", ["clippy", "--workspace", "--all-targets", "--all-features", "--", "--deny", "warnings"]);
const forWasm = ["--workspace", "--exclude", "bindgen", "--all-features", "--target", WASM_TARGET];
run("cargo", ["clippy", ...forWasm, "--", "--deny", "warnings"]);
runPackage("@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"]);
runPackage("typescript/bin/tsc", ["--project", "tsconfig.json"]);
run("cargo", ["test", "--workspace", "--exclude", "bindgen", "--all-features"]);
const { setUpChromium } = await import("./chromium.mjs");
setUpChromium();
run(process.execPath, [
  "--test",
  "--test-reporter=spec",
  ...testsIn("tests/api"),
  ...testsIn("tests/browser"),
]);
