// The table's cells. Only the rows in sight are fetched from the worker and put into the page.

import { html, nothing, render, type TemplateResult } from "lit-html";
import type { Row } from "#wasm/wasm.js";
import { count, h } from "../element/dom.js";
import { perTable, type ReadProps } from "./props.js";
import { roleMenu, roleOf, rolesOf } from "./roles.js";

const ROWS_IN_SIGHT = { narrow: 7, wide: 14 };
/** As in table.css. */
const ROW_PX = 25;
/** Firefox lays out nothing taller than 17.8 million pixels. Beyond this, a row gets less of the scroll. */
const MAX_SCROLL_PX = 16_000_000;
/** Further columns are shown if they have a role. */
const MAX_COLUMNS = 100;
/** Only a row this near the top is offered as the heading row. */
const MAX_HEADING_ROW = 200;

/** In em. It goes by the name alone, so that columns stay still while rows come and go. */
const widthOf = (name: string) => Math.min(14, Math.max(7.6, 0.66 * name.length + 1.6));

export class Grid {
  readonly element = h("div", {
    class: "grid",
    role: "group",
    "aria-label": "Table",
    tabindex: 0,
    onscroll: () => this.#fetch(),
  });
  /** The index of the file that is shown. */
  input = 0;
  #props: ReadProps | undefined;
  #shown: { start: number; input: number; reading: unknown; size: number; rows: Row[] } | undefined;
  #isFetching = false;

  show(props: ReadProps): HTMLElement {
    this.#props = props;
    this.input = Math.min(this.input, props.reading.inputs.length - 1);
    this.#draw();
    this.#fetch();
    return this.element;
  }

  /** Scrolls to a line of a file. Blank lines and cells of several lines set lines apart from rows. */
  async reveal(input: number, line: number): Promise<void> {
    if (!this.#props) return;
    const { table, redraw } = this.#props;
    this.input = input;
    redraw();
    let [low, high] = [0, Math.min(line, this.#total)];
    while (low < high) {
      const middle = (low + high) >> 1;
      const [row] = await table.rows(input, middle, 1);
      if (row && row.line < line) low = middle + 1;
      else high = middle;
    }
    this.element.scrollTop = (Math.max(0, low - 2) / Math.max(1, this.#hidden)) * this.#scrollPx;
    this.element.scrollIntoView({ block: "nearest" });
  }

  get #total(): number {
    return this.#props?.reading.inputs[this.input]?.rows ?? 0;
  }

  get #size(): number {
    return Math.min(this.#total, this.#props?.isWide ? ROWS_IN_SIGHT.wide : ROWS_IN_SIGHT.narrow);
  }

  /** The number of rows out of sight. */
  get #hidden(): number {
    return this.#total - this.#size;
  }

  get #scrollPx(): number {
    return Math.min(MAX_SCROLL_PX, this.#hidden * ROW_PX);
  }

  /** One request is under way at a time, and the next is for wherever the scroll has got to by then. */
  async #fetch(): Promise<void> {
    if (this.#isFetching || !this.#props || this.#props.progress !== undefined) return;
    const { table, reading } = this.#props;
    const share = Math.min(1, Math.max(0, this.element.scrollTop / Math.max(1, this.#scrollPx)));
    const wanted = { start: Math.round(share * this.#hidden), input: this.input, reading, size: this.#size };
    if (Object.entries(wanted).every(([key, value]) => Reflect.get(this.#shown ?? {}, key) === value)) return;
    this.#isFetching = true;
    // The reading reports a table that cannot be read.
    const rows = await table.rows(wanted.input, wanted.start, wanted.size).catch(() => []);
    this.#isFetching = false;
    this.#shown = { ...wanted, rows };
    this.#draw();
    this.#fetch();
  }

  #draw(): void {
    const props = this.#props;
    if (!props) return;
    const { reading } = props;
    const roles = rolesOf(props);
    const all = (reading.inputs[this.input]?.columns ?? []).flatMap((index, cell) => {
      const column = reading.columns[index];
      return column ? [{ column, cell, role: roleOf(roles, column.name) }] : [];
    });
    const columns = all.filter(
      ({ cell, role }) => cell < MAX_COLUMNS || (role && roles.value.length <= MAX_COLUMNS),
    );
    const { start = 0, rows = [] } = this.#shown ?? {};

    const rowView = (row: Row | undefined, index: number) => {
      const cells = columns.map(({ column, cell, role }) => {
        const text = row?.cells[cell] ?? "";
        const why = row?.leftOut.find((it) => it.cell === cell)?.explanation;
        return html`<td data-role=${role ?? nothing} data-kind=${column.kind} class=${why ? "left-out" : nothing}
          title=${why ? `Left out: ${why}` : text || nothing}>${text}</td>`;
      });
      const title = html`<td colspan=${columns.length}>${row?.cells.join(" ")}</td>`;
      return html`<tr data-state=${row?.state ?? nothing} title=${row?.note ?? nothing} aria-rowindex=${start + index + 2}>
        ${row ? this.#lineView(props, row, start + index) : html`<td></td>`}${row?.state === "title" ? title : cells}
      </tr>`;
    };
    const heads = columns.map(
      ({
        column,
        role,
      }) => html`<th scope="col" data-role=${role ?? nothing} .style=${`width: ${widthOf(column.name)}em`}>
        <span title=${column.name}>${column.name}</span>${roleMenu(props, column)}
      </th>`,
    );
    const more = all.length - columns.length;
    const width = columns.reduce((sum, { column }) => sum + widthOf(column.name), more > 0 ? widthOf("") : 0);
    const sizes = `--width: ${width}em; --scroll: ${this.#scrollPx}px; --rows: ${this.#size}; --digits: ${`${this.#total}`.length}`;
    this.element.style.cssText = sizes;
    render(
      html`<div class="grid-length">
        <table aria-rowcount=${this.#total + 1}>
          <thead><tr aria-rowindex="1">
            <th scope="col"><span class="unseen">Line</span></th>${heads}
            ${more > 0 ? html`<th scope="col"><span>${count(more)} more</span></th>` : nothing}
          </tr></thead>
          <tbody>${Array.from({ length: this.#size }, (_, index) => rowView(rows[index], index))}</tbody>
        </table>
      </div>`,
      this.element,
    );
  }

  #lineView({ change }: ReadProps, { line, state }: Row, index: number): TemplateResult {
    if (index >= MAX_HEADING_ROW) return html`<th scope="row">${line}</th>`;
    const isHeading = state === "header";
    const action = isHeading
      ? `Line ${line} holds the headings. Read it as data`
      : `Take line ${line} as the headings`;
    return html`<th scope="row"><button type="button" class="quiet" aria-label=${action} title=${action}
      @click=${() => change({ ...NO_COLUMNS, header: isHeading ? false : line })}>${line}</button></th>`;
  }
}

/** Unsets the options that name columns or labels, which another sheet or format may not have. */
export const NO_COLUMNS = Object.fromEntries(
  [
    "value",
    "group",
    "split",
    "id",
    "count",
    "weight",
    "time",
    "paired",
    "serial",
    "groups",
    "filter",
    "order",
  ].map((option) => [option, undefined]),
);

export const gridOf = perTable(() => new Grid());
