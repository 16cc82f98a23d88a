// The list as HTML text, which the element shows and the report keeps. No DOM.

import type { Interval, Overview, OverviewColumn, Thumbnail } from "#wasm/wasm.js";

export class Markup {
  constructor(readonly text: string) {}
}

function written(value: unknown): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(written).join("");
  return value == null ? "" : String(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** HTML in which every value stays text, unless it is itself markup or a list of that. */
export function markup(parts: TemplateStringsArray, ...values: unknown[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(written)));
}

const PICTURE = { width: 120, height: 34 };
const GAUGE = { width: 110, height: 14, margin: 5 };

function picture({ bars, heights }: Thumbnail): Markup {
  const { width, height } = PICTURE;
  const path = (row: number[], side: number) => {
    const pitch = width / row.length;
    const bar = Math.min(0.4 * pitch, 14);
    const x = (at: number) => ((at + 0.5) * pitch + (bars ? (side - 1) * bar : 0)).toFixed(1);
    const y = (share: number) => ((height - 1) * (1 - share) + 1).toFixed(1);
    const steps = bars
      ? row.map((share, at) => `M${x(at)} ${height}V${y(share)}h${(bar - 1).toFixed(1)}V${height}`)
      : [`M0 ${height + 1}`, ...row.map((share, at) => `L${x(at)} ${y(share)}`), `L${width} ${height + 1}`];
    return markup`<path class="side-${side}" d="${steps.join("")}"/>`;
  };
  return markup`<svg class="picture" viewBox="0 0 ${width} ${height}" aria-hidden="true">${heights.map(path)}</svg>`;
}

/** No gap is at the left end, the tolerance in the middle, and an endless gap at the right end. */
function gauge({ lower, median, upper }: Interval, tolerance: string): Markup {
  const { width, height, margin } = GAUGE;
  const x = (size: number) => (margin + ((width - 2 * margin) * size) / (1 + size)).toFixed(1);
  const times = median.toLocaleString("en", { maximumSignificantDigits: 2, maximumFractionDigits: 2 });
  const y = height / 2;
  return markup`<svg class="gap" viewBox="0 0 ${width} ${height}" aria-hidden="true">
      <path class="track" d="M${margin} ${y}H${width - margin}"/><path class="within" d="M${margin} ${y}H${x(1)}"/>
      <path class="limit" d="M${x(1)} 0V${height}"/><path class="reach" d="M${x(lower)} ${y}H${x(upper)}"/>
      <circle cx="${x(median)}" cy="${y}" r="3.5"/></svg><small>${median < 0.01 ? "0" : times} × ${tolerance}</small>`;
}

const key = (name: string, side: number): Markup => markup`<span class="key side-${side}">${name}</span>`;

/** The cells of one row. */
export function rowMarkup(column: OverviewColumn, list: Overview): Markup {
  const { name, verdict, headline, sentence, change, size, tolerance, pair, notes } = column;
  const names = pair && list.groups.length !== 2 ? [pair.a, pair.b].map(key) : [];
  const said = pair || size ? headline : sentence;
  return markup`<span class="what"><b>${name}</b><small>${said.toLowerCase() === verdict ? "" : said}</small></span>
    <span class="shapes">${pair && picture(pair.picture)}<small>${names}</small></span>
    <span class="change"><span class="verdict-tag ${verdict}">${verdict}</span><small>${change}</small></span>
    <span class="size ${verdict}">${size && gauge(size, tolerance)}</span>
    ${notes.map((note) => markup`<small class="remark">${note}</small>`)}`;
}

/** What the pictures and the gauges show. */
export function legendMarkup({ groups }: Overview): Markup {
  return markup`<span>${groups.length === 2 ? groups.map(key) : []}</span>
    <span>The gap, with its 90% interval, in multiples of the tolerance</span>`;
}

/** "Skipped (ids): order, user." */
export function skippedLines({ skipped }: Overview): string[] {
  return [...new Set(skipped.map(({ explanation }) => explanation))].map((why) => {
    const names = skipped.filter(({ explanation }) => explanation === why).map(({ name }) => name);
    return `Skipped (${why}): ${names.join(", ")}.`;
  });
}

export function notesMarkup(list: Overview): Markup {
  return markup`${[...skippedLines(list), ...list.notes].map((line) => markup`<p class="aside">${line}</p>`)}`;
}
