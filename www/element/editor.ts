// The paste boxes: one for each group, with its name.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Wasm } from "../engine/module.js";
import { type Box, blankBox, type Content, isBlank, nameOf, reportOf, retyped, textOf } from "./boxes.js";
import { typed } from "./controls.js";
import { count } from "./dom.js";

/** A text box with more than this is slow, so larger groups are held outside it. */
const MAX_SHOWN_VALUES = 5000;
const MAX_SHOWN_CHARACTERS = 100_000;

export interface EditorProps {
  boxes: Box[];
  wasm: Wasm | undefined;
  /** Puts `box` at `index`, or removes the box there. */
  edit(index: number, box: Box | undefined): void;
}

function isTooLong(content: Content): boolean {
  return "text" in content
    ? content.text.length > MAX_SHOWN_CHARACTERS
    : content.group.values.length > MAX_SHOWN_VALUES;
}

/** What a group's values carry that a list of numbers cannot hold. */
function attachment(content: Content): string | undefined {
  if ("text" in content) return undefined;
  const { ids, idName, counts, weights, levels, censored } = content.group;
  if (ids) return `the ${idName ?? "unit"} of each value`;
  if (counts) return "a count for each value";
  if (weights) return "a weight for each value";
  if (censored?.length) return "values beyond a limit";
  return levels && "the order of its words";
}

/** The style that gives `.swatch` the colour of the curve at `index`. */
export function swatchStyle(wasm: Wasm | undefined, index: number): string {
  if (!wasm || index < 0) return "";
  return `--light: ${wasm.groupColour(index, false)}; --dark: ${wasm.groupColour(index, true)}`;
}

/** Runs an edit that removes the control which asked for it, and gives the focus to another. */
function thenFocus(selector: string, edit: () => void): (event: Event) => void {
  return (event) => {
    const editor = (event.target as Element).closest(".editor");
    edit();
    editor?.querySelector<HTMLElement>(selector)?.focus();
  };
}

const textareaAt = (index: number) => `.box:nth-child(${index + 1}) textarea`;

function decimalView(box: Box, index: number, hold: (content: Content) => void): unknown {
  const { content } = box;
  if (!("text" in content)) return nothing;
  const answer = (label: string, decimal: typeof content.decimal) =>
    html`<button type="button" @click=${thenFocus(textareaAt(index), () => hold({ ...content, decimal }))}>${label}</button>`;
  if (content.decimal) {
    const mark = content.decimal === "," ? "comma" : "point";
    return html`<p class="row hint">The decimal mark is a ${mark}. ${answer("Undo that", undefined)}</p>`;
  }
  if (Reflect.get(Object(reportOf(box)?.error), "code") !== "ambiguous-decimal") return nothing;
  return html`<p class="row hint">Is 1,234 ${answer("about one", ",")} or ${answer("over a thousand", ".")}?</p>`;
}

function boxView({ boxes, wasm, edit }: EditorProps, box: Box, index: number): TemplateResult {
  const { content } = box;
  const [report, isHeld, attached] = [reportOf(box), isTooLong(content), attachment(content)];
  const hold = (content: Content) => edit(index, { ...box, content });
  // Chromium fires an event for each line of a text that is inserted at once.
  const type = (text: string) =>
    ("text" in content && text === content.text) || hold(isHeld ? { text } : retyped(content, text));
  const paste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (event.defaultPrevented || attached || pasted.length <= MAX_SHOWN_CHARACTERS) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.target as HTMLTextAreaElement;
    type(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
  };
  const { values, counts } = report?.group ?? {};
  const n = counts ? Array.from(counts).reduce((sum, each) => sum + each, 0) : values?.length;
  const colour = swatchStyle(wasm, boxes.filter((other) => !isBlank(other)).indexOf(box));
  const number = index + 1;
  return html`
    <div class="box" data-index=${index}>
      <div class="box-head">
        <i class="swatch" .style=${colour}></i>
        <input class="box-name" autocomplete="off" spellcheck="false" aria-label="Name of group ${number}"
          placeholder=${nameOf(blankBox(), index)} .value=${live(box.name)}
          @input=${(event: Event) => edit(index, { ...box, name: typed(event) })}>
        <span class="hint">${n ? `n = ${count(n)}` : ""}</span>
        <button type="button" class="quiet" aria-label="Remove group ${number}"
          @click=${thenFocus(".add", () => edit(index, undefined))}>×</button>
      </div>
      <textarea spellcheck="false" placeholder="Paste or type numbers" aria-label="Values of group ${number}"
        aria-invalid=${Boolean(report?.error)} ?hidden=${isHeld} ?readonly=${Boolean(attached)}
        .value=${live(isHeld ? "" : textOf(content).replace(/\r\n?/g, "\n"))}
        @input=${(event: Event) => type(typed(event))} @paste=${paste}></textarea>
      ${
        isHeld || attached
          ? html`<p class="box-held hint">
              ${isHeld ? "Too many values to show here." : `Not editable, since it holds ${attached}.`}
              <button type="button" aria-label="Clear group ${number}"
                @click=${thenFocus(textareaAt(index), () => hold({ text: "" }))}>Clear</button>
            </p>`
          : nothing
      }
      ${decimalView(box, index, hold)}
    </div>`;
}

export function editorView(props: EditorProps): TemplateResult {
  const { boxes, edit } = props;
  const add = thenFocus(textareaAt(boxes.length), () => edit(boxes.length, blankBox()));
  return html`
    <div class="editor">
      <div class="boxes">${boxes.map((box, index) => boxView(props, box, index))}</div>
      <button type="button" class="quiet add" @click=${add}>+ Add a group</button>
    </div>`;
}
