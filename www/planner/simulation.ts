// One plan as it is simulated, and how it is shown.

import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Aim, Goal, SampleSize } from "#wasm/wasm.js";
import { ChartView } from "../element/chart-view.js";
import { type Choice, menu } from "../element/controls.js";
import { copyButton, download, messageOf } from "../element/dom.js";
import type { Wasm } from "../engine/module.js";
import { sampleSize } from "../engine/sample-size.js";

const GOALS: Choice[] = [
  ["either", "any verdict"],
  ["similar", "“similar”"],
  ["different", "“different”"],
  ["higher", "“higher”"],
];
const POWERS = [50, 70, 80, 90, 95].map((percent): Choice => [`${percent / 100}`, `${percent}%`]);

/** The menus of the goal and of its chance. */
export function aimView({ goal = "either", power = 0.8 }: Aim, change: (aim: Aim) => void): TemplateResult {
  return html`<label>To reach ${menu("Goal", GOALS, goal, (goal) => change({ goal: goal as Goal }))}</label>
    <label>with a chance of ${menu("Chance", POWERS, `${power}`, (power) => change({ power: +power }))}</label>`;
}

function curveCsv({ goal, curve: { n, similar, different, higher } }: SampleSize): string {
  const undecided = similar.map((chance, i) => Math.max(0, 1 - chance - (different[i] ?? 0)));
  const columns = goal === "higher" ? { higher } : { similar, different, undecided };
  const row = (size: number, i: number) =>
    `${size.toFixed(1)},${Object.values(columns).map((chances) => chances[i]?.toFixed(3))}\n`;
  return `n,${Object.keys(columns)}\n${Array.from(n, row).join("")}`;
}

export class Simulation {
  #phase: "running" | "stopped" | "done" | "error" = "running";
  #advice: SampleSize | undefined;
  #message = "";
  #request: Parameters<typeof sampleSize> | undefined;
  #run: AbortController | undefined;
  readonly #chart = new ChartView();
  readonly #exports = this.#chart.exportButtons("sample-size");

  constructor(
    private readonly wasm: Wasm,
    private readonly redraw: () => void,
  ) {}

  start(...request: Parameters<typeof sampleSize>): void {
    this.end();
    this.#run = new AbortController();
    [this.#request, this.#phase, this.#advice] = [request, "running", undefined];
    const { signal } = this.#run;
    const show = (advice: SampleSize) => {
      if (signal.aborted) return;
      this.#advice = advice;
      this.#phase = advice.done ? "done" : "running";
      this.#chart.show(() => this.wasm.chanceChart(advice));
      this.redraw();
    };
    const fail = (error: unknown) => {
      if (signal.aborted) return;
      [this.#phase, this.#message, this.#advice] = ["error", messageOf(error), undefined];
      this.redraw();
    };
    sampleSize(request[0], { ...request[1], signal, onUpdate: show }).then(show, fail);
    this.redraw();
  }

  /** Ends the work, and frees the chart. */
  end(): void {
    this.#run?.abort();
    this.#chart.clear();
  }

  readonly #toggle = (): void => {
    if (this.#phase !== "running") {
      if (this.#request) this.start(...this.#request);
      return;
    }
    this.#run?.abort();
    this.#phase = "stopped";
    this.redraw();
  };

  #words(): [string, string] {
    const advice = this.#advice;
    if (this.#phase === "error") return ["Cannot plan", this.#message];
    if (this.#phase === "stopped" && !advice?.n) return ["Stopped", "No size had been found yet."];
    if (this.#phase === "stopped" && advice)
      return [advice.headline, `${advice.sentence} It was stopped early.`];
    return advice ? [advice.headline, advice.sentence] : ["Simulating…", ""];
  }

  /** `controls` stand under the words. */
  view(controls: unknown): TemplateResult {
    const [advice, phase, [headline, sentence]] = [this.#advice, this.#phase, this.#words()];
    const isRunning = phase === "running";
    const hasPlan = advice && (phase === "done" || (phase === "stopped" && advice.n));
    const save = () => advice && download("sample-size.csv", curveCsv(advice), "text/csv");
    const copy = () => copyButton("Copy the paragraph", () => this.#advice?.protocol ?? "");
    return html`<div class="advice" data-phase=${phase}>
      <div class="advice-words">
        <h3 class=${phase === "error" ? "error" : ""}>${headline}</h3>
        <p>${sentence}</p>
        <p class="unseen" role="status">${isRunning ? "" : `${headline}. ${sentence}`}</p>
        ${controls}
        <div class="row" ?hidden=${!isRunning && phase !== "stopped"}>
          <button type="button" @click=${this.#toggle}>${isRunning ? "Stop" : "Start again"}</button>
          <progress aria-label="Simulating" .value=${advice?.progress ?? 0}></progress>
        </div>
        ${
          hasPlan
            ? html`<details>
                <summary>A paragraph for a protocol</summary>
                <p class="protocol">${advice.protocol}</p>
                <div class="row">
                  ${guard([], copy)}
                  <button type="button" ?hidden=${advice.studies === 0} @click=${save}>Chances (CSV)</button>
                </div>
              </details>`
            : nothing
        }
      </div>
      <div class="advice-chart" ?hidden=${!isRunning && !advice?.studies}>${this.#exports}${this.#chart.element}</div>
    </div>`;
  }
}
