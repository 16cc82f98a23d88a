// What the views have in common. Each is built once, and `update` brings it in line with the analysis.

import { render } from "lit-html";
import type { Chart, Figure, TextTable } from "#wasm/wasm.js";
import type { Analysis } from "../analysis.js";
import { ChartView } from "../chart-view.js";
import { h } from "../dom.js";
import { tableParts } from "./cards.js";

export interface View {
  element: HTMLElement;
  update(): void;
}

export type { Change } from "./cards.js";

/** Runs `work` when `key` differs from the last time. */
export function whenChanged(): (key: unknown, work: () => void) => void {
  let last: string | undefined;
  return (key, work) => {
    const now = JSON.stringify(key);
    if (now === last) return;
    last = now;
    work();
  };
}

/** What a view that ignores the tolerance depends on. */
export function drawsKey({ shown, revision, view }: Analysis): unknown {
  return shown ? [revision, view.pair, view.control, view.label] : null;
}

export interface ChartCard extends View {
  heading: HTMLElement;
  chart: ChartView;
}

/** A chart under a heading, with its export buttons. */
export function chartCard(
  analysis: Analysis,
  name: string,
  title: string,
  make: (figure: Figure) => Chart | undefined,
): ChartCard {
  const chart = new ChartView();
  const heading = h("h2", {}, title);
  const head = h("div", { class: "card-head" }, heading, chart.exportButtons(name));
  const changed = whenChanged();
  return {
    element: h("div", { class: `card chart-card ${name}`, part: `card ${name}` }, head, chart.element),
    heading,
    chart,
    update() {
      changed(drawsKey(analysis), () => {
        if (analysis.shown) chart.show(() => analysis.shown && make(analysis.shown.figure));
        else chart.clear();
      });
    },
  };
}

/** Gives `parent` `count` children. Those that it has stay, and so keep the focus. */
export function resize<T extends Element>(parent: Element, count: number, make: (index: number) => T): T[] {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children] as T[];
}

export interface TableView {
  element: HTMLElement;
  show(table: TextTable | undefined): HTMLTableRowElement[];
}

/** A table that scrolls sideways if it must. */
export function tableView(label: string): TableView {
  const table = h("table");
  return {
    element: h("div", { class: "table", role: "group", "aria-label": label, tabindex: 0 }, table),
    show(cells = { head: [], rows: [] }) {
      render(tableParts(cells), table);
      return [...table.rows].slice(1);
    },
  };
}
