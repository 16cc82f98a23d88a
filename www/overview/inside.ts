// The inside of <how-alike-overview>: the list, or the full comparison of one row.

import { html, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Reading, Settings } from "#wasm/wasm.js";
import type { Choices } from "../element/data.js";
import { backView, type ListProps, listView } from "./view.js";

export { focusRow } from "./view.js";

export interface Opened {
  name: string;
  label: string;
  reading: Promise<Reading>;
  settings: Settings;
  view: Choices;
}

export function drawOverview(
  root: ShadowRoot,
  opened: Opened | undefined,
  back: (name: string) => void,
  list: ListProps,
): void {
  // The list may still be filling in, which must not reset the comparison.
  const comparison = ({ name, label, reading, settings, view }: Opened) => html`
    ${backView(name, () => back(name))}
    <how-alike eager label=${label} ?readonly=${!list.setTolerance} .settings=${settings} .view=${view} .groups=${reading}></how-alike>`;
  render(
    html`<div class="root"><div class="frame">${opened ? guard([opened], () => comparison(opened)) : listView(list)}</div></div>`,
    root,
  );
}
