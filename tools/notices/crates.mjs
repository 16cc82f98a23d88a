// `npm run notices`: writes crates.json, the licence texts of the crates in the wasm modules. It is
// committed, so that a build need not compile the tool that finds them.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CRATES_FILE, checkNotices, cratesIn, notice } from "../../scripts/notices.mjs";
import { setUp } from "../../scripts/setup.mjs";
import { root, run } from "../../scripts/shell.mjs";

const TOOL = "cargo-bundle-licenses@5.0.0";
const FOLDERS = { howalike: ".", "howalike-sheets": "crates/sheets" };

/**
 * @typedef {object} Library
 * @property {string} package_name
 * @property {string} package_version
 * @property {string} license
 * @property {{ text: string }[]} licenses
 */

/**
 * @param {string} command
 * @param {string[]} args
 * @param {string} folder
 * @returns {any}
 */
function jsonFrom(command, args, folder) {
  const env = { ...process.env, RUST_LOG: "error" };
  return JSON.parse(
    execFileSync(command, args, { cwd: join(root, folder), env, encoding: "utf8", maxBuffer: 1e8 }),
  );
}

setUp();
const tools = join(root, "target/tools");
run("cargo", ["install", "--quiet", "--debug", "--locked", "--root", tools, TOOL]);
/** @type {{ name: string, version: string, manifest_path: string }[]} */
const packages = jsonFrom("cargo", ["metadata", "--format-version=1", "--all-features"], ".").packages;

/**
 * Where the tool misses a text, which has some unusual name, all the crate's licence files stand in.
 * @param {Library} library
 * @returns {string[]}
 */
function textsOf({ package_name, package_version, licenses }) {
  const found = licenses.map(({ text }) => text);
  const crate = packages.find(({ name, version }) => name === package_name && version === package_version);
  if (!crate || !found.includes("NOT FOUND")) return found;
  const folder = dirname(crate.manifest_path);
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  return files.length > 0 ? files.map((name) => readFileSync(join(folder, name), "utf8")) : found;
}

/** @type {Map<string, string>} */
const texts = new Map();
for (const [crate, folder] of Object.entries(FOLDERS)) {
  const shipped = cratesIn(crate);
  const options = ["--format", "json", "--prefer", "MIT", "--prefer", "Apache-2.0"];
  /** @type {Library[]} */
  const libraries = jsonFrom(join(tools, "bin/cargo-bundle-licenses"), options, folder).third_party_libraries;
  for (const library of libraries) {
    const { package_name: name, package_version: version, license: identifier } = library;
    if (!shipped.includes(`${name} ${version}`)) continue;
    const all = textsOf(library).map((text) => notice({ name, identifier, text }));
    texts.set(`${name} ${version}`, all.join("\n"));
  }
}
checkNotices();

const groups = [...new Set(texts.values())].map((text) => ({
  crates: [...texts.keys()].filter((crate) => texts.get(crate) === text),
  text,
}));
writeFileSync(CRATES_FILE, `${JSON.stringify(groups, null, 2)}\n`);
