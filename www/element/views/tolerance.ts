// The tolerance: for each of its limits a curve, on which it is dragged and above which it is typed.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { LimitField, LimitKey, PairOutline, Tolerance } from "#wasm/wasm.js";
import { type Choice, menu, typed } from "../controls.js";
import { plain } from "../data.js";
import type { Scene } from "./cards.js";
import { echo } from "./verdict.js";

/** The least shift that a drag can give, and the step of its arrow keys. */
const [LEAST_SHIFT, SHIFT_STEP] = [0.01, 0.05];

const rounded = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** The next round limit: in SD a fixed step on, and else a half of the first digit. */
function stepped({ key, value }: LimitField, direction: number): number {
  const step =
    key === "shift" ? SHIFT_STEP : 10 ** Math.floor(Math.log10(value * (1 + direction * 1e-9))) / 2;
  const steps = Math.round(rounded(value / step, 9) + direction * 0.51);
  return steps > 0 ? rounded(steps * step, 9) : value;
}

/** What is being typed. It stays in its field for as long as the limit is what it left. */
interface Draft {
  key: LimitKey;
  value: number;
  text: string;
  complaint: string;
}

const drafts = new WeakMap<Scene["analysis"], Draft>();

function setParts({ analysis, change, readonly }: Scene, parts: Tolerance, dragging = false): void {
  const entries = Object.entries({ ...analysis.shown?.result.settings.tolerance, ...parts });
  if (!readonly)
    change({ tolerance: Object.fromEntries(entries.filter(([, part]) => part != null)) }, dragging);
}

function numberInput(scene: Scene, limit: LimitField, label: string): [TemplateResult, string] {
  const [{ analysis, readonly, redraw }, { key, value, factor }] = [scene, limit];
  const last = drafts.get(analysis);
  const draft = last?.key === key && last.value === value ? last : undefined;
  const onInput = (event: Event) => {
    const text = typed(event);
    const number = analysis.wasm?.parseNumber(text.trim());
    const next = number && number > 0 ? rounded(number / factor, 15) : undefined;
    const isBegun = /^0*[.,]?0*$/.test(text.trim());
    const complaint = next || isBegun ? "" : "Type a number above zero, such as 0.8 or 1500.";
    drafts.set(analysis, { key, value: next ?? value, text, complaint });
    if (next) setParts(scene, { [key]: next });
    else redraw();
  };
  const onKey = (event: KeyboardEvent) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    setParts(scene, { [key]: stepped(limit, direction) });
  };
  // A field that is being removed loses the focus in the middle of a render.
  const onBlur = () => drafts.delete(analysis) && queueMicrotask(redraw);
  const input = html`<label>${label} <input name="tolerance" inputmode="decimal" autocomplete="off"
    .value=${live(draft?.text ?? `${rounded(value * factor, 12)}`)} ?disabled=${readonly}
    aria-invalid=${draft?.complaint ? "true" : nothing} @input=${onInput} @keydown=${onKey} @blur=${onBlur}></label>`;
  return [input, draft?.complaint ?? ""];
}

function unitMenu({ analysis, change }: Scene, pair: PairOutline, limit: LimitField): TemplateResult {
  return menu("Units of the tolerance", pair.units, limit.key, (key) => {
    const tolerance = analysis.shown?.figure.convertedTolerance(key as LimitKey);
    if (tolerance) change({ tolerance: plain(tolerance) });
  });
}

/** Which statistic a limit in percent or in the data's units judges, and in which direction. */
function statisticMenus(scene: Scene, { statistics, sides }: PairOutline): TemplateResult {
  const { of, side } = scene.analysis.shown?.result.settings.tolerance ?? {};
  const names: Record<string, Tolerance["of"]> = { mean: undefined, "0.5": "median" };
  const levels = statistics.map(([level, name]): Choice => [`${level ?? "mean"}`, `in the ${name}`]);
  const setLevel = (level: string) => setParts(scene, { of: level in names ? names[level] : Number(level) });
  const setSide = (side: string) => setParts(scene, { side: (side || undefined) as Tolerance["side"] });
  return html`${
    levels.length > 1
      ? menu("Statistic of the tolerance", levels, `${of === "median" ? 0.5 : (of ?? "mean")}`, setLevel)
      : nothing
  }${menu("Sides of the tolerance", [["", "either way"], ...sides], side ?? "", setSide)}`;
}

function bells(shift: number): TemplateResult {
  return html`<span class="bells" role="img" title="Two normal curves ${rounded(shift, 2)} SD apart"
    .style=${`--shift: ${shift}`}><i></i><i></i></span>`;
}

function limitCard(scene: Scene, pair: PairOutline, limit: LimitField, index: number): TemplateResult {
  const [{ analysis, charts, readonly }, { key, subject, inSd }] = [scene, limit];
  const tolerance = analysis.shown?.result.settings.tolerance;
  const isFirst = index === 0;
  const [input, complaint] = numberInput(
    scene,
    limit,
    isFirst ? "Alike within" : `And the ${subject} within`,
  );
  const onStatistic = key === "difference" || (key === "percent" && tolerance?.shift == null);
  const controls = html`<fieldset class="tolerance" aria-label="Tolerance" ?disabled=${readonly}>
      ${input}
      ${isFirst ? unitMenu(scene, pair, limit) : pair.units.find(([unit]) => unit === key)?.[1]}
      ${onStatistic ? statisticMenus(scene, pair) : nothing}
      ${(key === "shift" || key === "epsilon") && inSd ? bells(inSd) : nothing}
      <p class="error" role="alert">${complaint || nothing}</p>
    </fieldset>
    ${echo(scene)}`;
  return charts.card({
    name: isFirst ? "distance" : `distance-${index + 1}`,
    part: "distance",
    classes: `${isFirst ? "first" : ""} ${readonly ? "locked" : ""}`,
    title: isFirst ? "How far apart are they?" : `How far apart are the ${subject}?`,
    key: [tolerance, analysis.view.resting, key],
    make: (figure) => figure.toleranceChart(index),
    controls,
    onDrag(value) {
      const next = key === "shift" ? Math.max(LEAST_SHIFT, Number(value.toFixed(2))) : rounded(value, 3);
      if (next > 0) setParts(scene, { [key]: next }, true);
    },
    onStep: (direction) => setParts(scene, { [key]: stepped(limit, direction) }),
  });
}

/** A card for each limit, the main one first. */
export function toleranceCards(scene: Scene): TemplateResult[] {
  const pair = scene.outline?.pair;
  return pair?.limits.map((limit, index) => limitCard(scene, pair, limit, index)) ?? [];
}
