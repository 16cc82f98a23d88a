// "Method and checks": the settings, the diagnostics, and the verdict under the other estimators.

import { html, nothing, type TemplateResult } from "lit-html";
import type { Analysis } from "../analysis.js";
import { foldingCard, type Scene, table } from "./cards.js";
import type { CrossCheck } from "./cross-check.js";
import { METHODS } from "./form.js";

function health({ result, phase }: Analysis): string {
  if (!result) return phase === "running" ? "sampling" : "";
  const state = result.converged ? "converged" : "not converged";
  const { method, bounds, log } = result.settings;
  const [lower, upper] = bounds;
  const parts = [
    METHODS[method],
    lower != null && `lower bound ${lower}`,
    upper != null && `upper bound ${upper}`,
    log && "log scale",
    `${result.draws.toLocaleString("en")} draws`,
    state,
  ];
  return parts.filter(Boolean).join(" · ");
}

function checks(scene: Scene, crossCheck: CrossCheck): unknown {
  const figure = scene.analysis.shown?.figure;
  if (!figure || !scene.open.has("method")) return nothing;
  const trace = (title: string, i: number) =>
    scene.charts.card({ name: `check-${i + 1}`, title, make: (it) => it.check(i) });
  return html`<div class="stack outcome">
    ${crossCheck.view(scene)}
    ${table("Diagnostics", figure.table("checks"))}
    <p class="hint">Chains agree when R-hat is near 1. Each pair's probability is uncertain by its Monte Carlo error.</p>
    <div class="traces">${figure.checkTitles().map(trace)}</div>
  </div>`;
}

export function methodView(scene: Scene, form: HTMLElement, crossCheck: CrossCheck): TemplateResult {
  const card = { name: "method", title: "Method and checks", hint: health(scene.analysis) };
  return foldingCard(scene, card, html`${form}${checks(scene, crossCheck)}`);
}
