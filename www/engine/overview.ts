// `overview`: every column of a table at once (src/overview), on the pool's threads.

import type { Outcomes, Overview, Reading, Settings, TableOptions } from "#wasm/wasm.js";
import { type WorkOptions, withDriver } from "./driver.js";
import { type Input, listOf } from "./input.js";
import { threads } from "./pool.js";
import { Table } from "./table.js";

export interface OverviewResult extends Overview {
  /** The list as CSV. `JSON.stringify` leaves it out. */
  readonly csv: string;
}

export interface ListOptions extends WorkOptions<Overview> {
  /** Lists only the columns, or the labels of the split, with these names. */
  columns?: readonly string[];
}

export interface OverviewOptions extends TableOptions, Settings, ListOptions {}

/** A problem with the column that the reader guessed. Each column meets its own in its row. */
const OF_ONE_COLUMN = ["no-values", "mixed-units", "ambiguous-decimal"];

/** Compares every column of two tables, or of one table's groups; with `split`, every label of that. */
export async function overview(
  inputs: Input | Iterable<Input>,
  options: OverviewOptions = {},
): Promise<OverviewResult> {
  const { workers, onUpdate, signal, columns, ...given } = options ?? {};
  const [roles, settings] = await sortOptions(given, workers);
  const table = new Table();
  try {
    const reading = await table.read(listOf(inputs), roles, { workers, signal });
    return await overviewOf(table, reading, settings, { workers, onUpdate, signal, columns });
  } finally {
    table.close();
  }
}

/** Parts the options of `read` from those of `compare`. It starts the workers, too. */
export async function sortOptions(
  options: TableOptions & Settings,
  workers: number | undefined,
): Promise<[TableOptions, Settings]> {
  const [entries, pool] = [Object.entries(structuredClone(options)), threads(workers)];
  for (const thread of pool) thread.warm();
  const known = await pool[0].call("defaultSettings");
  const roles = Object.fromEntries(entries.filter(([key]) => !(key in known) || key === "serial"));
  const settings = Object.fromEntries(entries.filter(([key]) => key in known));
  await pool[0].call("checkSettings", settings);
  return [roles, settings];
}

/** Whether a reading has groups to hold against each other in every column. */
export function hasGroups({ roles }: Reading): boolean {
  return roles.group !== false;
}

/** Whether the outcomes are the labels of a split, which are never pooled, and not columns. */
export function isSplit({ roles }: Reading, { outcomes }: Outcomes): boolean {
  return roles.group !== false && roles.split !== false && outcomes[0]?.options.split === false;
}

/** The overview of a table's last reading, which it leaves as it is. */
export async function overviewOf(
  table: Table,
  reading: Reading,
  settings: Settings,
  { columns, ...work }: ListOptions,
): Promise<OverviewResult> {
  const all = await table.outcomes();
  const { problem } = reading;
  if (problem && !(OF_ONE_COLUMN.includes(problem.code) && all.outcomes.length > 0))
    throw Object.assign(new Error(problem.message), { code: problem.code });
  if (!hasGroups(reading) && settings.against === undefined)
    throw new Error("An overview needs two tables, or one table and its column of groups, `group`.");
  if (columns !== undefined && !Array.isArray(columns))
    throw new Error("The option columns must be a list of names.");
  const unknown = columns?.find((name) => !all.outcomes.some((outcome) => outcome.name === name));
  if (unknown !== undefined) throw new Error(`There is nothing named “${unknown}” to compare.`);
  const asked = columns
    ? { outcomes: all.outcomes.filter(({ name }) => columns.includes(name)), skipped: [] }
    : all;

  return withDriver(work, async (driver) => {
    const { run, home } = await table.lend(async (reader, home) => ({
      run: await driver.hold(reader.derive("overview", asked, settings)),
      home,
    }));
    // The run lives with the table. That thread comes first, and so works without sending its columns.
    driver.threads.sort((a, b) => Number(b === home) - Number(a === home));
    const estimate = () => run.call("summary").then((list) => (list.done ? undefined : list));
    const onFirstThread = driver.threads[0] === home;
    await driver.run(run, { onFirstThread }, (thread) => thread.create("OverviewExecutor"), estimate);
    const [list, csv] = await Promise.all([run.call("summary"), run.call("csv")]);
    if (list.total === 0) {
      const why = list.skipped.slice(0, 5).map(({ name, explanation }) => ` “${name}”: ${explanation}.`);
      throw new Error(`There is nothing to compare.${why.join("")}`);
    }
    return Object.defineProperty(list, "csv", { value: csv }) as OverviewResult;
  });
}
