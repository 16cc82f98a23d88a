// The templates that the views share: a chart on its card, and a table.

import { html, nothing, type TemplateResult } from "lit-html";
import type { Chart, Figure, Outline, Settings, TextTable } from "#wasm/wasm.js";
import type { Analysis } from "../analysis.js";
import { type ChartOptions, ChartView } from "../chart-view.js";

/** Applies a reader's change of settings. */
export type Change = (change: Settings, dragging?: boolean) => void;

/** What every view of a result is a function of. */
export interface Scene {
  analysis: Analysis;
  /** Absent while there is no result to show. */
  outline: Outline | undefined;
  readonly: boolean;
  change: Change;
  charts: Charts;
  /** The names of the folding cards that are open. What the others hold need not be made. */
  open: Set<string>;
  /** Draws all views again, after a change that the analysis does not know of. */
  redraw(): void;
}

export interface ChartCard extends ChartOptions {
  /** Names the files that the chart is saved as. */
  name: string;
  /** The card's class and part; by default its name. */
  part?: string;
  classes?: string;
  title: string;
  /** The chart is made again when this changes, or when the draws, the pair, the control or the label do. */
  key?: unknown;
  make(figure: Figure): Chart | undefined;
  /** Stands between the title and the chart. */
  controls?: TemplateResult;
}

interface Held {
  card: ChartCard;
  view: ChartView;
  buttons: HTMLElement;
  drawn?: string;
  used: boolean;
}

/** Keeps each chart's canvas from one render to the next. */
export class Charts {
  readonly #held = new Map<string, Held>();

  constructor(private readonly analysis: Analysis) {}

  card(card: ChartCard): TemplateResult {
    const { name, part = name, classes = "", title, key, controls } = card;
    const held = this.#held.get(name) ?? this.#hold(card);
    const { revision, view } = this.analysis;
    const drawn = JSON.stringify([revision, view.pair, view.control, view.label, key]);
    if (drawn !== held.drawn)
      held.view.show(() => this.analysis.shown && card.make(this.analysis.shown.figure));
    Object.assign(held, { card, drawn, used: true });
    return html`<div class="card outcome chart-card ${part} ${classes}" part="card ${part}">
      <div class="card-head"><h2>${title}</h2>${held.buttons}</div>
      ${controls ?? nothing}${held.view.element}
    </div>`;
  }

  /** After a render: frees the charts that it did not show. */
  sweep(): void {
    for (const [name, held] of this.#held) {
      if (!held.used) held.view.clear();
      if (!held.used) this.#held.delete(name);
      held.used = false;
    }
  }

  #hold(card: ChartCard): Held {
    const view = new ChartView(
      card.onDrag && {
        onDrag: (value) => held.card.onDrag?.(value),
        onStep: (direction) => held.card.onStep?.(direction),
      },
    );
    const held: Held = { card, view, buttons: view.exportButtons(card.name), used: true };
    this.#held.set(card.name, held);
    return held;
  }
}

export function foldingCard(
  { open, redraw }: Scene,
  { name, title, hint, classes = "" }: { name: string; title: string; hint: string; classes?: string },
  content: TemplateResult,
): TemplateResult {
  const onToggle = ({ target }: Event) => {
    if ((target as HTMLDetailsElement).open) open.add(name);
    else open.delete(name);
    redraw();
  };
  return html`<details class="card ${name} ${classes}" part="card ${name}" ?open=${open.has(name)} @toggle=${onToggle}>
    <summary><h2>${title}</h2><span class="hint">${hint}</span></summary>
    <div class="stack">${content}</div>
  </details>`;
}

export interface RowOptions {
  /** What holds the name of a row. */
  header?(name: string, row: number): unknown;
  verdict?(row: number): string | undefined;
}

/** The inside of a <table>. */
export function tableParts({ head, rows }: TextTable, { header, verdict }: RowOptions = {}): TemplateResult {
  const line = ([name = "", ...cells]: string[], row: number) =>
    html`<tr data-verdict=${verdict?.(row) ?? nothing}>
      <th scope="row">${header?.(name, row) ?? name}</th>${head.slice(1).map((_, i) => html`<td>${cells[i]}</td>`)}
    </tr>`;
  return html`<thead><tr>${head.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>`;
}

/** A table that scrolls sideways if it must. */
export function table(label: string, cells: TextTable, options?: RowOptions): TemplateResult {
  return html`<div class="table" role="group" aria-label=${label} tabindex="0">
    <table>${tableParts(cells, options)}</table>
  </div>`;
}
