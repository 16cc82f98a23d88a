// From a document's source to its groups.

import type { TableOptions } from "#wasm/wasm.js";
import { readBoxes } from "../element/boxes.js";
import { type Data, withoutOption } from "../element/data.js";
import { messageOf } from "../element/dom.js";
import { loadWasm } from "../engine/module.js";
import type { ReadResult } from "../engine/read.js";
import { type RunOptions, Table } from "../engine/table.js";
import type { Doc, TableSource } from "./document.js";
import { groupName } from "./edits.js";

/** A filter or a list of groups with nothing in it yet is not one for the reader. */
function settled({ filter = {}, groups, ...options }: TableOptions): TableOptions {
  const isEmpty = (value: unknown) =>
    typeof value === "object" && Object.values(value ?? {}).every((entry) => entry == null);
  return {
    ...options,
    filter: Object.fromEntries(Object.entries(filter).filter(([, condition]) => !isEmpty(condition))),
    groups: isEmpty(groups) ? undefined : groups,
  };
}

/** A filter may leave a ticked group without rows. The reader refuses that, but the tick should just wait. */
async function readTicked(
  table: Table,
  files: File[],
  options: TableOptions,
  run: RunOptions,
): Promise<ReadResult> {
  try {
    return await table.read(files, options, run);
  } catch (error) {
    if (!Array.isArray(options.groups) || run.signal?.aborted) throw error;
    const all = await table.read(files, { ...options, groups: undefined }, run);
    const groups = options.groups.filter((label) => all.found.some(({ name }) => name === label));
    return groups.length > 0 ? table.read(files, { ...options, groups }, run) : { ...all, groups: [] };
  }
}

async function groupsOf(source: TableSource, { groups, notes, problem }: ReadResult): Promise<Data> {
  if (problem) throw new Error(withoutOption(problem.message));
  if (groups.length === 0 || Object(source.options.groups).length === 0)
    throw new Error("Tick the groups to compare.");
  const most = (await loadWasm()).maxComparedGroups();
  if (groups.length > most)
    throw new Error(`There are ${groups.length} groups. Tick up to ${most} to compare.`);
  return {
    groups: groups.map((group) => ({ ...group, name: groupName(source, group.name) })),
    notes: notes.map((note) => ({ ...note, message: withoutOption(note.message) })),
  };
}

export class Loader {
  /** The present document's data. */
  data: Promise<Data> = Promise.resolve({ groups: [] });
  /** Holds the parsed files. */
  table = new Table();
  /** The latest reading of the present files. It outlasts options that fail, so that they can be mended. */
  reading: ReadResult | undefined;
  /** Why the present options give no reading. */
  failure = "";
  /** The share that is read, while a table is being read. */
  progress: number | undefined;

  readonly #onChange: () => void;
  #source: Doc["source"] | undefined;
  #read: Promise<ReadResult> | undefined;
  #abort = new AbortController();
  /** Files that were tried before they were opened, and the table that has parsed them. */
  #tried: { files: File[]; table: Table } | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  load({ source, origin }: Doc): void {
    const before = this.#source;
    if (source === before) return;
    this.#source = source;
    if (source.kind === "boxes") this.#use(undefined);
    const data = source.kind === "table" ? this.#loadTable(source, before) : readBoxes(source.boxes);
    this.data = data.then((it) => ({ ...it, notes: [...(origin.notes ?? []), ...(it.notes ?? [])] }));
    this.data.then(this.#onChange, this.#onChange);
  }

  /** Reads files without disturbing the present ones. A failure names its file. */
  async try(files: File[], signal: AbortSignal, onProgress: (share: number) => void): Promise<ReadResult> {
    const table = new Table();
    try {
      const reading = await table.read(files, {}, { signal, onProgress });
      signal.throwIfAborted();
      this.#tried?.table.close();
      this.#tried = { files, table };
      return reading;
    } catch (error) {
      table.close();
      const isNamed = files.some(({ name }) => messageOf(error).includes(name));
      const names = files.map(({ name }) => `“${name}”`).join(", ");
      throw isNamed ? error : new Error(`${names} could not be opened. ${messageOf(error)}`);
    }
  }

  #loadTable(source: TableSource, before: Doc["source"] | undefined): Promise<Data> {
    const earlier = before?.kind === "table" ? before : undefined;
    if (!this.#read || source.files !== earlier?.files || source.options !== earlier.options) {
      if (!source.files.some((file) => earlier?.files.includes(file))) this.#use(source.files);
      this.#read = this.#readTable(source);
    }
    return this.#read.then((reading) => groupsOf(source, reading));
  }

  /** Frees the tables that are not of `files`. */
  #use(files: File[] | undefined): void {
    this.#abort.abort();
    this.table.close();
    const tried = this.#tried;
    if (tried?.files !== files) tried?.table.close();
    this.table = tried && tried.files === files ? tried.table : new Table();
    this.#tried = this.#read = this.reading = this.progress = undefined;
  }

  async #readTable({ files, options }: TableSource): Promise<ReadResult> {
    this.#abort.abort();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    const onProgress = (share: number) => {
      if (signal.aborted) return;
      this.progress = share;
      this.#onChange();
    };
    this.progress = 0;
    this.failure = "";
    try {
      const reading = await readTicked(this.table, files, settled(options), { signal, onProgress });
      signal.throwIfAborted();
      this.reading = reading;
      return reading;
    } catch (error) {
      if (!signal.aborted) this.failure = messageOf(error);
      throw error;
    } finally {
      if (!signal.aborted) this.progress = undefined;
    }
  }
}
