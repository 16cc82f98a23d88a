// The filters on a table's rows. All of them hold at once.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { TableOptions } from "#wasm/wasm.js";
import { menu, numberField, tick, typed } from "../element/controls.js";
import { isObject } from "../element/data.js";
import { count } from "../element/dom.js";
import type { Table } from "../engine/table.js";
import { choiceOf, listOf, perTable, type ReadProps, toggled } from "./props.js";
import { pinned } from "./roles.js";

type Condition = NonNullable<TableOptions["filter"]>[string];
type Range = { min?: number; max?: number };

/** A column of numbers with more distinct values is filtered by a range; a longer list can be searched. */
const FEW_LABELS = 12;

/** For each column, the search and the labels that were last fetched for it. */
interface Search {
  text: string;
  asked?: { text: string; reading: unknown };
  found?: Awaited<ReturnType<Table["labels"]>>;
}
const searchesOf = perTable(() => new Map<string, Search>());

function searchIn({ table, reading, progress, redraw }: ReadProps, column: string): Search {
  const search = searchesOf(table).get(column) ?? { text: "" };
  searchesOf(table).set(column, search);
  if (progress !== undefined || (search.asked?.text === search.text && search.asked.reading === reading))
    return search;
  const asked = { text: search.text, reading };
  search.asked = asked;
  const show = (found: Search["found"]) => {
    if (search.asked !== asked) return;
    search.found = found;
    redraw();
  };
  // The reading reports a column that is gone.
  table.labels(column, search.text).then(show, () => {});
  return search;
}

function labelsView(
  props: ReadProps,
  column: string,
  kept: string[],
  set: (labels: string[]) => void,
): TemplateResult {
  const search = searchIn(props, column);
  const { labels = [], total = 0 } = search.found ?? {};
  const find = (event: Event) => {
    search.text = typed(event);
    props.redraw();
  };
  const item = ({ name, rows }: (typeof labels)[number]) =>
    html`<li>${tick(html`<span title=${name}>${name || "(empty)"}</span><small>${count(rows)}</small>`, kept.includes(name), () => set(toggled(kept, name)))}</li>`;
  return html`
    ${
      total > FEW_LABELS || search.text
        ? html`<input type="search" aria-label="Find in ${column}" placeholder="Find" .value=${live(search.text)} @input=${find}>`
        : nothing
    }
    <ul class="list">${repeat(labels, ({ name }) => name, item)}</ul>
    ${total > labels.length ? html`<p class="hint">${count(total - labels.length)} more. Search to find them.</p>` : nothing}`;
}

function rangeView(
  { wasm, reading }: ReadProps,
  name: string,
  range: Range,
  set: (range: Range) => void,
): TemplateResult {
  const column = reading.columns.find((column) => column.name === name);
  const end = (key: keyof Range, word: string) =>
    html`<label>${word} ${numberField({
      wasm,
      label: `${name} ${word}`,
      value: range[key],
      placeholder: `${column?.[key] ?? ""}`,
      set: (value) => set({ ...range, [key]: value }),
    })}</label>`;
  return html`<div class="row range">${end("min", "from")}${end("max", "to")}</div>`;
}

export function filtersView(props: ReadProps): unknown {
  const { reading, options, change } = props;
  const filters = Object.entries(options.filter ?? {});
  const write = (entries: [string, Condition][]) =>
    change({ ...pinned(props), filter: Object.fromEntries(entries) });
  const set = (name: string, condition: Condition) => write([...new Map(filters).set(name, condition)]);
  const filterView = ([name, condition]: [string, Condition]) => {
    const kept = isObject(condition) ? [] : listOf(condition);
    const remove = (event: Event) => {
      const list = (event.target as Element).closest(".filters");
      write(filters.filter(([other]) => other !== name));
      list?.querySelector("select")?.focus();
    };
    return html`
      <fieldset class="filter">
        <legend>Only rows where <b>${name}</b> is ${kept.join(" or ")}</legend>
        <button type="button" class="quiet" aria-label="Remove the filter on ${name}" @click=${remove}>×</button>
        ${
          isObject(condition)
            ? rangeView(props, name, condition, (range) => set(name, range))
            : labelsView(props, name, kept, (labels) => set(name, labels))
        }
      </fieldset>`;
  };
  const free = reading.columns.filter(
    ({ name, kind }) => kind !== "empty" && !filters.some(([other]) => other === name),
  );
  const add = (name: string) => {
    const column = free.find((column) => column.name === name);
    const isRange = column?.min != null && (column.levels.length === 0 || column.levels.length > FEW_LABELS);
    if (column) set(name, isRange ? {} : []);
  };
  return html`<div class="filters">
    ${repeat(filters, ([name]) => name, filterView)}
    ${menu("Add a filter", [["", "+ Add a filter"], ...free.map(({ name }) => choiceOf(name))], "", add)}
  </div>`;
}
