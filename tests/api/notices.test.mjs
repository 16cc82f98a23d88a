// The licences in the files that ship. Users copy one file, so each must carry its own.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.mjs";

const dist = (name) => readFileSync(join(root, "dist", name), "utf8");
const shipped = readdirSync(join(root, "dist"), { recursive: true });

/** Libraries that are known to be inside, each with words of its own licence. */
const ENGINE = {
  nalgebra: "Apache License",
  plotters: "Hao Hou",
  csv: "Andrew Gallant",
  "the Rust standard library": "The Rust Project Developers",
};
const UNPACKER = { "xz-decompress": "Steve Sanderson" };
const VIEWS = { "lit-html": "Neither the name of the copyright holder" };
const SHEETS = { calamine: "Johann Tuffe" };
const STORAGE = { "idb-keyval": "Jake Archibald" };
const EVERYTHING = { ...ENGINE, ...UNPACKER, ...VIEWS, ...SHEETS, ...STORAGE };

function assertCredits(text, libraries) {
  const sections = text.split(/^## /m).slice(1);
  for (const [name, words] of Object.entries(libraries)) {
    const heading = new RegExp(`^(.*, )?${name}( \\d|,|\\n)`);
    const credited = sections.some((section) => heading.test(section) && section.includes(words));
    assert.ok(credited, `${name}: ${words}`);
  }
}

for (const [file, libraries] of Object.entries({
  "howalike.js": { ...ENGINE, ...UNPACKER, ...VIEWS },
  "howalike-sheets.js": SHEETS,
  "engine.js": { ...ENGINE, ...UNPACKER },
  "sheets.js": SHEETS,
  "howalike.html": EVERYTHING,
  "howalike-lab.html": ENGINE,
  "licenses.md": EVERYTHING,
})) {
  test(`${file} has the licences of what is in it`, () => assertCredits(dist(file), libraries));
}

test("the hosted site's scripts have the licences of what they load", () => {
  const scripts = shipped.filter((name) => /^assets.*\.js$/.test(name));
  assertCredits(scripts.map(dist).join("\n"), { ...ENGINE, ...VIEWS, ...SHEETS, ...STORAGE });
});

test("every script has the project's own licence", () => {
  for (const name of shipped.filter((name) => name.endsWith(".js")))
    assert.match(dist(name), /The howalike authors\nPermission is hereby granted/, name);
});
