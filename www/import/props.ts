// What the views of a table show, and how they ask for a change.

import { html, type TemplateResult } from "lit-html";
import type { TableOptions } from "#wasm/wasm.js";
import { type Choice, menu } from "../element/controls.js";
import type { Wasm } from "../engine/module.js";
import type { ReadResult } from "../engine/read.js";
import type { Table } from "../engine/table.js";

export interface TableProps {
  files: File[];
  options: TableOptions;
  table: Table;
  /** The latest reading, which may be of earlier options. */
  reading: ReadResult | undefined;
  /** Why the present options give no reading. */
  failure: string;
  /** The share that is read, while the table is being read. */
  progress: number | undefined;
  wasm: Wasm | undefined;
  isWide: boolean;
  /** Whether the user has chosen to treat all values as independent. */
  ignoresDesign: boolean;
  /** What stands in the name field of the group with this label. */
  typedName(label: string): string;
  rename(label: string, name: string): void;
  change(options: TableOptions): void;
  addFile(): void;
  removeFile(file: File): void;
  widen(isWide: boolean): void;
  editValues(): void;
  redraw(): void;
}

export type ReadProps = TableProps & { reading: ReadResult };

export const choiceOf = (name: string): Choice => [name, name];
export const listOf = (names: unknown): string[] => [names ?? []].flat().map(String);
export const toggled = (names: string[], name: string): string[] =>
  names.includes(name) ? names.filter((other) => other !== name) : [...names, name];

/** A menu under its label. */
export function picker(...args: Parameters<typeof menu>): TemplateResult {
  return html`<label><span>${args[0]}</span>${menu(...args)}</label>`;
}

/** State that a view keeps for as long as its table is open, such as a search. It is no part of the document. */
export function perTable<T>(make: () => T): (table: Table) => T {
  const states = new WeakMap<Table, T>();
  return (table) => {
    const state = states.get(table) ?? make();
    states.set(table, state);
    return state;
  };
}
