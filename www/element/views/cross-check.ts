// Runs every other estimator on the same data, for a table of their verdicts.

import { html, nothing, type TemplateResult } from "lit-html";
import type { Comparison, Method, PairResult } from "#wasm/wasm.js";
import { compare } from "../../engine/compare.js";
import { messageOf } from "../dom.js";
import { type Scene, table } from "./cards.js";
import { METHODS } from "./form.js";

const ALL = Object.keys(METHODS) as Method[];
const HEAD = ["Estimator", "Verdict", "P(within tolerance)", "Shift in SD"];

export class CrossCheck {
  /** Each estimator's pairs, or why it has none. */
  readonly #outcomes = new Map<Method, PairResult[] | string>();
  #run: AbortController | undefined;
  #checked: Comparison | undefined;

  /** Ends the check, unless it is of this result. */
  keepOnly(result: Comparison | undefined): void {
    if (result === this.#checked) return;
    this.#run?.abort();
    this.#outcomes.clear();
    this.#checked = undefined;
  }

  view(scene: Scene): TemplateResult {
    const { result, view, wasm } = scene.analysis;
    const outcomes = this.#outcomes;
    const pairs = ALL.map((method) => outcomes.get(method)).map((it) =>
      typeof it === "object" ? it[view.pair] : undefined,
    );
    const rows = ALL.map((method, i) => {
      const pair = pairs[i];
      if (!pair || !wasm) return [METHODS[method], `${outcomes.get(method) ?? "…"}`];
      const shift = pair.shift.length > 0 ? pair.shiftInterval.median.toFixed(2) : "–";
      return [METHODS[method], pair.verdict, wasm.formatChance(pair.probability), shift];
    });
    const agreeing = pairs.filter((pair) => pair?.verdict === result?.pairs[view.pair]?.verdict).length;
    const isFinished = outcomes.size === ALL.length;
    const isChecking = outcomes.size > 0 && !isFinished;
    const toggle = () => {
      this.keepOnly(undefined);
      if (result && !isChecking) this.#check(scene, result);
      scene.redraw();
    };
    return html`<div class="row">
        <button type="button" ?disabled=${!result?.pairs.length} @click=${toggle}>${
          isChecking ? "Stop the check" : "Check with the other estimators"
        }</button>
        <p role="status">${isFinished ? `The verdict holds under ${agreeing} of ${ALL.length} estimators.` : ""}</p>
      </div>
      ${
        outcomes.size > 0
          ? table("Verdicts by estimator", { head: HEAD, rows }, { verdict: (row) => pairs[row]?.verdict })
          : nothing
      }`;
  }

  async #check({ analysis, redraw }: Scene, result: Comparison): Promise<void> {
    this.#run = new AbortController();
    this.#checked = result;
    const [{ signal }, { settings, pairs }] = [this.#run, result];
    this.#outcomes.set(settings.method, pairs);
    for (const method of ALL.filter((other) => other !== settings.method)) {
      const options = { ...settings, method, overlay: false, keepDraws: false, signal };
      const outcome = await compare(analysis.data.groups, options).then(({ pairs }) => pairs, messageOf);
      if (signal.aborted) return;
      this.#outcomes.set(method, outcome);
      redraw();
    }
  }
}
