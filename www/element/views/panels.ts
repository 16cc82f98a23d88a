// All views of an analysis, and which of them show.

import { html, nothing, render } from "lit-html";
import type { ChartKind } from "#wasm/wasm.js";
import { FollowUp } from "../../planner/follow-up.js";
import type { Analysis } from "../analysis.js";
import { h } from "../dom.js";
import { Charts, type Scene } from "./cards.js";
import { CrossCheck } from "./cross-check.js";
import { exportView } from "./exports.js";
import { formView } from "./form.js";
import { methodView } from "./method.js";
import { numbersView, pairsView } from "./tables.js";
import { toleranceCards } from "./tolerance.js";
import { notesView, verdictView } from "./verdict.js";
import type { Change, View } from "./view.js";

const DEFAULT_PANELS = ["verdict", "densities", "distance", "pairs"];
export const PANELS = [...DEFAULT_PANELS, "differences", "numbers", "method", "export"];

export interface PanelOptions {
  /** The panels to show, or "all". */
  names: string[] | undefined;
  editable: boolean;
  readonly: boolean;
}

function chartView({ analysis, outline, charts }: Scene, kind: ChartKind): unknown {
  const title = outline?.charts.find(([other]) => other === kind)?.[1];
  const key = kind === "quantiles" && analysis.shown?.result.settings.tolerance;
  return title ? charts.card({ name: kind, title, key, make: (figure) => figure.chart(kind) }) : nothing;
}

export class Panels {
  readonly element = h("div", { class: "root" });
  readonly #charts: Charts;
  readonly #followUp: FollowUp;
  readonly #form: View;
  readonly #crossCheck = new CrossCheck();
  readonly #open = new Set<string>();
  #options: PanelOptions = { names: undefined, editable: false, readonly: false };

  constructor(
    private readonly analysis: Analysis,
    private readonly editor: HTMLElement,
    private readonly change: Change,
  ) {
    this.#charts = new Charts(analysis);
    this.#followUp = new FollowUp(analysis, this.element);
    this.#form = formView(analysis, change, () => this.#options.readonly);
  }

  update(options: PanelOptions): void {
    const { analysis, change, editor, element } = this;
    const { names = DEFAULT_PANELS, editable, readonly } = options;
    const { shown, phase, stale, wasm } = analysis;
    const outline = shown?.figure.outline();
    const redraw = () => this.update(this.#options);
    const scene: Scene = {
      analysis,
      outline,
      readonly,
      change,
      charts: this.#charts,
      open: this.#open,
      redraw,
    };
    const has = (name: string) => names.includes(name) || names.includes("all");
    const panel = (name: string, view: () => unknown) => (has(name) ? view() : nothing);
    const charts = (...kinds: ChartKind[]) => kinds.map((kind) => chartView(scene, kind));
    // Errors must be seen, whichever panels were asked for.
    const hasVerdict = has("verdict") || !shown;
    const [mainLimit = nothing, ...otherLimits] = has("distance") ? toleranceCards(scene) : [];

    this.#options = options;
    this.#crossCheck.keepOnly(analysis.result);
    element.classList.toggle("stale", stale);
    element.dataset.phase = phase;
    element.style.setProperty("--groups", `${outline?.listed ?? 0}`);
    render(
      html`<div class="panels" part="panels">
        <div class="card data" part="card" ?hidden=${!editable}>${editor}</div>
        ${hasVerdict ? verdictView(scene, this.#followUp.button()) : nothing}
        ${panel("densities", () => charts("densities"))}
        ${mainLimit}
        ${this.#followUp.card(redraw)}
        ${notesView(scene, hasVerdict)}
        ${panel("pairs", () => pairsView(scene))}
        ${panel("densities", () => charts("units", "changes"))}
        ${otherLimits}
        ${panel("differences", () => charts("quantiles", "difference"))}
        ${panel("numbers", () => (["groups", "effects", "measures"] as const).map((it) => numbersView(scene, it)))}
        ${panel("method", () => (wasm ? methodView(scene, this.#form.element, this.#crossCheck) : nothing))}
        ${panel("export", () => exportView(scene))}
      </div>`,
      element,
    );
    this.#charts.sweep();
    this.#form.update();
  }
}
