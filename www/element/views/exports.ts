// The numbers as CSV, and the methods paragraph.

import type { CsvKind } from "#wasm/wasm.js";
import type { Analysis } from "../analysis.js";
import { button, copyButton, download, h, setText } from "../dom.js";
import type { View } from "./view.js";

const FILES: Record<CsvKind, string> = { summary: "Numbers", densities: "Densities", draws: "Draws" };
/** Without it, Excel misreads names with accents. */
const BYTE_ORDER_MARK = "\ufeff";

export function exportView(analysis: Analysis): View {
  const paragraph = h("p", { class: "paragraph" });
  const buttons = (Object.keys(FILES) as CsvKind[]).map((kind) =>
    button(`${FILES[kind]} (CSV)`, () => {
      const csv = analysis.shown?.figure.csv(kind);
      if (csv) download(`${kind}.csv`, BYTE_ORDER_MARK + csv, "text/csv");
    }),
  );
  buttons.push(copyButton("Copy the methods paragraph", () => paragraph.textContent));
  const element = h(
    "details",
    { class: "card export", part: "card export", ontoggle: update },
    h(
      "summary",
      {},
      h("h2", {}, "Export"),
      h("span", { class: "hint" }, "CSV files and a methods paragraph"),
    ),
    h("div", { class: "stack" }, h("div", { class: "row" }, ...buttons), paragraph),
  );

  function update(): void {
    const figure = analysis.phase === "running" ? undefined : analysis.shown?.figure;
    for (const each of buttons) each.disabled = !figure;
    if (element.open) setText(paragraph, figure?.methods() ?? "");
  }
  return { element, update };
}
