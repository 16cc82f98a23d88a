// The state of the page: the document's history, what is read from it, and what the user is being told.

import { resolveSettings } from "../element/analysis.js";
import { withDesign } from "../element/design.js";
import { messageOf } from "../element/dom.js";
import type { Saved } from "../element/saved.js";
import { loadWasm, type Wasm } from "../engine/module.js";
import { blankDoc, creditOf, type Doc } from "./document.js";
import { History } from "./history.js";
import { Loader } from "./loader.js";
import { TabStorage } from "./storage.js";

/** These notes quote a file's titles, or columns and groups that are not compared. */
const PRIVATE_NOTES = ["title", "header", "columns", "empty-groups", "merged-labels"];

export interface Notice {
  text: string;
  isError?: boolean;
  offer?: { label: string; accept(): void };
}

export class Session {
  history = History.of(blankDoc());
  readonly loader = new Loader(() => this.redraw());
  wasm: Wasm | undefined;
  notice: Notice | undefined;
  /** Files or a link on their way to becoming the document. */
  opening: { name: string; progress?: number } | undefined;
  /** On a narrow screen, the data are folded away until they are wanted. */
  isFolded = true;
  /** Whether a table takes the page's whole width. */
  isWide = false;

  readonly redraw: () => void;
  readonly #storage = new TabStorage();
  #openings = new AbortController();

  constructor(redraw: () => void) {
    this.redraw = redraw;
    // The analysis reports a module that does not load.
    loadWasm().then(
      (wasm) => {
        this.wasm = wasm;
        this.redraw();
      },
      () => {},
    );
    addEventListener("beforeunload", (event) => {
      if (this.#storage.isBehind(this.history.timeline)) event.preventDefault();
    });
    // A page that comes back from the back/forward cache has missed what was done meanwhile.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted && this.#storage.isOvertaken) this.resume(() => this.doc);
    });
    document.addEventListener("visibilitychange", () => this.#storage.renew());
  }

  get doc(): Doc {
    return this.history.present;
  }

  /** Aborts when whatever is being opened is no longer wanted. */
  get signal(): AbortSignal {
    return this.#openings.signal;
  }

  /** The title of the data's axis. */
  get label(): string {
    return this.doc.label ?? this.loader.reading?.label ?? "";
  }

  /** Brings back what this tab kept last, or else begins with `first`. */
  async resume(first: () => Doc): Promise<void> {
    // An edit just now would be of an outdated document.
    document.body.inert = true;
    const kept = await this.#storage.recall();
    document.body.inert = false;
    this.history = kept ? new History(kept.timeline) : History.of(first());
    const text = "The browser has deleted data that this tab had kept. Open them again to go on.";
    this.notice = kept?.hasLost ? { text, isError: true } : undefined;
    this.#changed();
  }

  /** A small edit. `gesture` names a run of them that is undone as one. */
  edit(doc: Doc, gesture?: string): void {
    this.history.commit(doc, gesture);
    // An offer is about the document as it was.
    if (this.notice?.offer) this.notice = undefined;
    this.#changed();
  }

  /** Other data, which also end whatever was being opened or reported. */
  open(doc: Doc): void {
    this.history.commit(doc);
    this.interrupt();
  }

  /** Data that were being opened. */
  arrive(doc: Doc, notice?: Notice): void {
    this.history.commit(doc);
    this.opening = undefined;
    this.notice = notice;
    this.#changed();
  }

  /** Undoes with -1, and redoes with 1. */
  step(by: -1 | 1): void {
    this.history.step(by);
    this.interrupt();
  }

  /** Erases documents from the history and from storage. */
  erase(isGone: (doc: Doc) => boolean): void {
    this.history.forget(isGone);
    this.#storage.purge(this.history.timeline);
    this.interrupt();
  }

  /** Changes what is shown but is no part of the document. */
  show(change: Partial<Pick<Session, "notice" | "opening" | "isFolded" | "isWide">>): void {
    Object.assign(this, change);
    this.redraw();
  }

  readonly report = (error: unknown): void =>
    this.show({ notice: { text: messageOf(error), isError: true } });

  /** Only what is compared, with every setting spelt out, so that new defaults will not change it. */
  async saved(): Promise<Saved> {
    const { doc } = this;
    const [data, wasm] = await Promise.all([this.loader.data, loadWasm()]);
    const { groups, notes } = withDesign(data, doc.view.design);
    if (groups.length === 0) throw new Error("There are no data to share yet.");
    const isCompared = (name: string | undefined) => groups.some((group) => group.name === name);
    const { pair, control } = doc.view;
    return {
      label: this.label,
      source: creditOf(doc),
      settings: resolveSettings(doc.settings, wasm),
      view: {
        pair: pair?.every(isCompared) ? pair : undefined,
        control: isCompared(control) ? control : undefined,
      },
      notes: notes?.filter(({ code }) => !PRIVATE_NOTES.includes(code)),
      groups,
    };
  }

  /** Ends whatever was being opened or reported. */
  interrupt(): void {
    this.#openings.abort();
    this.#openings = new AbortController();
    this.opening = this.notice = undefined;
    this.#changed();
  }

  #changed(): void {
    this.loader.load(this.doc);
    this.#storage.keep(this.history.timeline);
    this.redraw();
  }
}
