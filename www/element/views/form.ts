// The settings, as a form. A value that the engine refuses stays in its field, and never becomes a setting.

import { html, nothing, render, type TemplateResult } from "lit-html";
import type { BandwidthRule, DpmPrior, Method, Settings } from "#wasm/wasm.js";
import type { Wasm } from "../../engine/module.js";
import { type Analysis, resolveSettings } from "../analysis.js";
import { menu, numberField, tick } from "../controls.js";
import { h } from "../dom.js";
import { withUnitsKept } from "../units.js";
import type { Change, View } from "./view.js";

export const METHODS: Record<Method, string> = {
  auto: "Automatic",
  series: "Adaptive series",
  fourier: "Fourier series (Inacio)",
  dpm: "Dirichlet process mixture",
  kde: "Kernel density estimate",
};
const RULES: Record<BandwidthRule | "manual", string> = {
  sj: "Sheather–Jones",
  silverman: "Silverman",
  scott: "Scott",
  cv: "Cross-validated",
  manual: "Manual",
};
const PRIORS: Record<DpmPrior, string> = { default: "Free of units", paper: "Gong, Chan and Liu" };

function fields(analysis: Analysis, wasm: Wasm, apply: (change: Settings) => void): TemplateResult {
  const checked = (change: Settings) => {
    wasm.checkSettings({ ...analysis.settings, ...change });
    apply(change);
  };
  const { method, bounds, log, overlay, fourier, dpm, kde, ...all } = resolveSettings(
    analysis.settings,
    wasm,
  );
  const number = (
    label: string,
    value: number | null | undefined,
    make: (value?: number) => Settings,
    placeholder?: string,
  ) =>
    html`<label>${label}${numberField({ wasm, label, value, placeholder, set: (x) => checked(make(x)) })}</label>`;
  const choice = <T extends string>(
    label: string,
    names: Record<T, string>,
    value: T | undefined,
    make: (value: T) => Settings,
  ) =>
    html`<label class="wide">${label}${menu(label, Object.entries(names), value ?? "", (it) => apply(make(it as T)))}</label>`;
  const flag = (label: string, isOn: boolean | null | undefined, make: (isOn: boolean) => Settings) =>
    tick(label, Boolean(isOn), () => apply(make(!isOn)));
  const row = (isShown: boolean, ...content: unknown[]) =>
    isShown ? html`<div class="fields">${content}</div>` : nothing;
  /** A part of the settings with one entry changed. An undefined one goes back to its default. */
  const within = (part: "fourier" | "kde", key: string) => (value: unknown) => {
    const entries = Object.entries({ ...analysis.settings[part], [key]: value });
    return { [part]: Object.fromEntries(entries.filter((entry) => entry[1] !== undefined)) };
  };
  const { bandwidth } = kde;
  const setBandwidth = within("kde", "bandwidth");
  const lastBandwidth = () => Number((analysis.shown?.result.groups[0]?.bandwidth ?? 1).toPrecision(3));
  const isRunning = analysis.phase === "running";
  const toggle = () => (isRunning ? analysis.stop() : analysis.start());

  return html`
    ${row(
      true,
      choice("Estimator", METHODS, method, (method) => ({ method })),
      number("Lower bound", bounds[0], (x) => ({ bounds: [x ?? null, bounds[1]] }), "none"),
      number("Upper bound", bounds[1], (x) => ({ bounds: [bounds[0], x ?? null] }), "none"),
      flag("Log scale", log, (log) => ({ log })),
      method === "kde" ? nothing : flag("Overlay a kernel estimate", overlay, (overlay) => ({ overlay })),
    )}
    ${row(
      true,
      number("Step (0: none)", all.step, (step) => ({ step }), "automatic"),
      number("Against a value", all.against, (against) => ({ against }), "none"),
      flag("Series in time", all.serial, (serial) => ({ serial })),
      analysis.data.groups.length > 2 || all.adjust
        ? flag("Control false directions over all pairs", all.adjust, (adjust) => ({ adjust }))
        : nothing,
    )}
    ${row(
      method === "fourier",
      number("Smoothness p", fourier.p, within("fourier", "p")),
      number("Penalty γ", fourier.gamma, within("fourier", "gamma")),
      number("Largest I", fourier.maxTerms, within("fourier", "maxTerms")),
      number("Fixed I", fourier.terms, within("fourier", "terms"), "averaged"),
    )}
    ${row(
      method === "dpm",
      choice("Prior", PRIORS, dpm.prior, (prior) => ({ dpm: { prior } })),
    )}
    ${row(
      method === "kde" || overlay,
      choice("Bandwidth rule", RULES, typeof bandwidth === "number" ? "manual" : bandwidth, (rule) =>
        setBandwidth(rule === "manual" ? lastBandwidth() : rule),
      ),
      typeof bandwidth === "number" ? number("Kernel SD", bandwidth, setBandwidth) : nothing,
      flag("Reflect at the bounds", kde.reflect, within("kde", "reflect")),
    )}
    ${row(
      true,
      number("Draws", all.draws, (draws) => ({ draws })),
      number("Chains", all.chains, (chains) => ({ chains })),
      number("Seed", all.seed, (seed) => ({ seed })),
      html`<button type="button" @click=${() => apply({ seed: wasm.randomSeed() })}>New seed</button>`,
      html`<button type="button" ?hidden=${!isRunning && analysis.phase !== "stopped"} @click=${toggle}
        >${isRunning ? "Stop sampling" : "Sample again"}</button>`,
    )}`;
}

export function formView(analysis: Analysis, change: Change, locked: () => boolean): View {
  // One field's value may have been refused only for another's, which has now changed.
  const retry = ({ target }: Event) => {
    for (const input of element.querySelectorAll("[aria-invalid=true]"))
      if (input !== target) input.dispatchEvent(new Event("change"));
  };
  const element: HTMLFieldSetElement = h("fieldset", { "aria-label": "Settings", onchange: retry });
  /** What the latest change brought with it, and the data that it was about. */
  let remarks = { texts: [] as string[], about: analysis.given };

  function apply(wanted: Settings): void {
    const { settings, shown, given } = analysis;
    const kept = withUnitsKept(settings, wanted, () => shown?.figure.convertedTolerance());
    remarks = { texts: kept.remarks, about: given };
    change(kept.change);
  }

  function update(): void {
    const { wasm, phase, message, given } = analysis;
    element.disabled = locked();
    render(
      html`${wasm ? fields(analysis, wasm, apply) : nothing}
        <p class="hint remarks" role="status">${remarks.about === given ? remarks.texts.join(" ") || nothing : nothing}</p>
        <p class="error">${phase === "error" ? message : nothing}</p>`,
      element,
    );
  }
  return { element, update };
}
