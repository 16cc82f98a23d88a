// A table as it was understood. Each guess can be changed where it is shown.

import { html, nothing, type TemplateResult } from "lit-html";
import { withoutOption } from "../element/data.js";
import { count } from "../element/dom.js";
import { filtersView } from "./filters.js";
import { formatView, leftOutView, sheetPickers } from "./format.js";
import { gridOf, NO_COLUMNS } from "./grid.js";
import { groupsView, orderView } from "./groups.js";
import type { ReadProps, TableProps } from "./props.js";
import { designView, rolePickers } from "./roles.js";

function filesView({ files, table, isWide, addFile, removeFile, widen, redraw }: TableProps): TemplateResult {
  const grid = gridOf(table);
  const show = (index: number) => {
    grid.input = index;
    redraw();
  };
  const fileView = (file: File, index: number) =>
    files.length === 1
      ? html`<b>${file.name}</b>`
      : html`<span class="file">
          <button type="button" class="quiet" aria-pressed=${grid.input === index} @click=${() => show(index)}>${file.name}</button>
          <button type="button" class="quiet" aria-label="Remove ${file.name}" @click=${() => removeFile(file)}>×</button>
        </span>`;
  return html`
    <div class="row files">
      ${files.map(fileView)}
      <button type="button" class="quiet add" @click=${addFile}>+ Add a file</button>
      <button type="button" class="quiet widen" aria-pressed=${isWide} @click=${() => widen(!isWide)}>Full width</button>
    </div>`;
}

/** What the reader cannot tell, or suspects. Each answer sets options. */
function questionsView({ reading, failure, change }: TableProps): TemplateResult {
  const { questions = [], problem } = reading ?? {};
  const unasked = failure || (questions.length === 0 && problem?.message);
  const guess = html`<button type="button" @click=${() => change(NO_COLUMNS)}>Guess the roles again</button>`;
  const ask = ({ message, answers }: (typeof questions)[number]) => html`
    <div class="question">
      <p>${withoutOption(message)}</p>
      <div class="row">${answers.map(({ label, options }) => html`<button type="button" @click=${() => change(options)}>${label}</button>`)}</div>
    </div>`;
  return html`<div class="questions" role="status">${unasked ? html`<p class="error">${unasked}</p>` : nothing}${failure ? guess : nothing}${questions.map(ask)}</div>`;
}

function readingView(props: ReadProps): TemplateResult {
  const { reading, table, editValues } = props;
  const grid = gridOf(table);
  const cells = grid.show(props);
  const { rows = 0, columns = [] } = reading.inputs[grid.input] ?? {};
  return html`
    <div class="cells">
      ${cells}
      <p class="row hint">
        ${count(rows)} rows, ${count(columns.length)} ${columns.length === 1 ? "column" : "columns"}
        <button type="button" class="quiet" ?hidden=${reading.groups.length === 0} @click=${editValues}>Edit the values</button>
      </p>
    </div>
    <div class="pickers">${sheetPickers(props)}${rolePickers(props)}</div>
    ${designView(props)}${groupsView(props)}${filtersView(props)}${orderView(props)}${leftOutView(props)}`;
}

export function tableView(props: TableProps): TemplateResult {
  const { reading, progress } = props;
  return html`
    <div class="importer" role="group" aria-label="Import" aria-busy=${progress !== undefined}>
      <progress aria-label="Reading" value=${progress || nothing} ?hidden=${progress === undefined}></progress>
      ${filesView(props)}${questionsView(props)}
      ${reading ? readingView({ ...props, reading }) : nothing}
      ${formatView(props)}
    </div>`;
}
