// The numbers as CSV, and the methods paragraph.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { CsvKind } from "#wasm/wasm.js";
import { copyButton, download } from "../dom.js";
import { foldingCard, type Scene } from "./cards.js";

const FILES: Record<CsvKind, string> = { summary: "Numbers", densities: "Densities", draws: "Draws" };
/** Without it, Excel misreads names with accents. */
const BYTE_ORDER_MARK = "\ufeff";

export function exportView(scene: Scene): unknown {
  const { analysis } = scene;
  if (!analysis.shown) return nothing;
  const { figure } = analysis.shown;
  const running = analysis.phase === "running";
  const file = (kind: CsvKind) => {
    const save = () => download(`${kind}.csv`, BYTE_ORDER_MARK + figure.csv(kind), "text/csv");
    return html`<button type="button" ?disabled=${running} @click=${save}>${FILES[kind]} (CSV)</button>`;
  };
  const copy = () => copyButton("Copy the methods paragraph", () => analysis.shown?.figure.methods() ?? "");
  const content = html`
    <div class="row">${(Object.keys(FILES) as CsvKind[]).map(file)}${running ? nothing : guard([], copy)}</div>
    <p class="paragraph">${running || !scene.open.has("export") ? "" : figure.methods()}</p>`;
  const card = {
    name: "export",
    title: "Export",
    hint: "CSV files and a methods paragraph",
    classes: "outcome",
  };
  return foldingCard(scene, card, content);
}
