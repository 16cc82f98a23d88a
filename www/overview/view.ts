// The live list, with its tolerance and its exports.

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import type { Overview, OverviewColumn, Tolerance } from "#wasm/wasm.js";
import { type Choice, menu, numberField } from "../element/controls.js";
import { download } from "../element/dom.js";
import type { Wasm } from "../engine/module.js";
import type { Listing } from "./listing.js";
import { legendMarkup, notesMarkup, rowMarkup } from "./markup.js";
import { overviewReport } from "./report.js";

export interface ListProps {
  listing: Partial<Pick<Listing, "list" | "result" | "failure">>;
  wasm: Wasm | undefined;
  tolerance: Tolerance | undefined;
  /** Without it the tolerance cannot be changed. */
  setTolerance?(tolerance: Tolerance | undefined): void;
  open(column: OverviewColumn): void;
}

const UNITS = { shift: "SD", percent: "%", difference: "data units", epsilon: "absolute M" } as const;
const FIRST = { shift: 0.5, percent: 5, difference: 1, epsilon: 0.1 };
type Unit = keyof typeof UNITS;

/** One limit, in SD or in percent. Other tolerances come from a full comparison, or from the host. */
function toleranceView({ tolerance, setTolerance, wasm }: ListProps): unknown {
  if (!setTolerance) return nothing;
  const [unit] = (Object.keys(UNITS) as Unit[]).filter((unit) => tolerance?.[unit] !== undefined);
  const units = [...new Set<Unit>(["shift", "percent", unit ?? "shift"])].map(
    (key): Choice => [key, UNITS[key]],
  );
  const choose = (key: string) => setTolerance(key ? { [key]: FIRST[key as Unit] } : undefined);
  const set = (value: number | undefined) => {
    if (!value || value < 0) throw new Error("Give a number above zero.");
    if (unit) setTolerance({ ...tolerance, [unit]: value });
  };
  return html`
    <span class="aside">Tolerance</span>
    ${unit ? numberField({ wasm, label: "Tolerance", value: tolerance?.[unit], set }) : nothing}
    ${menu("Unit of the tolerance", [["", "Default"], ...units], unit ?? "", choose)}`;
}

function rowsView(list: Overview, open: ListProps["open"]): TemplateResult {
  const row = (column: OverviewColumn) => html`
    <li><button type="button" class="entry" part="row" data-name=${column.name} data-verdict=${column.verdict}
      @click=${() => open(column)}>${unsafeHTML(rowMarkup(column, list).text)}</button></li>`;
  return html`
    <p class="legend">${unsafeHTML(legendMarkup(list).text)}</p>
    <ol>${repeat(list.columns, ({ name }) => name, row)}</ol>
    ${unsafeHTML(notesMarkup(list).text)}`;
}

export function listView(props: ListProps): TemplateResult {
  const { list, result, failure } = props.listing;
  const saveCsv = () => result && download("overview.csv", result.csv, "text/csv");
  const saveReport = () => result && download("overview.html", overviewReport(result), "text/html");
  return html`
    <div class="card overview" part="list" aria-busy=${!result && !failure}>
      <div class="list-top">
        <h2 role="status">${failure ? "No overview" : (list?.headline ?? "Comparing")}</h2>
        <span class="list-top">${toleranceView(props)}</span>
        <button type="button" ?disabled=${!result} @click=${saveCsv}>CSV</button>
        <button type="button" ?disabled=${!result} @click=${saveReport}>Report</button>
      </div>
      ${
        failure
          ? html`<p role="alert">${failure}</p>`
          : result
            ? html`<p>${result.sentence}</p>`
            : html`<progress aria-label="Comparing" value=${list ? list.columns.length / list.total : nothing}></progress>`
      }
      ${list ? rowsView(list, props.open) : nothing}
    </div>`;
}

/** Over the full comparison of a row. */
export function backView(name: string, back: () => void): TemplateResult {
  return html`<div class="list-top opened"><button type="button" class="back" @click=${back}>← Back</button><h2>${name}</h2></div>`;
}

/** The row that was opened, where the keyboard goes on after Back. */
export function focusRow(root: ParentNode, name: string): void {
  const rows = [...root.querySelectorAll<HTMLElement>(".entry")];
  rows.find((row) => row.dataset.name === name)?.focus();
}
