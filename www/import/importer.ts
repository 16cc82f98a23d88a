// The import preview: reads files or pasted text, and lets the user change what was guessed.

import { h, messageOf } from "../element/dom.js";
import { loadWasm } from "../engine/module.js";
import { inspect, type ReadOptions, type ReadResult } from "../engine/reading.js";
import { formatPickers, groupList, leftOut, notes, type Preview, pickers } from "./preview.js";

export interface Imported extends Pick<ReadResult, "groups" | "notes"> {
  /** The name of the value column. */
  label: string;
  /** The name of the file. */
  source: string;
}

type Source = File[] | string;

function nameOf(input: Source): string {
  return typeof input === "string" ? "Pasted table" : input.map((file) => file.name).join(", ");
}

export class Importer {
  #onImport: (data: Imported) => void;
  #progress = h("progress", { max: 1, "aria-label": "Reading", hidden: true });
  #alert = h("p", { class: "importer-alert", role: "alert" });
  #body = h("div", { class: "importer-body" });
  #reading: AbortController | undefined;
  #shown: { input: Source; preview: Preview } | undefined;

  readonly element: HTMLElement = h(
    "div",
    { class: "importer", role: "group", "aria-label": "Import", hidden: true },
    this.#progress,
    this.#alert,
    this.#body,
  );

  constructor(onImport: (data: Imported) => void) {
    this.#onImport = onImport;
  }

  /** Reads the input and shows the preview. A failure is shown, and leaves the last import in place. */
  open(input: Source): Promise<void> {
    return this.#read(input, {});
  }

  close(): void {
    this.#reading?.abort();
    this.#shown = undefined;
    this.#body.replaceChildren();
    this.element.hidden = true;
  }

  async #read(input: Source, options: ReadOptions, before?: Preview): Promise<void> {
    this.#reading?.abort();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    this.element.hidden = false;
    this.#setBusy(true);
    try {
      const onProgress = (share: number) => this.#progress.setAttribute("value", `${share}`);
      const [result, wasm] = await Promise.all([
        inspect(input, { ...options, signal, onProgress }),
        loadWasm(),
      ]);
      signal.throwIfAborted();
      this.#show(input, options, result, wasm.maxComparedGroups(), before);
    } catch (error) {
      if (signal.aborted) return;
      // The pickers go back to the reading that still holds.
      this.#render();
      this.#alert.textContent = `${nameOf(input)} was not imported. ${messageOf(error)}`;
    }
    this.#setBusy(false);
  }

  #setBusy(isBusy: boolean): void {
    this.#progress.hidden = !isBusy;
    this.#progress.removeAttribute("value");
    this.element.setAttribute("aria-busy", `${isBusy}`);
  }

  #show(input: Source, options: ReadOptions, result: ReadResult, limit: number, before?: Preview): void {
    const usable = result.found.filter(({ n }) => n > 0);
    const labelled = usable.filter(({ unlabelled }) => !unlabelled || usable.length === 1);
    const names = (of: ReadResult) => JSON.stringify(of.found.map(({ name }) => name).sort());
    const isAlike =
      before && before.chosen.size > 0 && (names(before.result) === names(result) || labelled.length > limit);
    const kept = isAlike ? usable.filter(({ name }) => before.chosen.has(name)) : [];
    const chosen = kept.length > 0 || labelled.length > limit ? kept : labelled;
    const preview: Preview = {
      result,
      options,
      limit,
      isOneFile: typeof input === "string" || input.length === 1,
      chosen: new Set(chosen.map(({ name }) => name)),
      search: "",
      change: (changes) => {
        // A second change may come before the first has been read.
        options = { ...options, ...changes };
        void this.#read(input, options, preview).then(() => {
          options = preview.options;
        });
      },
      choose: (name, isChosen) => {
        preview.chosen[isChosen ? "add" : "delete"](name);
        this.#publish(input, preview);
      },
    };
    this.#publish(input, preview);
  }

  #publish(input: Source, preview: Preview): void {
    this.#shown = { input, preview };
    this.#render();
    const { result, chosen } = preview;
    const groups = result.groups.filter(({ name }) => chosen.has(name));
    this.#alert.textContent =
      result.problem?.message ?? (groups.length > 0 ? "" : "Tick the groups to compare.");
    if (groups.length === 0) return;
    const isUnlabelledIn = result.found.some(({ name, unlabelled }) => unlabelled && chosen.has(name));
    const notes = result.notes.filter(({ code }) => code !== "no-label" || isUnlabelledIn);
    this.#onImport({ groups, notes, label: result.label, source: nameOf(input) });
  }

  /** Rebuilds the views, keeping the focus, the scroll and what is unfolded. */
  #render(): void {
    if (!this.#shown) return;
    const { input, preview } = this.#shown;
    const keyed = () => [...this.#body.querySelectorAll<HTMLElement>("[data-key]")];
    const states = new Map(
      keyed().map((element) => [
        element.dataset.key,
        {
          isFocused: element.matches(":focus"),
          isOpen: element.hasAttribute("open"),
          top: element.scrollTop,
        },
      ]),
    );
    const views = [
      h("p", { class: "importer-source" }, nameOf(input)),
      pickers(preview),
      preview.result.groups.length > 0 && groupList(preview),
      notes(preview),
      leftOut(preview),
      formatPickers(preview),
    ];
    this.#body.replaceChildren(...views.filter((view) => view !== false));
    for (const element of keyed()) {
      const state = states.get(element.dataset.key);
      if (state?.isOpen) element.setAttribute("open", "");
      if (state?.top) element.scrollTop = state.top;
      if (state?.isFocused) element.focus({ preventScroll: true });
    }
  }
}
