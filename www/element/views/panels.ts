// All views of an analysis, and which of them show.

import type { Analysis } from "../analysis.js";
import { h } from "../dom.js";
import { exportView } from "./exports.js";
import { methodView } from "./method.js";
import { numbersView, pairsView } from "./tables.js";
import { toleranceView } from "./tolerance.js";
import { notesView, verdictView } from "./verdict.js";
import { type Change, chartCard, type View } from "./view.js";

const DEFAULT_PANELS = ["verdict", "densities", "distance", "pairs"];
export const PANELS = [...DEFAULT_PANELS, "differences", "numbers", "method", "export"];

export interface PanelOptions {
  /** The panels to show, or "all". */
  names: string[] | undefined;
  editable: boolean;
  readonly: boolean;
}

export class Panels {
  readonly element: HTMLElement;
  readonly #analysis: Analysis;
  readonly #data: HTMLElement;
  readonly #notes: View;
  /** Each view with its panel, and the number of groups that it needs. */
  readonly #views: [string, number, View][];
  #readonly = false;

  constructor(analysis: Analysis, editor: HTMLElement, change: Change) {
    const locked = () => this.#readonly;
    const chart = (name: "densities" | "difference" | "quantiles", title: string) =>
      chartCard(analysis, name, title, (figure) => figure[name]());
    this.#analysis = analysis;
    this.#data = h("div", { class: "card data", part: "card" }, editor);
    this.#notes = notesView(analysis);
    this.#views = [
      ["verdict", 0, verdictView(analysis)],
      ["densities", 1, chart("densities", "What do they look like?")],
      ["distance", 2, toleranceView(analysis, change, locked)],
      ["pairs", 3, pairsView(analysis)],
      ["differences", 2, chart("difference", "Where do they differ?")],
      ["differences", 2, chart("quantiles", "By how much?")],
      ["numbers", 1, numbersView(analysis, "groups", "The samples")],
      ["numbers", 2, numbersView(analysis, "measures", "Other measures")],
      ["method", 0, methodView(analysis, change, locked)],
      ["export", 1, exportView(analysis)],
    ];
    const cards = this.#views.map(([, , view]) => view.element);
    cards.splice(3, 0, this.#notes.element);
    this.element = h(
      "div",
      { class: "root" },
      h("div", { class: "panels", part: "panels" }, this.#data, ...cards),
    );
  }

  update({ names = DEFAULT_PANELS, editable, readonly }: PanelOptions): void {
    const { shown, phase, stale } = this.#analysis;
    const groups = shown?.result.groups.length ?? 0;
    this.#readonly = readonly;
    this.#data.hidden = !editable;
    this.element.classList.toggle("stale", stale);
    this.element.dataset.phase = phase;
    this.element.style.setProperty("--groups", `${groups}`);
    for (const [name, needs, view] of this.#views) {
      // Errors must be seen, whichever panels were asked for.
      const wanted = names.includes(name) || names.includes("all") || (name === "verdict" && !shown);
      view.element.hidden = !wanted || groups < needs || (name === "method" && !this.#analysis.wasm);
      if (needs > 0) view.element.classList.add("outcome");
      view.update();
    }
    this.#notes.update();
  }
}
