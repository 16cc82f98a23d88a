// How a table's text was understood, and what was left out.

import { html, nothing, type TemplateResult } from "lit-html";
import type { TableOptions } from "#wasm/wasm.js";
import { type Choice, tick, typed } from "../element/controls.js";
import { count } from "../element/dom.js";
import { gridOf, NO_COLUMNS } from "./grid.js";
import { choiceOf, listOf, perTable, picker, type ReadProps, type TableProps } from "./props.js";

const CELLS_AT_ONCE = 100;
const AUTOMATIC: Choice = ["", "Automatic"];
const MARKS: Choice[] = [AUTOMATIC, [".", "Point: 1,204.5"], [",", "Comma: 1.204,5"]];
const SEPARATORS: Choice[] = [
  AUTOMATIC,
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  [" ", "Spaces"],
  ["|", "Bar"],
];
const HEADERS: Choice[] = [AUTOMATIC, ["true", "Column names"], ["false", "Data"]];
const LAYOUTS: Choice[] = [AUTOMATIC, ["false", "In columns"], ["true", "In rows"]];
const LABELS: Choice[] = [
  ["", "Same label"],
  ["true", "Different labels"],
];

export function sheetPickers({ reading: { inputs }, change }: ReadProps): unknown {
  return inputs.map(({ name, sheets, sheet = "" }, index) => {
    if (sheets.length < 2) return nothing;
    const pick = (chosen: string) => {
      const all = inputs.map((input, i) => (i === index ? chosen : (input.sheet ?? "")));
      change({ ...NO_COLUMNS, header: undefined, sheet: inputs.length > 1 ? all : chosen });
    };
    return picker(inputs.length > 1 ? `Sheet of ${name}` : "Sheet", sheets.map(choiceOf), sheet, pick);
  });
}

export function formatView({ reading, options, change }: TableProps): TemplateResult {
  const { header, hidden, exactLabels } = options;
  const inputs = reading?.inputs ?? [];
  const hiddenRows = inputs.reduce((sum, input) => sum + input.hiddenRows, 0);
  const headers =
    typeof header === "number" ? [...HEADERS, [`${header}`, `Names in line ${header}`] as Choice] : HEADERS;
  const setMissing = (event: Event) => {
    const codes = typed(event)
      .split(/;|,\s|\s+/)
      .filter(Boolean);
    change({ missing: codes.length > 0 ? codes : undefined });
  };
  return html`
    <details>
      <summary>Format and missing codes</summary>
      <div class="pickers">
        ${picker("Decimal mark", MARKS, options.decimal ?? "", (mark) =>
          change({ decimal: (mark || undefined) as TableOptions["decimal"] }),
        )}
        ${
          inputs.some(({ sheets }) => sheets.length > 0)
            ? nothing
            : picker("Separator", SEPARATORS, options.separator ?? "", (separator) =>
                change({ ...NO_COLUMNS, separator: (separator || undefined) as TableOptions["separator"] }),
              )
        }
        ${picker("First row", headers, `${header ?? ""}`, (value) =>
          change({ ...NO_COLUMNS, header: value ? JSON.parse(value) : undefined }),
        )}
        ${picker("Samples", LAYOUTS, `${options.byRow ?? ""}`, (value) =>
          change({ ...NO_COLUMNS, byRow: value ? value === "true" : undefined }),
        )}
        ${picker("“Ctrl” and “ctrl”", LABELS, exactLabels ? "true" : "", (exact) =>
          change({ exactLabels: exact === "true", groups: undefined }),
        )}
        <label><span>Codes for missing</span>
          <input data-draft placeholder="99; -999" autocomplete="off" .value=${listOf(options.missing).join("; ")} @change=${setMissing}>
        </label>
      </div>
      ${hidden || hiddenRows > 0 ? tick("Include hidden rows and columns", Boolean(hidden), () => change({ hidden: !hidden })) : nothing}
    </details>`;
}

const listedOf = perTable(() => ({ count: CELLS_AT_ONCE }));

export function leftOutView({ reading, table, redraw }: ReadProps): unknown {
  const { leftOut, leftOutCount, inputs } = reading;
  if (leftOutCount === 0) return nothing;
  // Cells that could not be read matter more than missing ones.
  const isMissing = (cell: (typeof leftOut)[number]) => Number(cell.reason === "missing");
  const listed = listedOf(table);
  const cells = leftOut.toSorted((a, b) => isMissing(a) - isMissing(b)).slice(0, listed.count);
  const item = ({ file, line, column, text, explanation }: (typeof cells)[number]) => {
    const input = Math.max(
      0,
      inputs.findIndex(({ name }) => name === file),
    );
    const place = [file, `${inputs[input]?.sheet ? "Row" : "Line"} ${line}`, column]
      .filter(Boolean)
      .join(", ");
    return html`<li><button type="button" class="quiet" @click=${() => gridOf(table).reveal(input, line)}
      >${place}: ${text ? `“${text}”` : "empty"}, ${explanation}</button></li>`;
  };
  const more = () => {
    listed.count += CELLS_AT_ONCE;
    redraw();
  };
  const limit = leftOut.length < leftOutCount ? ` (the first ${count(leftOut.length)} are listed)` : "";
  return html`
    <details class="cells-left-out">
      <summary>${count(leftOutCount)} ${leftOutCount === 1 ? "cell" : "cells"} left out${limit}</summary>
      <ul class="list">
        ${cells.map(item)}
        ${cells.length < leftOut.length ? html`<li><button type="button" @click=${more}>Show more</button></li>` : nothing}
      </ul>
    </details>`;
}
