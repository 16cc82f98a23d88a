// The settings, as a form. The engine checks their values.

import type { BandwidthRule, DpmPrior, Method, Settings } from "#wasm/wasm.js";
import { type Analysis, resolveSettings } from "../analysis.js";
import { button, h, setText } from "../dom.js";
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

type All = Required<Settings>;

export function formView(analysis: Analysis, change: Change, locked: () => boolean): View {
  const now = (): All | undefined => analysis.wasm && resolveSettings(analysis.settings, analysis.wasm);
  const writers: ((settings: All) => void)[] = [];
  const apply = (make: (settings: All) => Settings) => {
    const settings = now();
    if (settings) change(make(settings));
  };

  /** `get` gives undefined to an empty box. Emptied, the box sets undefined. */
  function number(
    label: string,
    get: (settings: All) => number | null | undefined,
    set: (value: number | undefined, settings: All) => Settings,
    placeholder = "",
  ): HTMLElement {
    const input = h("input", { type: "number", step: "any", placeholder });
    input.onchange = () => {
      if (!input.reportValidity()) return;
      written = Number.NaN;
      apply((settings) => set(input.value === "" ? undefined : input.valueAsNumber, settings));
    };
    let written: number | null | undefined = Number.NaN;
    writers.push((settings) => {
      if (get(settings) !== written) input.value = `${get(settings) ?? ""}`;
      written = get(settings);
    });
    return h("label", {}, label, input);
  }

  function menu<T extends string>(
    label: string,
    options: Record<T, string>,
    get: (settings: All) => T | undefined,
    set: (value: T, settings: All) => Settings,
  ): HTMLElement {
    const choices = Object.entries<string>(options).map(([value, text]) => h("option", { value }, text));
    const onchange = () => apply((settings) => set(select.value as T, settings));
    const select: HTMLSelectElement = h("select", { onchange, "aria-label": label }, ...choices);
    writers.push((settings) => Object.assign(select, { value: get(settings) }));
    return h("label", { class: "wide" }, label, select);
  }

  function box(
    label: string,
    get: (settings: All) => boolean | undefined,
    set: (value: boolean, settings: All) => Settings,
  ): HTMLElement {
    const input: HTMLInputElement = h("input", {
      type: "checkbox",
      onchange: () => apply((all) => set(input.checked, all)),
    });
    writers.push((settings) => Object.assign(input, { checked: get(settings) }));
    return h("label", { class: "tick" }, input, label);
  }

  function only(when: (settings: All) => boolean, element: HTMLElement): HTMLElement {
    writers.push((settings) => Object.assign(element, { hidden: !when(settings) }));
    return element;
  }

  /** A part of the settings with one entry changed. An undefined one goes back to its default. */
  const within = (part: "fourier" | "kde", key: string) => (value: unknown) => {
    const entries = Object.entries({ ...analysis.settings[part], [key]: value });
    return { [part]: Object.fromEntries(entries.filter((entry) => entry[1] !== undefined)) };
  };
  const row = (...fields: HTMLElement[]) => h("div", { class: "fields" }, ...fields);
  const manual = ({ kde }: All) => (typeof kde.bandwidth === "number" ? kde.bandwidth : undefined);
  const lastBandwidth = () => Number((analysis.shown?.result.groups[0]?.bandwidth ?? 1).toPrecision(3));
  const setBandwidth = within("kde", "bandwidth");

  const error = h("p", { class: "error" });
  const element = h(
    "fieldset",
    { "aria-label": "Settings" },
    row(
      menu(
        "Estimator",
        METHODS,
        (s) => s.method,
        (method) => ({ method }),
      ),
      number(
        "Lower bound",
        (s) => s.bounds[0],
        (x, s) => ({ bounds: [x ?? null, s.bounds[1]] }),
        "none",
      ),
      number(
        "Upper bound",
        (s) => s.bounds[1],
        (x, s) => ({ bounds: [s.bounds[0], x ?? null] }),
        "none",
      ),
      box(
        "Log scale",
        (s) => s.log,
        (log) => ({ log }),
      ),
      only(
        (s) => s.method !== "kde",
        box(
          "Overlay a kernel estimate",
          (s) => s.overlay,
          (overlay) => ({ overlay }),
        ),
      ),
    ),
    only(
      (s) => s.method === "fourier",
      row(
        number("Smoothness p", (s) => s.fourier.p, within("fourier", "p")),
        number("Penalty γ", (s) => s.fourier.gamma, within("fourier", "gamma")),
        number("Largest I", (s) => s.fourier.maxTerms, within("fourier", "maxTerms")),
        number("Fixed I", (s) => s.fourier.terms, within("fourier", "terms"), "averaged"),
      ),
    ),
    only(
      (s) => s.method === "dpm",
      row(
        menu(
          "Prior",
          PRIORS,
          (s) => s.dpm.prior,
          (prior) => ({ dpm: { prior } }),
        ),
      ),
    ),
    only(
      (s) => s.method === "kde" || s.overlay,
      row(
        menu(
          "Bandwidth rule",
          RULES,
          ({ kde }) => (typeof kde.bandwidth === "number" ? "manual" : kde.bandwidth),
          (rule) => setBandwidth(rule === "manual" ? lastBandwidth() : rule),
        ),
        only((s) => manual(s) !== undefined, number("Kernel SD", manual, setBandwidth)),
        box("Reflect at the bounds", (s) => s.kde.reflect, within("kde", "reflect")),
      ),
    ),
    row(
      number(
        "Draws",
        (s) => s.draws,
        (draws) => ({ draws }),
      ),
      number(
        "Chains",
        (s) => s.chains,
        (chains) => ({ chains }),
      ),
      number(
        "Seed",
        (s) => s.seed,
        (seed) => ({ seed }),
      ),
      button("New seed", () => change({ seed: analysis.wasm?.randomSeed() })),
    ),
    error,
  );

  function update(): void {
    const settings = now();
    element.disabled = locked();
    setText(error, analysis.phase === "error" ? analysis.message : "");
    if (settings) for (const write of writers) write(settings);
  }
  return { element, update };
}
