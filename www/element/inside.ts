// The inside of <how-alike>, as a function of its analysis and its attributes. The element imports this
// file only where it is used: lit-html needs a DOM and a Trusted Types policy as soon as it loads.

import { html, nothing, render } from "lit-html";
import type { Analysis } from "./analysis.js";
import { type Box, boxOf, padded, readBox, reportOf, withBox } from "./boxes.js";
import type { Data } from "./data.js";
import { h } from "./dom.js";
import { editorView } from "./editor.js";
import { PANELS, Panels } from "./views/panels.js";
import type { Change } from "./views/view.js";

// Both elements load their views, and with them lit-html, which needs a DOM, as one late chunk.
export { drawOverview, focusRow } from "../overview/inside.js";

export interface InsideProps {
  /** The panels that were asked for. */
  panels: string[];
  readonly: boolean;
  /** Given if the reader may edit the data. */
  edit: ((boxes: Box[]) => void) | undefined;
  /** The boxes, once the reader has edited them. */
  edited: Box[] | undefined;
}

/** The host cannot see which control has the focus, so a slide deck would take its keys for shortcuts. */
function keepOwnKeys(event: KeyboardEvent): void {
  const takers = event.key === " " ? "input, textarea, select, button, summary" : "input, textarea, select";
  const used = event.defaultPrevented || (event.target as Element).matches(takers);
  if (used && event.key !== "Escape" && event.key !== "Tab") event.stopPropagation();
}

const unedited = new WeakMap<Data, Box[]>();

function boxesOf(data: Data): Box[] {
  const boxes = unedited.get(data) ?? padded(data.groups.map(boxOf));
  unedited.set(data, boxes);
  return boxes;
}

/** Returns the function that brings `root` up to date. */
export function inside(root: ShadowRoot, analysis: Analysis, change: Change): (props: InsideProps) => void {
  const editor = h("div", { part: "data" });
  const cards = new Panels(analysis, editor, change);
  const known = ["all", ...PANELS];
  let latest: InsideProps;

  function drawEditor(): void {
    const { edit, edited } = latest;
    if (!edit) return;
    const { wasm, given } = analysis;
    const boxes = edited ?? boxesOf(given);
    const unread = boxes.filter((box) => !reportOf(box));
    if (unread.length > 0) Promise.all(unread.map(readBox)).then(drawEditor);
    render(editorView({ boxes, wasm, edit: (index, box) => edit(withBox(boxes, index, box)) }), editor);
  }

  return (props) => {
    latest = props;
    const { panels, readonly, edit } = props;
    const names = panels.filter((name) => known.includes(name));
    const unknown = panels.find((name) => !known.includes(name));
    const complaint = html`<p class="card complaint" role="alert">
      There is no panel named “${unknown}”. The attribute panels takes ${known.join(", ")}.
    </p>`;
    render(
      html`<div class="frame" @keydown=${keepOwnKeys}>${unknown ? complaint : nothing}${cards.element}</div>`,
      root,
    );
    drawEditor();
    cards.update({ names: names.length > 0 ? names : undefined, editable: Boolean(edit), readonly });
  };
}
