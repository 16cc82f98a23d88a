// For views that are built once and then updated, such as the form and the lab's cards.

import { render } from "lit-html";
import type { TextTable } from "#wasm/wasm.js";
import { h } from "../dom.js";
import { tableParts } from "./cards.js";

export interface View {
  element: HTMLElement;
  update(): void;
}

export type { Change } from "./cards.js";

/** Gives `parent` `count` children. Those that it has stay, and so keep the focus. */
export function resize<T extends Element>(parent: Element, count: number, make: (index: number) => T): T[] {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children] as T[];
}

export interface TableView {
  element: HTMLElement;
  show(table: TextTable | undefined): void;
}

/** A table that scrolls sideways if it must. */
export function tableView(label: string): TableView {
  const table = h("table");
  return {
    element: h("div", { class: "table", role: "group", "aria-label": label, tabindex: 0 }, table),
    show: (cells = { head: [], rows: [] }) => render(tableParts(cells), table),
  };
}
