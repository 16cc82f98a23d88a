// The tables: all pairs, the groups' statistics, the effects and the other distances.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { type Choice, menu } from "../controls.js";
import { type Scene, table } from "./cards.js";

export function pairsView({ analysis, outline, change }: Scene): unknown {
  const { shown, view } = analysis;
  if (!shown || !outline || shown.result.pairs.length < 2) return nothing;
  const indexAt = (row: number) => outline.pairs[row]?.[0] ?? 0;
  const header = (name: string, row: number) =>
    html`<button type="button" class="quiet" aria-pressed=${indexAt(row) === view.pair}
      @click=${() => analysis.setView({ pair: indexAt(row) })}>${name}</button>`;
  const verdict = (row: number) => shown.result.pairs[indexAt(row)]?.verdict;
  const { groups, pairs, settings } = shown.result;
  // Many groups are compared with a control alone, so another control takes a new run.
  const hasAllPairs = 2 * pairs.length === groups.length * (groups.length - 1);
  const control = hasAllPairs ? (view.control ?? "") : (settings.control ?? groups[0]?.name ?? "");
  const controls: Choice[] = hasAllPairs ? [["", "None"], ...outline.groups] : outline.groups;
  const setControl = (name: string) =>
    hasAllPairs ? analysis.setView({ control: name || undefined }) : change({ control: name });
  return html`<div class="card outcome pairs" part="card pairs">
    <div class="card-head">
      <h2>All ${outline.pairs.length} pairs</h2>
      <label>Control ${menu("Control", controls, control, setControl)}</label>
    </div>
    ${table("All pairs", shown.figure.table("pairs"), { header, verdict })}
    <p class="hint">Medians, with 90% intervals. Choose a pair to see it in the charts.</p>
  </div>`;
}

const TITLES = { groups: "The samples", effects: "Effects", measures: "Other measures" };

export function numbersView({ analysis, outline }: Scene, kind: keyof typeof TITLES): unknown {
  const { shown, view, revision } = analysis;
  const pair = outline?.pairs.find(([index]) => index === view.pair)?.[1];
  // None of these depends on the tolerance, so a drag need not make them again.
  return guard([shown?.figure, revision, view.pair, view.control, view.label], () => {
    const cells = shown?.figure.table(kind);
    if (!cells?.rows.length) return nothing;
    return html`<div class="card outcome ${kind}" part="card ${kind}">
      <div class="card-head"><h2>${TITLES[kind]}${kind === "measures" ? `: ${pair}` : ""}</h2></div>
      ${table(TITLES[kind], cells)}
    </div>`;
  });
}
