// The data column, and its link to the element: what is being analysed, kept across reloads.

import type { Note, Settings } from "#wasm/wasm.js";
import { resolveSettings } from "../element/analysis.js";
import type { HowAlike } from "../element/index.js";
import { loadWasm } from "../engine/module.js";
import { type Draft, Editor } from "./editor.js";
import type { Saved } from "./saved.js";
import { forgetOld, keep, recall } from "./storage.js";

export interface Work {
  groups: Draft[];
  label: string;
  source: string;
  settings: Settings;
  /** The reader's, on how the groups were read. */
  notes?: Note<string>[];
  /** The name of the example, while it is unedited. */
  example?: string;
  /** What an example brought along. It would be wrong for other data, so it leaves with the example. */
  preset?: Pick<Saved, "label" | "settings" | "groups">;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const hasData = ({ groups }: Work) =>
  groups.some((group) => ("text" in group ? group.text : group.values).length);

/** Whether a box still holds an example's values, perhaps with some changed. */
function holds(draft: Draft, { values }: Saved["groups"][number]): boolean {
  const all = Array.from(values);
  return (
    "values" in draft || [all.slice(0, 3), all.slice(-3)].some((end) => draft.text.includes(end.join(", ")))
  );
}

export class Workspace {
  readonly editor = new Editor(() => this.#edited());
  readonly #element: HowAlike;
  readonly #label = byId<HTMLInputElement>("label");
  readonly #restore = byId("restore");
  readonly #onChange: (example: string | undefined) => void;
  #origin: Pick<Work, "source" | "notes" | "example" | "preset"> = { source: "" };
  /** The user's own data, from before they were last replaced. */
  #previous: Work | undefined;
  /** The write of the user's own data, until it has succeeded. */
  #unsaved: Promise<void> | undefined;

  constructor(element: HowAlike, onChange: (example: string | undefined) => void) {
    this.#element = element;
    this.#onChange = onChange;
    byId("editor").append(this.editor.element);
    this.#label.oninput = () => this.#relabel();
    this.#restore.onclick = () => {
      const previous = this.#previous;
      this.#previous = undefined;
      if (previous) this.replace(previous);
      byId("open").focus();
    };
    element.addEventListener("settings", () => this.#keepOptions());
    addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
  }

  /** Brings back what was here before a reload. Returns whether there was anything. */
  async resume(): Promise<boolean> {
    const [data, options, previous] = await Promise.all(["data", "options", "previous"].map(recall<Work>));
    this.#previous = previous;
    if (data && options) this.#show({ ...data, ...options });
    forgetOld();
    return Boolean(data && options);
  }

  /** Shows other data. The user's own can be restored. */
  replace(work: Work): void {
    const { settings } = this.#element;
    const now = { ...this.#origin, groups: this.editor.drafts, label: this.#label.value, settings };
    // Another reading of the same table is no reason to forget what came before the table.
    const reread =
      now.source !== "" && now.source === work.source && now.groups.every((group) => "values" in group);
    if (!now.example && !reread && hasData(now)) this.#previous = now;
    this.#show(work);
    keep("previous", this.#previous).catch(() => {});
  }

  /** The analysis, with every setting spelt out, so that new defaults will not change it. */
  async saved(): Promise<Saved> {
    const [{ groups }, wasm] = await Promise.all([this.editor.data(), loadWasm()]);
    if (groups.length === 0) throw new Error("There are no data to share yet.");
    const settings = resolveSettings(this.#element.settings, wasm);
    return { label: this.#label.value, source: this.#origin.source, settings, groups };
  }

  /** The settings for a table that is opened: the present ones, less any that came with an example. */
  get ownSettings(): Settings {
    const preset: Record<string, unknown> = { ...this.#origin.preset?.settings };
    const isOwn = ([key, value]: [string, unknown]) => JSON.stringify(value) !== JSON.stringify(preset[key]);
    return Object.fromEntries(Object.entries(this.#element.settings).filter(isOwn));
  }

  #show({ groups, label, settings, source, notes, example, preset }: Work): void {
    this.#origin = { source, notes, example, preset };
    this.editor.fill(groups);
    this.#label.value = label;
    this.#element.settings = settings;
    this.#relabel();
    this.#analyse();
  }

  #edited(): void {
    const { source, notes, preset } = this.#origin;
    const remaining = this.editor.drafts.filter((draft, index) => {
      const original = preset?.groups.find((group) => group.name === draft.name);
      if (!original) return "values" in draft;
      if (holds(draft, original)) return true;
      this.editor.unname(index);
      return false;
    });
    const replaced = remaining.length === 0;
    if (replaced && preset) {
      this.#element.settings = this.ownSettings;
      if (this.#label.value === preset.label) this.#label.value = "";
      this.#relabel();
    }
    this.#origin = replaced ? { source: "" } : { source, notes, preset };
    this.#analyse();
  }

  #analyse(): void {
    const { source, example, notes = [] } = this.#origin;
    const data = this.editor.data();
    this.#element.groups = data.then((it) => ({ ...it, notes: [...notes, ...(it.notes ?? [])] }));
    byId("source").textContent = source;
    this.#restore.hidden = !this.#previous;
    const writing = keep("data", { ...this.#origin, groups: this.editor.drafts });
    this.#unsaved = example ? undefined : writing;
    writing.then(
      () => {
        if (this.#unsaved === writing) this.#unsaved = undefined;
      },
      () => {},
    );
    this.#onChange(example);
  }

  #relabel(): void {
    this.#element.setAttribute("label", this.#label.value);
    this.#keepOptions();
  }

  #keepOptions(): void {
    keep("options", { label: this.#label.value, settings: this.#element.settings }).catch(() => {});
  }
}
