// The groups that a table has: which are compared, and what they are called.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { typed } from "../element/controls.js";
import { count } from "../element/dom.js";
import { swatchStyle } from "../element/editor.js";
import { listOf, perTable, type ReadProps } from "./props.js";
import { pinned } from "./roles.js";

const SHOWN_GROUPS = 200;
/** A longer list is sorted, and can be searched. */
const SHORT_LIST = 12;
const natural = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

type Found = ReadProps["reading"]["found"];

const searchOf = perTable(() => ({ text: "" }));
const sorted = new WeakMap<Found, Found>();

function inOrder(found: Found): Found {
  if (found.length <= SHORT_LIST) return found;
  const list = sorted.get(found) ?? found.toSorted((a, b) => natural.compare(a.name, b.name));
  sorted.set(found, list);
  return list;
}

export function groupsView(props: ReadProps): unknown {
  const { reading, options, wasm, change } = props;
  const { found, groups } = reading;
  if (found.length === 0) return nothing;
  const most = wasm?.maxComparedGroups() ?? 0;
  const all = groups.length > most ? [] : groups.map(({ name }) => name);
  const chosen = options.groups === undefined ? all : listOf(options.groups);
  const list = inOrder(found);
  const toggle = (label: string) => {
    const isChosen = (name: string) => chosen.includes(name) !== (name === label);
    change({ ...pinned(props), groups: list.map(({ name }) => name).filter(isChosen) });
  };

  const search = searchOf(props.table);
  const isLong = found.length > SHORT_LIST;
  const wanted = isLong ? search.text.toLowerCase() : "";
  const matches = list.filter(({ name }) => name.toLowerCase().includes(wanted));
  const shown = matches.filter(({ name }, index) => index < SHOWN_GROUPS || chosen.includes(name));
  const row = ({ name, n, missing }: Found[number]): TemplateResult => {
    const isChosen = chosen.includes(name);
    const place = isChosen ? groups.findIndex((group) => group.name === name) : -1;
    return html`<li>
      <input type="checkbox" aria-label="Compare ${name}" .checked=${live(isChosen)}
        ?disabled=${!isChosen && (n === 0 || chosen.length >= most)} @change=${() => toggle(name)}>
      <i class="swatch" .style=${swatchStyle(wasm, place)}></i>
      <input class="box-name" aria-label="Name of ${name}" title=${name} placeholder=${name} autocomplete="off"
        spellcheck="false" .value=${live(props.typedName(name))} @input=${(event: Event) => props.rename(name, typed(event))}>
      <small>n = ${count(n)}${missing > 0 ? `, ${count(missing)} missing` : ""}</small>
    </li>`;
  };
  const find = (event: Event) => {
    search.text = typed(event);
    props.redraw();
  };
  return html`
    <fieldset class="groups-found">
      <legend>${found.length > most ? `Compare up to ${most} of ${count(found.length)} groups` : "Compare"}</legend>
      ${
        isLong
          ? html`<input type="search" aria-label="Find a group" placeholder="Find a group" .value=${search.text} @input=${find}>`
          : nothing
      }
      <ul class="list">${repeat(shown, ({ name }) => name, row)}</ul>
      ${matches.length > shown.length ? html`<p class="hint">${count(matches.length - shown.length)} more. Search to find them.</p>` : nothing}
    </fieldset>`;
}

/** The words that the values stand for, from low to high. */
export function orderView(props: ReadProps): unknown {
  const [{ levels, nominal } = {}] = props.reading.groups;
  if (!levels || levels.length < 2) return nothing;
  const words = levels.map(({ label }) => label);
  const lower = (index: number) => {
    const [low = "", high = ""] = words.slice(index - 1, index + 1);
    props.change({ ...pinned(props), order: words.toSpliced(index - 1, 2, high, low) });
  };
  const item = (word: string, index: number) => html`<li><span title=${word}>${word}</span>
    <button type="button" class="quiet" aria-label="Move ${word} up" aria-disabled=${index === 0}
      @click=${() => index > 0 && lower(index)}>↑</button></li>`;
  return html`
    <details>
      <summary>${nominal ? "Categories, in no order. Move one to order them" : `Order: ${words.join(" < ")}`}</summary>
      <ol class="list" aria-label="From low to high">${repeat(words, (word) => word, item)}</ol>
    </details>`;
}
