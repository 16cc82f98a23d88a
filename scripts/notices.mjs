// Ends each script that ships with the licences of all that is in it. Vite finds the texts of the npm
// packages, and tools/notices has those of the crates.

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { ask, fail, root } from "./shell.mjs";
import { MODULES } from "./wasm.mjs";

/**
 * @typedef {Map<string, string>} Notices licence texts, by what they cover
 * @typedef {{ name: string, version?: string, identifier?: string, text?: string }} Package
 */

export const CRATES_FILE = join(root, "tools/notices/crates.json");
/** The file in which Vite lists the packages of a build. It is never written. */
export const PACKAGES_FILE = "packages.json";

const OWN_LICENCE = readFileSync(join(root, "LICENSE"), "utf8");
const STANDARD_LIBRARY = "the Rust standard library";
/** @type {Record<string, string>} The holders of MIT code that is published without its licence file. */
const HOLDERS = {
  [STANDARD_LIBRARY]: "The Rust Project Developers",
  plotters: "2019 Hao Hou",
  "plotters-backend": "2019 Hao Hou",
  "plotters-svg": "2019 Hao Hou",
  "xz-decompress": "Tim Perry; Steve Sanderson (xzwasm); 2020 Igalia, S.L. (walloc)",
};
/** Anything shorter is a file's name, or says that nothing was found. */
const SHORTEST_LICENCE = 100;

/** @type {Map<string, Notices>} By the path of a worker's script, which is a build of its own. */
const ofWorkers = new Map();
/** @type {Map<string, Notices>} By the path of a wasm module. */
const ofBinaries = new Map();
/** @type {Notices} Of every build so far. */
const shipped = new Map();
/** @type {Set<string>} What to do about each licence that was not found. */
const gaps = new Set();

/**
 * A package's licence, with a paragraph to a line so that like texts compress well.
 * @param {Package} found
 * @returns {string}
 */
export function notice({ name, identifier, text = "" }) {
  const holder = identifier === "MIT" && HOLDERS[name];
  const whole = holder ? OWN_LICENCE.replace(/^Copyright.*/m, `Copyright (c) ${holder}`) : text;
  if (whole.length < SHORTEST_LICENCE)
    gaps.add(`${name} has no licence text. See HOLDERS in scripts/notices.mjs.`);
  const paragraphs = whole.trim().split(/\n\s*\n/);
  return paragraphs.map((paragraph) => paragraph.trim().replace(/\s+/g, " ")).join("\n");
}

/**
 * The name and version of each crate that is compiled into one of this project's.
 * @param {string} crate
 * @returns {string[]}
 */
export function cratesIn(crate) {
  const tree = ask("cargo", [
    ...["tree", "--package", crate, "--all-features", "--target", WASM_TARGET],
    ...["--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}"],
  ]);
  const lines = (tree ?? fail("Cargo cannot list the crates.")).matchAll(/^(?!howalike)(\S+) v(\S+)/gm);
  return [...new Set([...lines].map(([, name, version]) => `${name} ${version}`))];
}

/**
 * @param {string} path of a module in www/generated
 * @returns {Notices}
 */
function ofWasm(path) {
  /** @type {{ crates: string[], text: string }[]} */
  const known = JSON.parse(readFileSync(CRATES_FILE, "utf8"));
  const notices = new Map([[STANDARD_LIBRARY, notice({ name: STANDARD_LIBRARY, identifier: "MIT" })]]);
  for (const crate of cratesIn(Reflect.get(MODULES, basename(dirname(path))).crate)) {
    const text = known.find(({ crates }) => crates.includes(crate))?.text;
    if (text) notices.set(crate, text);
    else gaps.add(`The crate ${crate} is new. Run "npm run notices", and commit its file.`);
  }
  ofBinaries.set(path, notices);
  return notices;
}

/**
 * @param {string} id of a module in a script
 * @param {Package[]} packages
 * @returns {Iterable<[string, string]>}
 */
function ofModule(id, packages) {
  const [path = "", query] = id.split("?");
  if (path.endsWith(".wasm")) return ofBinaries.get(path) ?? ofWasm(path);
  if (query === "source") return ofWorkers.get(path) ?? [];
  const holds = packages.filter(({ name }) => path.replaceAll("\\", "/").includes(`/node_modules/${name}/`));
  return holds.map((found) => [`${found.name} ${found.version}`, notice(found)]);
}

/**
 * @param {Notices} notices
 * @returns {string}
 */
function toMarkdown(notices) {
  const names = [...notices.keys()].sort();
  const sections = [...new Set(names.map((name) => notices.get(name)))].map(
    (text) => `## ${names.filter((name) => notices.get(name) === text).join(", ")}\n\n${text}`,
  );
  return ["# Licences", "## howalike", notice({ name: "howalike", text: OWN_LICENCE }), ...sections].join(
    "\n\n",
  );
}

/**
 * @param {string} [worker] the script that is being built, if it goes inside another as text
 * @returns {import("vite").Plugin}
 */
export function notices(worker) {
  /** @param {unknown} _ @param {import("vite").Rolldown.OutputBundle} bundle */
  function handler(_, bundle) {
    const list = bundle[PACKAGES_FILE];
    if (list?.type !== "asset") throw new Error("Vite did not list the packages.");
    const packages = JSON.parse(Buffer.from(list.source).toString());
    delete bundle[PACKAGES_FILE];
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== "chunk") continue;
      const found = new Map(chunk.moduleIds.flatMap((id) => [...ofModule(id, packages)]));
      for (const [name, text] of found) shipped.set(name, text);
      if (worker) ofWorkers.set(worker, found);
      else chunk.code += `\n/*! ${toMarkdown(found).replaceAll("*/", "* /")}\n*/\n`;
    }
  }
  return { name: "notices", generateBundle: { order: "post", handler } };
}

/** @returns {string} The notices of all that has been bundled. */
export const allNotices = () => `${toMarkdown(shipped).replace(/\n+/g, "\n\n")}\n`;

/** @returns {void} Ends the process if a licence was not found. */
export function checkNotices() {
  if (gaps.size > 0) fail([...gaps].join("\n"));
}
