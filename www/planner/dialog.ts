// Planning before there are data: the user describes the populations.

import { html, nothing, render, type TemplateResult } from "lit-html";
import type { Aim, AssumedShape, Assumptions, Tolerance } from "#wasm/wasm.js";
import { type Choice, menu, numberField } from "../element/controls.js";
import { h } from "../element/dom.js";
import { loadWasm, type Wasm } from "../engine/module.js";
import { aimView, Simulation } from "./simulation.js";

const SHAPES: Record<AssumedShape, string> = {
  normal: "Normal",
  skewed: "Skewed",
  "heavy-tailed": "Heavy-tailed",
  "two-modes": "Two modes",
  "yes-no": "Yes or no",
};
const DESIGNS = { independent: "Independent", paired: "Paired", nested: "Nested in units" };
const LIMITS = {
  usual: "The default",
  shift: "Whole distribution",
  difference: "Difference",
  percent: "Percent",
};
const STATISTICS: Choice[] = [
  ["mean", "Mean"],
  ["median", "Median"],
  ["0.9", "90th percentile"],
  ["0.99", "99th percentile"],
];

const FIRST_FORM = {
  shape: "normal" as AssumedShape,
  shapeB: "",
  mean: 100,
  sd: 15,
  meanB: 100,
  sdB: 15,
  /** In percent. */
  rate: 10,
  rateB: 10,
  design: "independent" as keyof typeof DESIGNS,
  correlation: 0.6,
  intraclass: 0.2,
  each: 20,
  limit: "usual" as keyof typeof LIMITS,
  shift: 0.5,
  difference: 5,
  percent: 10,
  of: "mean",
};
type Form = typeof FIRST_FORM;
type Keys<T> = { [K in keyof Form]: Form[K] extends T ? K : never }[keyof Form];

/** They outlast the dialog. */
let form = FIRST_FORM;
let aim: Aim = { goal: "either" };

function assumptions({
  shape,
  shapeB,
  mean,
  sd,
  meanB,
  sdB,
  rate,
  rateB,
  design,
  ...rest
}: Form): Assumptions {
  const populations =
    shape === "yes-no"
      ? { shape, mean: rate / 100, difference: (rateB - rate) / 100 }
      : { shape, shapeB: (shapeB || shape) as AssumedShape, mean, sd, difference: meanB - mean, sdB };
  return {
    ...populations,
    correlation: design === "paired" ? rest.correlation : undefined,
    intraclass: design === "nested" ? rest.intraclass : undefined,
  };
}

function tolerance({ limit, shape, of, ...limits }: Form): Tolerance | undefined {
  if (limit === "usual") return undefined;
  if (limit === "shift") return { shift: limits.shift };
  if (shape === "yes-no")
    return { [limit]: limit === "difference" ? limits.difference / 100 : limits.percent };
  return { [limit]: limits[limit], of: of === "mean" || of === "median" ? of : +of };
}

function formView(wasm: Wasm, change: (change: Partial<Form>) => void): TemplateResult {
  const field = (label: string, control: TemplateResult) =>
    html`<label><span class="hint">${label}</span>${control}</label>`;
  const pick = (name: Keys<string>, label: string, choices: Choice[]) =>
    field(
      label,
      menu(label, choices, form[name], (value) => change({ [name]: value })),
    );
  const number = (name: Keys<number>, label: string) => {
    const set = (value: number | undefined) => {
      if (value === undefined) throw new Error("Give a number.");
      change({ [name]: value });
    };
    return field(label, numberField({ wasm, label, value: form[name], set }));
  };
  const [isRate, { design, limit }] = [form.shape === "yes-no", form];
  const shapes = Object.entries(SHAPES);
  const unit = { shift: "SD", difference: isRate ? "points" : "units", percent: "%" };
  return html`
    <fieldset>
      <legend>First group</legend>
      ${pick("shape", "Shape", shapes)}
      ${isRate ? html`${number("rate", "Rate (%)")}` : html`${number("mean", "Mean")}${number("sd", "SD")}`}
    </fieldset>
    <fieldset>
      <legend>Second group</legend>
      ${
        isRate
          ? html`${number("rateB", "Second rate (%)")}`
          : html`${pick("shapeB", "Second shape", [["", "The same"], ...shapes.slice(0, -1)])}
            ${number("meanB", "Second mean")}${number("sdB", "Second SD")}`
      }
    </fieldset>
    <fieldset>
      <legend>Design</legend>
      ${pick("design", "The values are", Object.entries(DESIGNS))}
      ${design === "paired" ? number("correlation", "Correlation") : nothing}
      ${design === "nested" ? html`${number("each", "Values a unit")}${number("intraclass", "Intraclass r")}` : nothing}
    </fieldset>
    <fieldset>
      <legend>Tolerance</legend>
      ${pick("limit", "Kind", Object.entries(LIMITS))}
      ${limit === "usual" ? nothing : number(limit, `Limit (${unit[limit]})`)}
      ${isRate || limit === "usual" || limit === "shift" ? nothing : pick("of", "Of the", STATISTICS)}
    </fieldset>`;
}

async function showDialog(): Promise<void> {
  const wasm = await loadWasm();
  const onclose = () => {
    simulation.end();
    dialog.remove();
  };
  const dialog = h("dialog", { class: "card planning", "aria-label": "Plan a study", onclose });
  const start = (ofForm: Partial<Form>, ofAim: Aim = {}) => {
    [form, aim] = [
      { ...form, ...ofForm },
      { ...aim, ...ofAim },
    ];
    const valuesPerUnit = form.design === "nested" ? form.each : undefined;
    simulation.start(assumptions(form), { ...aim, valuesPerUnit, tolerance: tolerance(form) });
  };
  const simulation = new Simulation(wasm, () =>
    render(
      html`<div class="row">
          <h2>Plan a study</h2>
          <button type="button" @click=${() => dialog.close()}>Close</button>
        </div>
        <p class="hint">Describe the populations that you expect, and what would count as alike.</p>
        <div class="assumptions">${formView(wasm, start)}</div>
        ${simulation.view(html`<div class="row">${aimView(aim, (aim) => start({}, aim))}</div>`)}`,
      dialog,
    ),
  );
  document.body.append(dialog);
  start({});
  dialog.showModal();
}

/** For the header. `report` gets what keeps the dialog from opening. */
export function planButton(report: (error: unknown) => void): TemplateResult {
  return html`<button type="button" @click=${() => showDialog().catch(report)}>Plan a study</button>`;
}
