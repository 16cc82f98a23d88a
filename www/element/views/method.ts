// "Method and checks": the settings, the diagnostics, and the verdict under the other estimators.

import type { Comparison, Method } from "#wasm/wasm.js";
import { compare } from "../../engine/compare.js";
import type { Analysis } from "../analysis.js";
import { button, h, messageOf, setText } from "../dom.js";
import { formView, METHODS } from "./form.js";
import {
  type Change,
  type ChartCard,
  chartCard,
  drawsKey,
  tableView,
  type View,
  whenChanged,
} from "./view.js";

/** Runs every other estimator on the same data, for a table of their verdicts. */
function crossCheckView(analysis: Analysis): View {
  const table = tableView("Verdicts by estimator");
  const summary = h("p", { role: "status" });
  const methods = Object.keys(METHODS) as Method[];
  let run: AbortController | undefined;
  /** The result that is being checked. */
  let checked: Comparison | undefined;
  const outcomes = new Map<Method, Comparison["pairs"] | string>();

  async function check(): Promise<void> {
    run?.abort();
    run = new AbortController();
    const { signal } = run;
    checked = analysis.result;
    if (!checked) return;
    const { settings, pairs } = checked;
    outcomes.clear();
    outcomes.set(settings.method, pairs);
    for (const method of methods.filter((other) => other !== settings.method)) {
      update();
      const options = { ...settings, method, overlay: false, keepDraws: false, signal };
      const outcome = await compare(analysis.data.groups, options).then(({ pairs }) => pairs, messageOf);
      if (signal.aborted) return;
      outcomes.set(method, outcome);
    }
    update();
  }
  const isChecking = () => outcomes.size > 0 && outcomes.size < methods.length;
  const start = button("", () => {
    if (!isChecking()) return check();
    checked = undefined;
    return update();
  });

  function update(): void {
    const { result, view, wasm } = analysis;
    if (result !== checked) {
      run?.abort();
      outcomes.clear();
    }
    setText(start, isChecking() ? "Stop the check" : "Check with the other estimators");
    start.disabled = !result?.pairs.length;
    table.element.hidden = outcomes.size === 0;
    const pairOf = (method: Method) => {
      const outcome = outcomes.get(method);
      return typeof outcome === "object" ? outcome[view.pair] : undefined;
    };
    const rows = methods.map((method) => {
      const pair = pairOf(method);
      if (!pair || !wasm) return [METHODS[method], `${outcomes.get(method) ?? "…"}`];
      return [
        METHODS[method],
        pair.verdict,
        wasm.formatChance(pair.probability),
        pair.shiftInterval.median.toFixed(2),
      ];
    });
    const lines = table.show({ head: ["Estimator", "Verdict", "P(within tolerance)", "Shift in SD"], rows });
    for (const [i, method] of methods.entries())
      lines[i]?.setAttribute("data-verdict", pairOf(method)?.verdict ?? "");
    const agreeing = methods.filter(
      (method) => pairOf(method)?.verdict === result?.pairs[view.pair]?.verdict,
    );
    const finished = outcomes.size === methods.length;
    setText(
      summary,
      finished ? `The verdict holds under ${agreeing.length} of ${methods.length} estimators.` : "",
    );
  }
  return {
    element: h("div", { class: "stack" }, h("div", { class: "row" }, start, summary), table.element),
    update,
  };
}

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

export function methodView(analysis: Analysis, change: Change, locked: () => boolean): View {
  const [form, crossCheck] = [formView(analysis, change, locked), crossCheckView(analysis)];
  const [status, table, changed] = [h("span", { class: "hint" }), tableView("Diagnostics"), whenChanged()];
  const traces = h("div", { class: "traces" });
  const advice =
    "Chains agree when R-hat is near 1. Each pair's probability is uncertain by its Monte Carlo error.";
  const checks = h(
    "div",
    { class: "stack outcome" },
    crossCheck.element,
    table.element,
    h("p", { class: "hint" }, advice),
    traces,
  );
  const element = h(
    "details",
    { class: "card method", part: "card method", ontoggle: update },
    h("summary", {}, h("h2", {}, "Method and checks"), status),
    h("div", { class: "stack" }, form.element, checks),
  );
  const cards: ChartCard[] = [];

  function update(): void {
    const figure = analysis.shown?.figure;
    setText(status, health(analysis));
    form.update();
    crossCheck.update();
    checks.hidden = !figure;
    if (figure && !element.open) return;
    table.show(figure?.table("checks"));
    changed(drawsKey(analysis), () => {
      const titles = figure?.checkTitles() ?? [];
      for (const surplus of cards.splice(titles.length)) {
        surplus.chart.clear();
        surplus.element.remove();
      }
      for (const [i, title] of titles.entries()) {
        const card = cards[i] ?? chartCard(analysis, `check-${i + 1}`, "", (it) => it.check(i));
        if (!cards[i]) traces.append(card.element);
        cards[i] = card;
        setText(card.heading, title);
        card.update();
      }
    });
  }
  return { element, update };
}
