// One comparison as a self-contained page.

import type { TextTable } from "#wasm/wasm.js";
import type { Charts } from "../engine/figures.js";
import { type Markup, markup } from "../overview/markup.js";
import { reportPage } from "../overview/report.js";
import type { Answer } from "./answer.js";

function table({ head, rows }: TextTable): Markup | "" {
  const row = ([name, ...cells]: string[]) =>
    markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`;
  const heads = head.map((cell) => markup`<th scope="col">${cell}</th>`);
  return rows.length === 0
    ? ""
    : markup`<div class="table"><table><tr>${heads}</tr>${rows.map(row)}</table></div>`;
}

export function answerReport(
  { result, design, chance, tables, notes, methods }: Answer,
  charts: Charts,
): string {
  const [pair, second] = result.pairs;
  const title = pair && !second ? pair.headline : result.groups.map(({ name }) => name).join(", ");
  const image = ([name, svg]: [string, string]) =>
    markup`<img alt="Chart: ${name}" src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}">`;
  const words =
    pair &&
    markup`
    ${second && markup`<h2>${pair.a} vs ${pair.b}: ${pair.headline}</h2>`}
    <p>${pair.sentence}</p>
    <p><span class="verdict-tag ${pair.verdict}">${pair.verdict}</span> ${chance}</p>`;
  return reportPage(
    title,
    markup`<h1>${title}</h1><p class="aside">${design}</p>${second && table(tables.pairs)}${words}
      ${Object.entries(charts).map(image)}${table(tables.effects)}${table(tables.groups)}
      ${notes.map((note) => markup`<p class="aside">${note}</p>`)}`,
    methods,
  );
}
