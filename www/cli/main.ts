#!/usr/bin/env node
// The command `howalike`. See docs/command.md.

import { join } from "node:path";
import { CommanderError } from "commander";
import type { Overview, Reading, Settings, Verdict } from "#wasm/wasm.js";
import { compare } from "../engine/compare.js";
import { svgCharts } from "../engine/figures.js";
import { isSplit, overviewOf, sortOptions } from "../engine/overview.js";
import { Table } from "../engine/table.js";
import { overviewReport } from "../overview/report.js";
import { answerOf } from "./answer.js";
import { parseArguments, type Request } from "./arguments.js";
import { readInputs, writeOutput } from "./files.js";
import { answerMarkdown, overviewMarkdown } from "./markdown.js";
import { answerReport } from "./report.js";
import { answerText, overviewText, printable, showProgress } from "./terminal.js";

const EXIT = { passed: 0, failed: 1, badInput: 2 };

interface Outcome {
  formats: Record<Request["format"], () => string>;
  verdicts: Verdict[];
}

/** A name that any file system takes. */
const fileName = (name: string): string => name.replace(/[^\p{L}\p{N}=_-]+/gu, "_").slice(0, 80);

async function one(request: Request, reading: Reading, settings: Settings): Promise<Outcome> {
  const { svg, html, workers, label = reading.label } = request;
  if (reading.problem) throw new Error(reading.problem.message);
  const result = await compare(reading.groups, {
    ...settings,
    workers,
    onUpdate: process.stderr.isTTY ? ({ progress }) => showProgress("Comparing", progress) : undefined,
  });
  if (request.failOn && result.pairs.length === 0) throw new Error("--fail-on needs two groups to compare.");
  const answer = await answerOf(result, reading, label);
  const charts = svg || html ? await svgCharts(result, { label }) : {};
  if (html) await writeOutput(html, answerReport(answer, charts));
  if (svg?.endsWith(".svg")) await writeOutput(svg, charts.densities ?? "");
  else if (svg)
    for (const [name, text] of Object.entries(charts)) await writeOutput(join(svg, `${name}.svg`), text);
  const { notes, label: found } = reading;
  return {
    formats: {
      text: () => answerText(answer),
      markdown: () => answerMarkdown(answer),
      csv: () => answer.csv,
      json: () =>
        `${JSON.stringify({ ...answer.result, reading: { label: found, roles: reading.roles, notes } })}\n`,
    },
    // A group that is too small to compare has not been shown to be similar.
    verdicts: [
      ...result.pairs.map(({ verdict }) => verdict),
      ...result.skipped.map((): Verdict => "undecided"),
    ],
  };
}

async function many(
  request: Request,
  list: Overview & { csv: string },
  chart: (options: object) => Promise<string>,
): Promise<Outcome> {
  const { svg, html } = request;
  if (html) await writeOutput(html, overviewReport(list));
  for (const [index, { name, options, pair }] of list.columns.entries()) {
    if (!svg || !pair) continue;
    showProgress("Drawing", index / list.total);
    const isOnly = svg.endsWith(".svg");
    await writeOutput(isOnly ? svg : join(svg, `${index + 1}-${fileName(name)}.svg`), await chart(options));
    if (isOnly) break;
  }
  return {
    formats: {
      text: () => overviewText(list),
      markdown: () => overviewMarkdown(list),
      csv: () => list.csv,
      json: () => `${JSON.stringify(list)}\n`,
    },
    verdicts: list.columns.map(({ verdict }) => verdict),
  };
}

async function run(request: Request): Promise<Outcome> {
  const { workers, columns } = request;
  const [inputs, [roles, settings]] = await Promise.all([
    readInputs(request.files),
    sortOptions(request.options, workers),
  ]);
  const table = new Table();
  const reading = await table.read(inputs, roles, {
    workers,
    onProgress: (share) => showProgress("Reading", share),
  });
  if (!request.all && !isSplit(reading, await table.outcomes())) return one(request, reading, settings);
  const onUpdate = ({ columns, total }: Overview) => showProgress("Comparing", columns.length / total);
  const list = await overviewOf(table, reading, settings, {
    workers,
    columns,
    onUpdate: process.stderr.isTTY ? onUpdate : undefined,
  });
  return many(request, list, async (options) => {
    const { groups, label } = await table.read(inputs, options, { workers });
    const result = await compare(groups, { ...settings, workers });
    return (await svgCharts(result, { label: request.label ?? label })).densities ?? "";
  });
}

async function main(): Promise<number> {
  try {
    const request = parseArguments(process.argv, !process.stdin.isTTY);
    const { formats, verdicts } = await run(request).finally(showProgress);
    process.stdout.write(formats[request.format]());
    const fails = (verdict: Verdict) =>
      request.failOn === "not-similar" ? verdict !== "similar" : verdict === request.failOn;
    return verdicts.some(fails) ? EXIT.failed : EXIT.passed;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.badInput;
    console.error(`howalike: ${printable(error instanceof Error ? error.message : String(error))}`);
    return EXIT.badInput;
  }
}

// A reader such as `head` may leave early. That changes no verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  console.error(`howalike: ${error.message}`);
  process.exitCode = EXIT.badInput;
});
process.exitCode = await main();
