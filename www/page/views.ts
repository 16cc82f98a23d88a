// The page around the result, as functions of the session.

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { isBlank, textOf } from "../element/boxes.js";
import { count } from "../element/dom.js";
import { editorView } from "../element/editor.js";
import { tableView } from "../import/table.js";
import { type BoxSource, blankDoc, type Doc, partsOf, type TableSource, titleOf } from "./document.js";
import { asBoxes, editBox, groupName, renameGroup, setFiles, setOptions } from "./edits.js";
import { EXAMPLES } from "./examples.js";
import { openFiles, type Target } from "./opening.js";
import type { Session } from "./session.js";

const focus = (selector: string) => document.querySelector<HTMLElement>(selector)?.focus();
const inputOf = (event: Event) => event.target as HTMLInputElement;

export function noticeView(session: Session): unknown {
  const { notice } = session;
  if (!notice) return nothing;
  const { text, isError, offer } = notice;
  return html`
    <div class="card ${isError ? "error" : ""}">
      <p>${text}</p>
      ${offer ? html`<button type="button" class="primary" @click=${offer.accept}>${offer.label}</button>` : nothing}
      <button type="button" @click=${() => session.show({ notice: undefined })}>Dismiss</button>
    </div>`;
}

export function examplesView(session: Session): TemplateResult {
  const { isOwn, origin } = session.doc;
  const chips = EXAMPLES.map(
    ({ name, open }) => html`<button type="button" aria-pressed=${!isOwn && origin.example?.name === name}
      @click=${() => session.open(open())}>${name}</button>`,
  );
  return html`<span class="hint">Examples</span>${chips}`;
}

/** A glimpse of the data, which tells apart documents of one title. */
function glimpse({ source }: Doc): string {
  if (source.kind === "table")
    return `${count(Math.ceil(source.files.reduce((sum, file) => sum + file.size, 0) / 1000))} kB`;
  const start = ({ content }: BoxSource["boxes"][number]) =>
    "text" in content
      ? textOf(content).slice(0, 16)
      : Array.prototype.slice.call(content.group.values, 0, 3).join(", ");
  return source.boxes
    .filter((box) => !isBlank(box))
    .map((box) => `${start(box)}…`)
    .join(" | ");
}

function recentView(session: Session): unknown {
  const { others, timeline } = session.history;
  const [latest] = others;
  if (timeline.recent.length === 0) return nothing;
  const thenToTop = (act: () => void) => () => {
    act();
    focus("#open");
  };
  const item = (doc: Doc) => html`
    <li>
      <button type="button" class="quiet" @click=${thenToTop(() => session.open(doc))}>
        <span>${titleOf(doc)}</span> <small>${glimpse(doc)}</small>
      </button>
      <button type="button" class="quiet" aria-label="Erase ${titleOf(doc)}"
        @click=${thenToTop(() => session.erase(({ id }) => id === doc.id))}>×</button>
    </li>`;
  const isAway = !session.doc.isOwn || partsOf(session.doc).length === 0;
  return html`
    ${
      latest && isAway
        ? html`<button type="button" @click=${thenToTop(() => session.open(latest))}>Restore my previous data</button>`
        : nothing
    }
    <details id="recent">
      <summary class="hint">Recent data${others.length > 0 ? ` (${others.length})` : ""}</summary>
      <ul>${others.map(item)}</ul>
      <p class="hint">Your data are kept until this tab is closed. Save keeps them for longer.</p>
      <button type="button" @click=${thenToTop(() => session.erase((doc) => doc.isOwn))}>Erase all my data</button>
    </details>`;
}

function openingView(session: Session): unknown {
  const { opening } = session;
  if (!opening) return nothing;
  return html`
    <div id="opening" class="row">
      <span class="hint">Opening ${opening.name}</span>
      <progress aria-label="Reading" value=${opening.progress ?? nothing}></progress>
      <button type="button" class="quiet" @click=${() => session.interrupt()}>Cancel</button>
    </div>`;
}

function boxesView(session: Session, { boxes }: BoxSource): TemplateResult {
  const { doc, wasm } = session;
  const edit = (index: number, box: Parameters<typeof editBox>[2]) => {
    const field = box?.name === boxes[index]?.name ? "values" : "name";
    const isTyping = box && boxes[index];
    session.edit(editBox(session.doc, index, box), isTyping ? `${field} ${index}` : undefined);
  };
  const isPaired = doc.view.design === "paired";
  const hasUnits = boxes.some(({ content }) => "group" in content && content.group.ids);
  const pair = () => session.edit({ ...doc, view: { ...doc.view, design: isPaired ? undefined : "paired" } });
  return html`
    <div id="editor">
      ${editorView({ boxes, wasm, edit })}
      <label class="hint" ?hidden=${hasUnits} title="The first values belong together, then the second, and so on">
        <input type="checkbox" .checked=${live(isPaired)} @change=${pair}> Paired
      </label>
    </div>`;
}

function filesView(session: Session, source: TableSource): TemplateResult {
  const { loader, wasm, isWide } = session;
  const { table, reading, failure, progress } = loader;
  return tableView({
    ...{ table, reading, failure, progress, wasm, isWide },
    ...{ files: source.files, options: source.options, redraw: session.redraw },
    ignoresDesign: session.doc.view.design === "independent",
    typedName: (label) => new Map(source.names).get(label) ?? groupName(source, label),
    rename: (label, name) => session.edit(renameGroup(session.doc, label, name), `name ${label}`),
    change: (change) => session.edit(setOptions(session.doc, change, reading?.roles.value)),
    addFile: () => document.getElementById("another-file")?.click(),
    removeFile: (file) => {
      const rest = source.files.filter((other) => other !== file);
      session.edit(setFiles(session.doc, rest));
      focus("#open");
    },
    widen: (isWide) => session.show({ isWide }),
    editValues: () => {
      const { doc } = session;
      const toBoxes = loader.data.then(
        (data) => doc === session.doc && session.open(asBoxes(doc, data, session.label)),
      );
      toBoxes.then(() => focus("#editor textarea"), session.report);
    },
  });
}

function fileInput(session: Session, id: string, label: string, target: Target): TemplateResult {
  const chosen = (event: Event) => {
    const files = [...(inputOf(event).files ?? [])];
    inputOf(event).value = "";
    if (files.length > 0) openFiles(session, files, target);
  };
  return html`<input type="file" id=${id} aria-label=${label} multiple hidden @change=${chosen}>`;
}

export function dataView(session: Session): TemplateResult {
  const { doc, history } = session;
  const { source } = doc;
  const unfold = () => {
    session.show({ isFolded: false });
    focus("#data :is(textarea, select)");
  };
  const clear = () => {
    session.open(blankDoc());
    unfold();
  };
  // A button that is disabled under the keyboard's focus would drop it.
  const stepper = (by: -1 | 1, name: string, keys: string, path: string) => html`
    <button type="button" class="quiet step" aria-label=${name} title="${name} (${keys})"
      aria-disabled=${!history.canStep(by)} @click=${() => session.step(by)}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${path}></path></svg>
    </button>`;
  const relabel = (event: Event) => session.edit({ ...session.doc, label: inputOf(event).value }, "label");
  return html`
    <div class="row">
      <h2>Data</h2>
      ${stepper(-1, "Undo", "Ctrl+Z", "M5.5 3 2.5 6l3 3M3 6h7a3.5 3.5 0 0 1 0 7H7")}
      ${stepper(1, "Redo", "Ctrl+Shift+Z", "m10.5 3 3 3-3 3M13 6H6a3.5 3.5 0 0 0 0 7h3")}
      <button type="button" id="unfold" class="quiet" @click=${unfold}>Edit</button>
      <button type="button" class="quiet" @click=${clear}>Clear</button>
      <button type="button" id="open" class="primary" @click=${() => document.getElementById("file")?.click()}>Open a file</button>
      ${fileInput(session, "file", "Open a file", undefined)}
      ${fileInput(session, "another-file", "Add a file", "add")}
    </div>
    ${openingView(session)}
    ${
      source.kind === "table"
        ? filesView(session, source)
        : html`<p class="hint">Paste numbers or a table, or drop a file. Nothing leaves your browser.</p>
          ${boxesView(session, source)}`
    }
    <label id="measure">Axis label
      <input id="label" placeholder="Value (unit)" autocomplete="off" .value=${live(session.label)} @input=${relabel}>
    </label>
    <p id="source" class="hint">${doc.origin.credit ?? nothing}</p>
    ${recentView(session)}`;
}
