// What a fresh clone meets on other machines.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.mjs";
import { emptyFolder } from "../browser/hosting.mjs";

/** Runs a script that takes Node for another version, and can start no other program. */
function asNode(version, script) {
  const pretence = `Object.defineProperty(process.versions, "node", { value: "${version}" });`;
  const options = { cwd: root, encoding: "utf8", env: { PATH: "" } };
  return spawnSync(process.execPath, ["--input-type=module", "--eval", pretence + script], options);
}

test("an older Node is refused before any other work", () => {
  for (const version of ["20.19.0", "24.11.0", "25.9.0"]) {
    const { status, stdout, stderr } = asNode(version, `await import("./scripts/start.mjs")`);
    assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
    assert.match(stderr, new RegExp(`needs Node .* this is ${version}\\. Install`));
  }
  for (const version of ["26.0.0", "26.15.1", "100.0.0"])
    assert.equal(asNode(version, `(await import("./scripts/setup.mjs")).checkNode()`).status, 0, version);
});

test("core.autocrlf changes no file", { skip: !existsSync(join(root, ".git")) }, () => {
  const folder = emptyFolder();
  const files = [
    "www/index.ts",
    "src/lib.rs",
    "docs/embedding.md",
    "tests/fixtures/inputs/11_decimal_comma.csv",
  ];
  const git = (...args) => execFileSync("git", args, { cwd: root });
  git("-c", "core.autocrlf=true", "checkout-index", `--prefix=${folder}/`, ...files);
  for (const file of files) assert.deepEqual(readFileSync(join(folder, file)), git("show", `:${file}`), file);
});
