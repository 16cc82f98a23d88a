// The numbers as CSV, and the methods paragraph.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { CsvKind } from "#wasm/wasm.js";
import { copyButton, download } from "../dom.js";
import type { Scene } from "./cards.js";

const FILES: Record<CsvKind, string> = { summary: "Numbers", densities: "Densities", draws: "Draws" };
/** Without it, Excel misreads names with accents. */
const BYTE_ORDER_MARK = "\ufeff";

export function exportView({ analysis }: Scene): unknown {
  if (!analysis.shown) return nothing;
  const { figure } = analysis.shown;
  const running = analysis.phase === "running";
  const file = (kind: CsvKind) => {
    const save = () => download(`${kind}.csv`, BYTE_ORDER_MARK + figure.csv(kind), "text/csv");
    return html`<button type="button" ?disabled=${running} @click=${save}>${FILES[kind]} (CSV)</button>`;
  };
  const copy = () => copyButton("Copy the methods paragraph", () => analysis.shown?.figure.methods() ?? "");
  return html`<details class="card outcome export" part="card export">
    <summary><h2>Export</h2><span class="hint">CSV files and a methods paragraph</span></summary>
    <div class="stack">
      <div class="row">${(Object.keys(FILES) as CsvKind[]).map(file)}${running ? nothing : guard([], copy)}</div>
      <p class="paragraph">${running ? "" : figure.methods()}</p>
    </div>
  </details>`;
}
