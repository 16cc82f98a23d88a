// The curve P(M < ε), and the tolerance: dragged on it or typed above it.

import type { Tolerance } from "#wasm/wasm.js";
import { type Analysis, toleranceValue } from "../analysis.js";
import { h } from "../dom.js";
import { type Change, chartCard, type View } from "./view.js";

/** The least shift that a drag can give, and the step of its arrow keys. */
const [LEAST_SHIFT, SHIFT_STEP] = [0.01, 0.05];

const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));

export function toleranceView(analysis: Analysis, change: Change, locked: () => boolean): View {
  const current = (): Tolerance | undefined => analysis.shown?.result.settings.tolerance;
  const relative = () => "shift" in (current() ?? {});
  const set = (value: number, dragging = false) =>
    change({ tolerance: relative() ? { shift: value } : { epsilon: value } }, dragging);

  const card = chartCard(analysis, "distance", "How far apart are they?", (figure) => figure.distance(), {
    onDrag(value) {
      if (locked()) return;
      if (relative()) set(Math.max(LEAST_SHIFT, Number(value.toFixed(2))), true);
      else if (value > 0) set(rounded(value, 3), true);
    },
  });
  const input = h("input", { type: "number", step: "any", min: 0, name: "tolerance" });
  input.oninput = () => {
    const valid = input.valueAsNumber > 0;
    input.setAttribute("aria-invalid", `${!valid}`);
    if (valid) set(input.valueAsNumber);
  };
  input.onkeydown = (event) => {
    const [direction, tolerance] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], current()];
    if (!direction || !tolerance) return;
    event.preventDefault();
    const value = toleranceValue(tolerance);
    const next = relative() ? value + direction * SHIFT_STEP : value * 1.1 ** direction;
    if (next > 0) set(rounded(next, 3));
  };
  input.onblur = () => write(true);
  const units = h(
    "select",
    { "aria-label": "Units of the tolerance" },
    h("option", { value: "shift" }, "SD"),
    h("option", { value: "epsilon" }, "absolute M"),
  );
  units.onchange = () => {
    const converted = analysis.shown?.figure.convertedTolerance();
    const value = converted && rounded(toleranceValue(converted), 3);
    if (value) change({ tolerance: units.value === "shift" ? { shift: value } : { epsilon: value } });
  };
  const bells = h("span", { class: "bells", role: "img" }, h("i"), h("i"));
  const controls = h("div", { class: "tolerance" }, h("label", {}, "Alike within ", input), units, bells);
  card.chart.element.before(controls);

  let written: number | undefined;
  /** Half-typed text stays, unless the tolerance has changed by other means. */
  function write(always: boolean): void {
    const tolerance = current();
    const value = tolerance && toleranceValue(tolerance);
    if ((always || value !== written) && value !== input.valueAsNumber) input.value = `${value ?? ""}`;
    if (value === input.valueAsNumber) input.removeAttribute("aria-invalid");
    written = value;
  }

  function update(): void {
    card.update();
    write(false);
    input.disabled = units.disabled = locked();
    card.element.classList.toggle("locked", locked());
    units.value = relative() ? "shift" : "epsilon";
    const inShift = relative() ? current() : analysis.shown?.figure.convertedTolerance();
    const shift = inShift ? rounded(toleranceValue(inShift), 2) : 0;
    bells.style.setProperty("--shift", `${shift}`);
    bells.title = `Two normal curves ${shift} SD apart`;
  }
  return { element: card.element, update };
}
