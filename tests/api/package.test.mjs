// The package as a user gets it, in an empty folder: from its tarball or, with --git, from the last commit.

import assert from "node:assert/strict";
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { compare } from "howalike";
import { build } from "vite";
import { root } from "../../scripts/shell.mjs";
import { settled, startSite } from "../browser/harness.mjs";
import { sample } from "../browser/helpers.mjs";
import { emptyFolder, section, snippet, staticServer } from "../browser/hosting.mjs";

const app = emptyFolder();
const write = (name, text) => writeFileSync(join(app, name), text);
/** A script that does not exit by itself runs into the time limit. */
const node = (...args) =>
  execFileSync(process.execPath, args, { cwd: app, encoding: "utf8", timeout: 120_000 });

/** What `npm run` tells its scripts about this checkout must not reach the other project. */
const env = { ...process.env, npm_config_local_prefix: undefined };

before(() => {
  const npm = (command, cwd) => execSync(`npm ${command}`, { cwd, env, encoding: "utf8" });
  write("package.json", JSON.stringify({ private: true, type: "module" }));
  const install = (source) => npm(`install --no-audit --no-fund ${source}`, app);
  if (process.argv.includes("--git")) return void install(`--allow-git=root "git+${pathToFileURL(root)}"`);
  npm(`pack --ignore-scripts --loglevel=warn --pack-destination "${app}"`, root);
  install(`./${readdirSync(app).find((name) => name.endsWith(".tgz"))}`);
});

test("it holds the built package, and no source, site or dependency", () => {
  const list = (folder) => readdirSync(join(app, folder)).filter((name) => !name.startsWith("."));
  assert.deepEqual(list("node_modules"), ["howalike"]);
  const besides = list("node_modules/howalike").filter((name) => !/^(README|LICENSE)/.test(name));
  assert.deepEqual(besides, ["dist", "package.json"]);
  for (const name of list("node_modules/howalike/dist")) assert.match(name, /\.(js|d\.ts|md)$/);
});

test("the documented Node script runs a comparison and exits", () => {
  write("script.js", snippet("api.md", "Example"));
  assert.match(node("script.js"), /before.*after/);
});

test("the installed command compares two files, and its gate sets the exit status", () => {
  write("old.txt", sample(40, 0).join("\n"));
  write("new.txt", sample(40, 5).join("\n"));
  const howalike = (more) =>
    spawnSync(`npm exec --no -- howalike old.txt new.txt ${more}`, {
      cwd: app,
      env,
      encoding: "utf8",
      shell: true,
    });
  const { status, stdout } = howalike("--json");
  assert.deepEqual([status, JSON.parse(stdout).pairs[0].verdict], [0, "different"]);
  assert.equal(howalike("--fail-on different").status, 1);
});

test("a server may import the element, and read a workbook", () => {
  write(
    "server.js",
    `import { readFileSync } from "node:fs";
    import { read } from "howalike";
    import { HowAlike } from "howalike/element";
    console.log(typeof HowAlike, (await read(readFileSync(process.argv[2]))).sheets.includes("Wide"));`,
  );
  assert.equal(node("server.js", join(root, "tests/read/workbooks/masses.xlsx")), "function true\n");
});

test("its types hold under both ways of resolving modules", () => {
  write(
    "api.ts",
    `import { type Comparison, compare, read } from "howalike";
    const { groups } = await read("1 2 3", { value: "mass" });
    const result: Comparison = await compare(groups, { method: "kde", bounds: [0, null] });
    export const draws: Float64Array = result.pairs[0].distance;
    // @ts-expect-error
    await compare(groups, { method: "guess" });
    // @ts-expect-error
    result.pairs[0].verdict === "equal";`,
  );
  write(
    "page.ts",
    `import { type Comparison, read } from "howalike";
    import "howalike/element";
    const element = document.createElement("how-alike");
    element.groups = read("1 2 3");
    element.addEventListener("result", ({ detail }): Comparison => detail);
    // @ts-expect-error
    element.addEventListener("result", ({ detail }): string => detail);`,
  );
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--target", "es2022"];
  const forNode = ["--lib", "es2022", "--types", "node", "--typeRoots", join(root, "node_modules/@types")];
  node(...tsc, "--module", "nodenext", ...forNode, "api.ts");
  node(...tsc, "--module", "esnext", "--moduleResolution", "bundler", "api.ts", "page.ts");
});

test("the documented Vite app runs a comparison", async (t) => {
  write("index.html", `<!doctype html><script type="module" src="./main.js"></script>`);
  write("main.js", snippet("embedding.md", "A bundler"));
  await build({ root: app, configFile: false, logLevel: "error" });
  const [server, site] = await Promise.all([staticServer({ project: app }), startSite()]);
  t.after(() => Promise.all([server.close(), site.close()]));
  const page = await site.open(server.url);
  await settled(page);
  assert.equal(await page.title(), await page.locator(".sentence").innerText());
  assert.deepEqual(site.errors, []);
});

test("the reference has the true defaults, and every field of a result", async () => {
  const result = await compare([0, 1].map((centre) => ({ name: `${centre}`, values: sample(20, centre) })));
  const rows = (heading) => [...section("api.md", heading).matchAll(/^\| (`.*?`) +\|(.*?)\|/gm)];
  const names = (heading) => rows(heading).flatMap(([, cell]) => cell.match(/[\w.]+/g));
  const fields = { Result: result, "A group": result.groups[0], "A pair": result.pairs[0] };
  for (const [heading, object] of Object.entries(fields))
    assert.deepEqual(new Set(names(heading)), new Set(Object.keys(object)));

  const options = names("Options").map((name) => name.split(".")[0]);
  assert.deepEqual(
    new Set(options),
    new Set([...Object.keys(result.settings), "workers", "onUpdate", "signal"]),
  );
  for (const [, name, value] of rows("Options")) {
    const actual = name.match(/\w+/g).reduce((part, key) => part[key], result.settings);
    assert.equal(JSON.stringify(actual) ?? "", value.replace(/[` ]/g, ""), name);
  }
});
