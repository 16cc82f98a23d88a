// The command's arguments, as the options of `read` and `compare`. The engine checks their values.

import { Command, InvalidArgumentError, Option } from "commander";
import type { Settings, TableOptions, Tolerance } from "#wasm/wasm.js";
import { version } from "../../package.json";

export type Gate = "different" | "not-similar";

export interface Request {
  files: string[];
  options: TableOptions & Settings;
  all?: boolean;
  columns?: string[];
  format: "text" | "json" | "markdown" | "csv";
  svg?: string;
  html?: string;
  label?: string;
  failOn?: Gate;
  workers?: number;
}

function refuse(rule: string): never {
  throw new InvalidArgumentError(`It must be ${rule}.`);
}

function number(text: string): number {
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : refuse("a number");
}

const each = (text: string, earlier: string[] = []): string[] => [...earlier, text];
const list = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(",")];

function tolerance(text: string, earlier?: Tolerance): Tolerance {
  const [, amount = "", unit] = text.match(/^([\d.]+(?:e-?\d+)?) ?(%|sd)?$/i) ?? refuse("like 5% or 0.5sd");
  return { ...earlier, [unit === "%" ? "percent" : "shift"]: number(amount) };
}

function statistic(text: string): Tolerance["of"] {
  if (text === "mean" || text === "median") return text;
  const level = Number(text.replace(/^p([\d.]+)$/, "$1e-2"));
  return level > 0 && level < 1 ? level : refuse("mean, median or a quantile such as p99 or 0.99");
}

function range(text: string, mark: string): (number | undefined)[] | undefined {
  const ends = text.split(mark).map((end) => (end.trim() === "" ? undefined : Number(end)));
  return ends.length === 2 && !ends.some(Number.isNaN) ? ends : undefined;
}

function filter(text: string, earlier: TableOptions["filter"] = {}): TableOptions["filter"] {
  const [, column = "", label = ""] = text.match(/^([^=]+)=(.*)$/s) ?? refuse("like site=Oslo or age=18..65");
  const [ends, before] = [range(label, ".."), earlier[column]];
  const labels = [...(Array.isArray(before) ? before : []), label];
  return { ...earlier, [column]: ends ? { min: ends[0], max: ends[1] } : labels };
}

function json(text: string): unknown {
  try {
    return { ...JSON.parse(text.trim().startsWith("{") ? text : "") };
  } catch {
    return refuse("a JSON object");
  }
}

const EXAMPLES = `
Exit status: 0, or 1 if the gate of --fail-on fails, or 2 on bad input.

Examples:
  howalike before.txt after.txt
  howalike trial.csv --value weight --group arm --id patient --html report.html
  howalike march.csv april.csv --all
  howalike old.txt new.txt --tolerance 5% --side higher --fail-on different --markdown`;

function command(): Command {
  const choice = (flags: string, text: string, choices: string[]) => new Option(flags, text).choices(choices);
  const formats = ["json", "markdown", "csv"];
  const format = (name: string, text: string) =>
    new Option(`--${name}`, text).conflicts(formats.filter((other) => other !== name));
  const program = new Command("howalike")
    .description("How alike are the populations behind these samples?")
    .argument("[files...]", "a table with groups, or a file for each group; - or none for standard input")
    .version(version)
    .addHelpText("after", EXAMPLES)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error/, "howalike")) })
    .exitOverride();
  program
    .optionsGroup("What to compare:")
    .option("-a, --all", "every column, the most different first")
    .option("--columns <names>", "only these columns, or labels of the split, with commas between", list)
    .option("--value <column>", "the column of values; repeat it for columns side by side", each)
    .option("--group <column>", "the column of group labels")
    .option("--groups <labels>", "the groups to keep, in this order, with commas between", list)
    .option("--split <column>", "compare the groups within each label of this column")
    .option(
      "--filter <column=label>",
      "keep the rows with this label, or in a range such as age=18..65",
      filter,
    )
    .option("--control <group>", "compare each group with this one")
    .option("--against <value>", "compare with a fixed value", number);
  program
    .optionsGroup("Tolerance (by default 0.5 SD, and 25% where no value is negative):")
    .option("-t, --tolerance <limit>", "in percent, as 5%, or in SD, as 0.5sd; repeat it for both", tolerance)
    .option("--difference <amount>", "in the data's units", number)
    .option("--epsilon <m>", "on M, the squared distance of the densities", number)
    .option("--of <statistic>", "what a percentage or difference judges: mean, median, p99", statistic)
    .addOption(choice("--side <way>", "count only the later group being this", ["higher", "lower"]))
    .option("--shape-only", "let M alone judge the limit in SD")
    .option("--adjust", "adjust the directions for the number of pairs");
  program
    .optionsGroup("Design (each is guessed; --no-id, --no-paired and so on turn a guess off):")
    .option("--id <column>", "the column that names each value's unit, such as its patient")
    .option("--paired", "values in the same row belong together")
    .option("--serial", "each group is a series in time")
    .option("--time <column>", "the column that puts a series in order")
    .option("--count <column>", "the column that says how often each row occurred", each)
    .option("--weight <column>", "the column of survey weights");
  program
    .optionsGroup("Reading:")
    .option("--missing <codes>", "numbers or words that mean missing, with commas between", list)
    .option("--order <words>", "the words of an ordered scale, from low to high", list)
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--hidden", "read a workbook's hidden rows and columns too")
    .option("--header <line>", "the line of the headings; --no-header for none", number)
    .option("--separator <mark>", "between cells; tab for a tab", (text) => (text === "tab" ? "\t" : text))
    .addOption(choice("--decimal <mark>", "the decimal mark", [".", ","]))
    .option("--by-row", "each row is a group")
    .option("--single", "take each file as one sample")
    .option("--exact-labels", "keep apart labels that differ only in case or spaces");
  program
    .optionsGroup("Estimation:")
    .addOption(choice("--method <name>", "the estimator", ["auto", "series", "fourier", "dpm", "kde"]))
    .option("--log", "compare the logarithms")
    .option(
      "--bounds <least,greatest>",
      "the possible values, as 0,100 or 0,",
      (text) => range(text, ",") ?? refuse("like 0,100 or 0,"),
    )
    .option("--step <size>", "what the values were rounded to", number)
    .option("--draws <number>", "posterior draws", number)
    .option("--chains <number>", "Markov chains", number)
    .option("--seed <number>", "of the draws", number)
    .option("--workers <number>", "threads; it does not change the result", number)
    .option("--options <json>", "any other options of read and compare", json);
  program
    .optionsGroup("Output:")
    .addOption(format("json", "print the whole result as JSON"))
    .addOption(format("markdown", "print Markdown, for a pull request"))
    .addOption(format("csv", "print the numbers as CSV"))
    .option("--svg <path>", "write each chart to this folder, or the first to this .svg file")
    .option("--html <file>", "write a self-contained report")
    .option("--label <text>", 'what the values measure, as in "Time (ms)"')
    .addOption(choice("--fail-on <verdict>", "exit with 1 on this verdict", ["different", "not-similar"]));
  for (const role of ["group", "split", "id", "paired", "serial", "time", "count", "weight", "header"])
    program.addOption(new Option(`--no-${role}`).hideHelp());
  return program;
}

/** Throws a `CommanderError` once it has printed the help, the version or what is wrong. */
export function parseArguments(argv: string[], hasInput: boolean): Request {
  const program = command().parse(argv);
  if (program.args.length === 0 && !hasInput) program.help({ error: true });
  const { all, columns, json, markdown, csv, svg, html, label, failOn, workers, ...rest } = program.opts();
  const { tolerance, difference, epsilon, of, side, shapeOnly, options, ...named } = rest;
  const parts = Object.entries({ ...tolerance, difference, epsilon, of, side, shapeOnly });
  const given = Object.fromEntries(parts.filter(([, value]) => value !== undefined));
  return {
    ...{ all: all || columns !== undefined, columns, svg, html, label, failOn, workers },
    files: program.args.length > 0 ? program.args : ["-"],
    format: json ? "json" : markdown ? "markdown" : csv ? "csv" : "text",
    options: {
      ...options,
      ...named,
      ...(Object.keys(given).length > 0 && { tolerance: { ...options?.tolerance, ...given } }),
    },
  };
}
