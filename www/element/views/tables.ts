// The tables: all pairs, the groups' statistics, and the other distances.

import type { Analysis } from "../analysis.js";
import { button, h, setText } from "../dom.js";
import { drawsKey, setOptions, tableView, type View, whenChanged } from "./view.js";

export function pairsView(analysis: Analysis): View {
  const choose = (row: number) => analysis.setView({ pair: analysis.pairsShown()[row] ?? 0 });
  const table = tableView("All pairs", (row) => button("", () => choose(row), { class: "quiet" }));
  const control: HTMLSelectElement = h("select", {
    onchange: () => analysis.setView({ control: control.value || undefined }),
  });
  const heading = h("h2");
  const head = h("div", { class: "card-head" }, heading, h("label", {}, "Control ", control));
  const hint = h(
    "p",
    { class: "hint" },
    "Medians, with 90% intervals. Choose a pair to see it in the charts.",
  );
  const element = h("div", { class: "card pairs", part: "card pairs" }, head, table.element, hint);

  function update(): void {
    const { shown, view } = analysis;
    const names = shown?.result.groups.map(({ name }): [string, string] => [name, name]) ?? [];
    setOptions(control, [["", "None"], ...names], view.control ?? "");
    const listed = analysis.pairsShown();
    setText(heading, `All ${listed.length} pairs`);
    for (const [row, line] of table.show(shown?.figure.table("pairs")).entries()) {
      line.dataset.verdict = shown?.result.pairs[listed[row] ?? 0]?.verdict;
      line.querySelector("button")?.setAttribute("aria-pressed", `${listed[row] === view.pair}`);
    }
  }
  return { element, update };
}

export function numbersView(analysis: Analysis, kind: "groups" | "measures", title: string): View {
  const [heading, table, changed] = [h("h2"), tableView(title), whenChanged()];
  const head = h("div", { class: "card-head" }, heading);
  function update(): void {
    const { shown, view } = analysis;
    const pair = kind === "measures" ? shown?.result.pairs[view.pair] : undefined;
    setText(heading, pair ? `${title}: ${pair.a} vs ${pair.b}` : title);
    changed(drawsKey(analysis), () => table.show(shown?.figure.table(kind)));
  }
  return { element: h("div", { class: `card ${kind}`, part: `card ${kind}` }, head, table.element), update };
}
