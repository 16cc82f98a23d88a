// Beside an undecided verdict: how many more values would settle it.

import { html, nothing } from "lit-html";
import type { Aim } from "#wasm/wasm.js";
import type { Analysis } from "../element/analysis.js";
import { type Choice, menu, numberField } from "../element/controls.js";
import { aimView, Simulation } from "./simulation.js";

const STUDIES: Choice[] = [
  ["true", "adding to these values"],
  ["false", "in a new study"],
];

export class FollowUp {
  #open: { simulation: Simulation; subject: string; aim: Aim } | undefined;
  #redraw = (): void => {};

  /** `root` holds the views. */
  constructor(
    private readonly analysis: Analysis,
    private readonly root: HTMLElement,
  ) {}

  /** What a plan is about; nothing if there is no undecided verdict. */
  #subject(): string | undefined {
    const { result, revision, view } = this.analysis;
    if (result?.pairs[view.pair]?.verdict !== "undecided") return undefined;
    return JSON.stringify([revision, view.pair, result.settings.tolerance]);
  }

  #start(change: Aim): void {
    const { result, data, settings, view, wasm } = this.analysis;
    const [pair, subject] = [result?.pairs[view.pair], this.#subject()];
    if (!pair || !subject || !wasm) return;
    const simulation = this.#open?.simulation ?? new Simulation(wasm, () => this.#redraw());
    const aim = { more: true, ...this.#open?.aim, ...change };
    this.#open = { simulation, subject, aim };
    const groups = [pair.a, pair.b].flatMap((name) => data.groups.filter((group) => group.name === name));
    const against = groups.length === 1 ? settings.against : undefined;
    simulation.start(groups, { ...settings, control: undefined, against, ...aim });
  }

  #close(): void {
    this.#open?.simulation.end();
    this.#open = undefined;
  }

  readonly #ask = (): void => {
    if (!this.#open) this.#start({});
    const card = this.root.querySelector<HTMLElement>(".plan");
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
  };

  readonly #dismiss = (): void => {
    this.#close();
    this.#redraw();
    this.root.querySelector<HTMLElement>(".ask-plan")?.focus();
  };

  button(): unknown {
    if (!this.#subject()) return nothing;
    return html`<button type="button" class="ask-plan" @click=${this.#ask}>How many more would settle it?</button>`;
  }

  /** A plan ends with the result and the tolerance that it was made for. */
  card(redraw: () => void): unknown {
    this.#redraw = redraw;
    if (this.#open?.subject !== this.#subject()) this.#close();
    if (!this.#open) return nothing;
    const [{ simulation, aim }, { result, wasm }] = [this.#open, this.analysis];
    const change = (aim: Aim) => this.#start(aim);
    const isNested = result?.units.repeated && result.design !== "serial";
    const label = `Values in each new ${result?.units.unitName ?? "unit"}`;
    const set = (valuesPerUnit: number | undefined) => change({ valuesPerUnit });
    const each = () => numberField({ wasm, label, value: aim.valuesPerUnit, placeholder: "as now", set });
    const controls = html`<div class="row">
      ${aimView(aim, change)}
      ${menu("Study", STUDIES, `${aim.more}`, (more) => change({ more: more === "true" }))}
      ${isNested ? html`<label>${label} ${each()}</label>` : nothing}
    </div>`;
    return html`<section class="card plan" part="card plan" tabindex="-1" aria-label="Sample size">
      <div class="card-head">
        <h2>How many would it take?</h2>
        <button type="button" class="quiet" @click=${this.#dismiss}>Close</button>
      </div>
      ${simulation.view(controls)}
    </section>`;
  }
}
