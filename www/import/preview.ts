// The views of an import: pickers, groups and what was left out.

import { h } from "../element/dom.js";
import type { ReadOptions, ReadResult } from "../engine/reading.js";

/** What the views show, and how they ask for another reading. */
export interface Preview {
  result: ReadResult;
  options: ReadOptions;
  isOneFile: boolean;
  /** The names of the groups that are ticked. */
  chosen: Set<string>;
  limit: number;
  /** The text that narrows a long list of groups. */
  search: string;
  change(options: ReadOptions): void;
  choose(name: string, isChosen: boolean): void;
}

type Choice = [value: string, text: string];

const SHOWN_GROUPS = 200;
const ROWS_AT_ONCE = 100;

const same = (name: string): Choice => [name, name];
const number = (n: number): string => n.toLocaleString("en");

function picker(
  label: string,
  choices: Choice[],
  current: string,
  pick: (value: string) => void,
): HTMLElement {
  const select: HTMLSelectElement = h(
    "select",
    { "data-key": label, "aria-label": label, onchange: () => pick(select.value) },
    ...choices.map(([value, text]) => h("option", { value, selected: value === current }, text)),
  );
  return h("label", {}, h("span", {}, label), select);
}

function filterPickers({ result, options, change }: Preview): HTMLElement[] {
  const columns = result.columns.filter(({ levels }) => levels.length > 1);
  if (columns.length === 0 || result.columns.length === result.value.length) return [];
  const [name = "", value] = Object.entries(options.filter ?? {})[0] ?? [];
  const levels = (of: string) =>
    (columns.find((column) => column.name === of)?.levels ?? []).toSorted(
      new Intl.Collator("en", { numeric: true }).compare,
    );
  // A filter keeps the columns as they are, which a new guess might not.
  const filter = (column: string, level: string | undefined) =>
    change({
      filter: level === undefined ? undefined : { [column]: level },
      value: result.value,
      group: result.group ?? false,
    });
  const choices: Choice[] = [["", "All rows"], ...columns.map((column) => same(column.name))];
  const which = picker("Only rows where", choices, name, (column) => filter(column, levels(column)[0]));
  if (!name) return [which];
  return [which, picker("equals", levels(name).map(same), String(value), (level) => filter(name, level))];
}

function decimalPicker({ options, change }: Preview): HTMLElement {
  const choices: Choice[] = [
    ["", "Automatic"],
    [".", "Point: 1,204.5"],
    [",", "Comma: 1.204,5"],
  ];
  return picker("Decimal mark", choices, options.decimal ?? "", (mark) =>
    change({ decimal: (mark || undefined) as ReadOptions["decimal"] }),
  );
}

const isDecimalAsked = ({ result, options }: Preview): boolean =>
  result.problem?.code === "ambiguous-decimal" || options.decimal !== undefined;

/** Options that name columns, which another sheet or format may not have. */
const NO_COLUMNS: ReadOptions = { value: undefined, group: undefined, filter: undefined };

export function pickers(preview: Preview): HTMLElement {
  const { result, isOneFile, change } = preview;
  const numeric = result.columns.filter(
    ({ name, kind }) => (kind !== "text" && kind !== "empty") || result.value.includes(name),
  );
  const value = result.value.length === 1 ? (result.value[0] ?? "") : "";
  const values = numeric.map(({ name }) => same(name));
  if (isOneFile || !value) values.unshift(["", "Each column a group"]);
  const groups = result.columns.filter(({ name, kind }) => kind !== "empty" && name !== value);
  const isTable = result.columns.length > 1;
  return h(
    "div",
    { class: "importer-pickers" },
    result.sheets.length > 1 &&
      picker("Sheet", result.sheets.map(same), result.sheet ?? "", (sheet) =>
        change({ ...NO_COLUMNS, sheet }),
      ),
    isTable &&
      picker("Values", values, value, (name) =>
        change({
          value: name || undefined,
          group: !name ? false : name === result.group ? undefined : result.group,
        }),
      ),
    isTable &&
      isOneFile &&
      picker("Groups", [["", "None"], ...groups.map(({ name }) => same(name))], result.group ?? "", (name) =>
        change({ group: name || false, value: value || undefined }),
      ),
    ...filterPickers(preview),
    isDecimalAsked(preview) && decimalPicker(preview),
  );
}

export function formatPickers(preview: Preview): HTMLElement {
  const { options, change } = preview;
  const automatic: Choice = ["", "Automatic"];
  const separators: Choice[] = [
    automatic,
    [",", "Comma"],
    [";", "Semicolon"],
    ["\t", "Tab"],
    [" ", "Spaces"],
    ["|", "Bar"],
  ];
  const headers: Choice[] = [automatic, ["true", "Column names"], ["false", "Data"]];
  const labels: Choice[] = [
    ["", "Same label"],
    ["true", "Different labels"],
  ];
  return h(
    "details",
    { "data-key": "format" },
    h("summary", {}, "Format"),
    h(
      "div",
      { class: "importer-pickers" },
      !isDecimalAsked(preview) && decimalPicker(preview),
      preview.result.sheets.length === 0 &&
        picker("Separator", separators, options.separator ?? "", (separator) =>
          change({ ...NO_COLUMNS, separator: (separator || undefined) as ReadOptions["separator"] }),
        ),
      picker("First row", headers, String(options.header ?? ""), (header) =>
        change({ ...NO_COLUMNS, header: header ? header === "true" : undefined }),
      ),
      picker("“Ctrl” and “ctrl”", labels, options.exactLabels ? "true" : "", (exact) =>
        change({ exactLabels: exact === "true" }),
      ),
    ),
  );
}

export function groupList(preview: Preview): HTMLElement {
  const { result, chosen, limit } = preview;
  const list = h("div", { class: "importer-list", "data-key": "groups" });
  const row = ({ name, n, missing }: ReadResult["found"][number]) => {
    const box: HTMLInputElement = h("input", {
      type: "checkbox",
      "data-key": `group ${name}`,
      checked: chosen.has(name),
      disabled: n === 0 || (!chosen.has(name) && chosen.size >= limit),
      onchange: () => preview.choose(name, box.checked),
    });
    const counts = `n = ${number(n)}${missing > 0 ? `, ${number(missing)} missing` : ""}`;
    return h("label", {}, box, h("span", { title: name }, name), h("small", {}, counts));
  };
  const fill = () => {
    const wanted = preview.search.toLowerCase();
    const matches = result.found.filter(({ name }) => name.toLowerCase().includes(wanted));
    const shown = matches.filter(({ name }, i) => i < SHOWN_GROUPS || chosen.has(name));
    const hidden = matches.length - shown.length;
    list.replaceChildren(...shown.map(row));
    if (hidden > 0) list.append(h("p", {}, `${number(hidden)} more. Search to find them.`));
  };
  const search: HTMLInputElement = h("input", {
    type: "search",
    "data-key": "search",
    "aria-label": "Find a group",
    placeholder: "Find a group",
    value: preview.search,
    oninput: () => {
      preview.search = search.value;
      fill();
    },
  });
  fill();
  const isMany = result.found.length > limit;
  const legend = isMany ? `Compare up to ${limit} of ${number(result.found.length)} groups` : "Compare";
  return h("fieldset", {}, h("legend", {}, legend), isMany && search, list);
}

export function leftOut({ result }: Preview): HTMLElement | false {
  const { leftOut: cells, leftOutCount: count } = result;
  if (count === 0) return false;
  const list = h("ul", { class: "importer-list", tabindex: 0, "aria-label": "Cells left out" });
  // Cells that could not be read matter more than missing ones.
  const isMissing = (cell: (typeof cells)[number]) => Number(cell.reason === "missing");
  const waiting = cells.toSorted((a, b) => isMissing(a) - isMissing(b));
  const showMore = () => {
    if (list.scrollTop + 2 * list.clientHeight < list.scrollHeight) return;
    for (const { file, line, column, text, explanation } of waiting.splice(0, ROWS_AT_ONCE)) {
      const place = [file, `${result.sheet ? "Row" : "Line"} ${line}`, column].filter(Boolean).join(", ");
      list.append(h("li", {}, `${place}: ${text ? `“${text}”` : "empty"}, ${explanation}`));
    }
  };
  list.addEventListener("scroll", showMore);
  showMore();
  const listed = cells.length < count ? ` (the first ${number(cells.length)} are listed)` : "";
  const summary = `${number(count)} ${count === 1 ? "cell" : "cells"} left out${listed}`;
  return h("details", { "data-key": "left out" }, h("summary", {}, summary), list);
}

export function notes({ result }: Preview): HTMLElement | false {
  // The pickers and the lists already say the rest.
  const told = ["missing", "columns", "no-label", "empty-groups", "sheet"];
  const items = result.notes
    .filter(({ code }) => !told.includes(code))
    .map(({ message }) => h("li", {}, message));
  return items.length > 0 && h("ul", { class: "importer-notes" }, ...items);
}
