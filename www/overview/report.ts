// Reports: one HTML file that needs nothing else, and runs no script.

import type { Overview } from "#wasm/wasm.js";
import base from "../element/base.css?inline";
import list from "./list.css?inline";
import { legendMarkup, Markup, markup, notesMarkup, rowMarkup } from "./markup.js";
import report from "./report.css?inline";

export function reportPage(title: string, body: Markup, methods: string): string {
  const paragraphs = methods.split(/\n+/).map((text) => markup`<p class="aside">${text}</p>`);
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${title}</title>
<style>${new Markup(base + list + report)}</style>
<main class="overview">${body}<h2>Methods</h2>${paragraphs}</main>
</html>
`.text;
}

export function overviewReport(overview: Overview): string {
  const rows = overview.columns.map(
    (column) => markup`<li><details ${column.verdict === "different" ? "open" : ""}>
      <summary class="entry">${rowMarkup(column, overview)}</summary><p>${column.sentence}</p></details></li>`,
  );
  const body = markup`<h1>${overview.headline}</h1><p>${overview.sentence}</p>
    <p class="legend">${legendMarkup(overview)}</p><ol>${rows}</ol>${notesMarkup(overview)}`;
  return reportPage(overview.headline, body, overview.methods);
}
