import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { compare, read } from "howalike";
import MarkdownIt from "markdown-it";
import { root } from "../../scripts/shell.mjs";

const CLI = join(root, "dist", "cli.js");
const folder = mkdtempSync(join(tmpdir(), "howalike-"));
after(() => rmSync(folder, { recursive: true }));
const text = (...path) => readFileSync(join(folder, ...path), "utf8");
const run = (program, args, more) => spawnSync(program, args, { cwd: folder, encoding: "utf8", ...more });
const howalike = (line, input = "") => run(process.execPath, [CLI, ...line.split(" ")], { input });

for (const name of ["old", "new"])
  copyFileSync(join(root, "tests", "fixtures", "inputs", `41_go_${name}.txt`), join(folder, `${name}.txt`));
const WEIGHTS = [4.1, 5.2, 4.8, 5.5, 4.4, 5.0, 4.7, 5.3, 4.6, 4.9];
const trial = (a, b) =>
  [
    "arm,weight",
    ...WEIGHTS.map((x) => `${a},${x}`),
    ...WEIGHTS.map((x) => `${b},${(x + 2).toFixed(1)}`),
  ].join("\n");
writeFileSync(join(folder, "trial.csv"), trial("control", "diet"));

test("Go benchmarks are compared one by one", () => {
  const { status, stdout, stderr } = howalike("old.txt new.txt --tolerance 5%");
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /^Parse\S* +different .* mean 17\.\d% lower/m);
  assert.match(stdout, /^Print\S* +similar/m);
});

test("one comparison has the words and numbers of the API, from a file or standard input", async () => {
  const expected = await compare((await read(text("trial.csv"))).groups, { seed: 3 });
  const { reading, ...result } = JSON.parse(howalike("--json --seed 3", text("trial.csv")).stdout);
  assert.deepEqual(result, JSON.parse(JSON.stringify(expected)));
  assert.equal(reading.roles.group, "arm");
  const { stdout } = howalike("trial.csv --seed 3");
  assert.ok(stdout.startsWith(`${expected.pairs[0].headline}\n${expected.pairs[0].sentence}\n`));
  assert.match(stdout, /^diet .*█.* n = 10$/m);
});

test("the gate gives 1, and bad input 2 with its cause", () => {
  const cases = [
    ["trial.csv --fail-on different", 1],
    ["trial.csv --difference 2 --fail-on different", 0],
    ["trial.csv --difference 2 --fail-on not-similar", 1],
    ["trial.csv --difference 3 --fail-on not-similar", 0],
    ["absent.csv", 2, /absent.csv: no such file/],
    ["trial.csv --value height", 2, /height/],
    ["trial.csv --tolerence 5%", 2, /Did you mean --tolerance/],
    ["trial.csv --tolerance five", 2, /like 5%/],
    ["trial.csv --groups diet --fail-on different", 2, /two groups/],
    ["old.txt --html new.txt", 2, /not written over/],
  ];
  for (const [line, expected, cause = /^$/] of cases) {
    const { status, stderr } = howalike(line);
    assert.equal(status, expected, line);
    assert.match(stderr, cause);
  }
  assert.match(howalike("--help").stdout, /--fail-on <verdict>/);
});

test("names stay text in a terminal, in Markdown, in charts and in reports", () => {
  const data = trial("<img src=x>*a*", "b|\x1b[31m");
  const { stdout } = howalike("--group arm --separator , --svg charts --html one.html", data);
  assert.ok(stdout.includes("<img src=x>*a*") && !stdout.includes("\x1b"));
  assert.deepEqual(readdirSync(join(folder, "charts")), [
    "densities.svg",
    "difference.svg",
    "quantiles.svg",
    "tolerance.svg",
  ]);
  const comment = howalike("--group arm --separator , --all --markdown --html all.html", data).stdout;
  const rendered = new MarkdownIt({ html: true }).render(comment);
  assert.match(rendered, /&lt;img src=x&gt;\*a\*.*<table>.*<td>“b\|/s);
  for (const output of [rendered, text("charts", "densities.svg"), text("one.html"), text("all.html")])
    assert.ok(output.includes("img src=x") && !output.includes("<img src=x"));
  assert.equal(text("one.html").match(/<img alt="Chart/g).length, 4);
});

// The recipes of the docs, as they stand there, with the command where npx finds it.
const DOCS = readFileSync(join(root, "docs", "command.md"), "utf8");
const recipe = (heading) => DOCS.split(`## ${heading}\n`)[1].match(/```\w+\n(.*?)```/s)[1];
const needs = (program) => ({
  skip:
    process.platform === "win32" ? "not on Windows" : run(program, ["--version"]).error && `no ${program}`,
});
if (process.platform !== "win32") {
  mkdirSync(join(folder, "node_modules", ".bin"), { recursive: true });
  writeFileSync(join(folder, "node_modules", ".bin", "howalike"), `#!/bin/sh\nexec node "${CLI}" "$@"\n`, {
    mode: 0o755,
  });
  writeFileSync(join(folder, "package.json"), "{}");
}
const env = { ...process.env, npm_config_offline: "true", GITHUB_STEP_SUMMARY: "summary.md" };

test("the gate's recipe passes a speed-up and fails a slowdown", needs("bash"), () => {
  const gate = recipe("A benchmark gate in CI");
  assert.equal(run("bash", ["-c", gate], { env }).status, 0);
  assert.equal(run("bash", ["-c", gate.replace("old.txt new.txt", "new.txt old.txt")], { env }).status, 1);
  assert.match(text("summary.md"), /\| Parse\S* \| \*\*different\*\* \| mean 21\.\d% higher/);
});

test("the recipe for Python", needs("python3"), () => {
  const { stdout, stderr } = run("python3", ["-c", recipe("From Python")], { env });
  const [verdict, difference] = stdout.split(" ");
  assert.equal(verdict, "different", stderr);
  assert.ok(Math.abs(difference - -2) < 1e-6);
});

test("the recipe for R", needs("Rscript"), () => {
  writeFileSync(join(folder, "recipe.R"), recipe("From R"));
  const { stdout, stderr } = run("Rscript", ["recipe.R"], { env });
  // The mean petals of Fisher's versicolor and virginica are 4.260 and 5.552 cm long.
  assert.match(stdout, /Petal.Length +different +virginica +-1\.292/, stderr);
});
