// What the views have in common. Each is built once, and `update` brings it in line with the analysis.

import type { Chart, Figure, Settings, Table } from "#wasm/wasm.js";
import type { Analysis } from "../analysis.js";
import { type ChartOptions, ChartView } from "../chart-view.js";
import { h, setText } from "../dom.js";

export interface View {
  element: HTMLElement;
  update(): void;
}

/** Applies a reader's change of settings. */
export type Change = (change: Settings, dragging?: boolean) => void;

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

/** A chart under a heading, with its export buttons. A chart that can be dragged follows the tolerance. */
export function chartCard(
  analysis: Analysis,
  name: string,
  title: string,
  make: (figure: Figure) => Chart | undefined,
  options: ChartOptions = {},
): ChartCard {
  const chart = new ChartView(options);
  const heading = h("h2", {}, title);
  const head = h("div", { class: "card-head" }, heading, chart.exportButtons(name));
  const changed = whenChanged();
  return {
    element: h("div", { class: `card chart-card ${name}`, part: `card ${name}` }, head, chart.element),
    heading,
    chart,
    update() {
      const tolerance = options.onDrag && [analysis.shown?.result.settings.tolerance, analysis.view.reach];
      changed([drawsKey(analysis), tolerance], () => {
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
  show(table: Table | undefined): HTMLTableRowElement[];
}

/** A table that scrolls sideways if it must. `header` makes what holds the name of a row. */
export function tableView(label: string, header: (row: number) => HTMLElement = () => h("span")): TableView {
  const [head, body] = [h("tr"), h("tbody")];
  const table = h("table", {}, h("thead", {}, head), body);
  return {
    element: h("div", { class: "table", role: "group", "aria-label": label, tabindex: 0 }, table),
    show({ head: titles, rows } = { head: [], rows: [] }) {
      const write = (cells: Element[], texts: string[] = []) => {
        for (const [i, cell] of cells.entries()) setText(cell.firstElementChild ?? cell, texts[i] ?? "");
      };
      write(
        resize(head, titles.length, () => h("th", { scope: "col" })),
        titles,
      );
      const lines = resize(body, rows.length, () => h("tr"));
      for (const [row, line] of lines.entries()) {
        const cell = (column: number) => (column > 0 ? h("td") : h("th", { scope: "row" }, header(row)));
        write(resize(line, titles.length, cell), rows[row]);
      }
      return lines;
    },
  };
}

/** Sets the options of a menu, as values with their labels. */
export function setOptions(select: HTMLSelectElement, options: [string, string][], chosen: string): void {
  for (const [i, option] of resize(select, options.length, () => h("option")).entries()) {
    const [value = "", label = ""] = options[i] ?? [];
    option.value = value;
    setText(option, label);
  }
  select.value = chosen;
}
