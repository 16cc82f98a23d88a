// The overview on the page: the offer of it, its list, and the way back from a row.

import { html, nothing } from "lit-html";
import type { OverviewColumn, Reading, Settings } from "#wasm/wasm.js";
import { same } from "../element/data.js";
import { count } from "../element/dom.js";
import { unitFree } from "../element/units.js";
import { hasGroups, isSplit, overviewOf } from "../engine/overview.js";
import { Listing } from "../overview/listing.js";
import { backView, focusRow, listView } from "../overview/view.js";
import type { Doc, TableSource } from "./document.js";
import type { Session } from "./session.js";

/** What the table's present reading could list. */
interface Offer {
  source: TableSource;
  reading: Reading;
  size: number;
  isSplit: boolean;
}

export class PageOverview {
  readonly #listing: Listing;
  #offer: Offer | undefined;
  /** The data that the offer was last sought for, and what the list was last made of. */
  #seen: unknown;
  #listed: { files: File[]; options: unknown; settings: Settings } | undefined;
  /** The row to give the focus to, once the list is back. */
  #left: string | undefined;

  constructor(
    private readonly session: Session,
    private readonly root: HTMLElement,
  ) {
    this.#listing = new Listing(session.redraw);
    addEventListener("popstate", ({ state }) => {
      const column = this.#listing.list?.columns.find(({ name }) => name === state?.opened);
      if (column && this.isShown) this.#open(column);
      else if (!state?.opened) this.#back();
    });
  }

  get #source(): TableSource | undefined {
    const { source } = this.session.doc;
    return source.kind === "table" ? source : undefined;
  }

  /** Benchmarks, which the reader splits by itself, have no one comparison to show first. */
  get isShown(): boolean {
    const [source, offer] = [this.#source, this.#offer];
    const isGuessed =
      offer?.isSplit && offer.source.files === source?.files && source.options.split === undefined;
    return source?.isListed ?? isGuessed === true;
  }

  view(): unknown {
    const { session } = this;
    const [source, offer] = [this.#source, this.#offer];
    if (session.loader.data !== this.#seen) this.#seek();
    const isCurrent = offer !== undefined && offer.source === source;
    if (this.isShown && isCurrent) this.#list(offer);
    else if (!source || (!this.isShown && !source.opened)) this.#forget();
    if (this.isShown) return this.#listView();
    if (source?.opened) {
      const back = () => (history.state?.opened ? history.back() : this.#back());
      return backView(source.opened.name, back);
    }
    if (!offer || offer.source.files !== source?.files || offer.size < 2 || !hasGroups(offer.reading))
      return nothing;
    const what = offer.isSplit
      ? `each of the ${count(offer.size)} in “${offer.reading.roles.split}” by itself`
      : `all ${count(offer.size)} columns`;
    return html`<button type="button" id="list" class="primary" @click=${() => this.#show(offer.isSplit)}>Compare ${what}</button>`;
  }

  #listView(): unknown {
    const { session } = this;
    const left = this.#left;
    this.#left = undefined;
    if (left !== undefined) queueMicrotask(() => focusRow(this.root, left));
    const { failure } = session.loader;
    return html`
      <button type="button" class="quiet" @click=${() => this.#edit({ isListed: false })}>← One comparison</button>
      ${listView({
        listing: failure ? { failure } : this.#listing,
        wasm: session.wasm,
        tolerance: session.doc.settings.tolerance,
        setTolerance: (tolerance) =>
          session.edit({ ...session.doc, settings: { ...session.doc.settings, tolerance } }),
        open: (column) => {
          history.pushState({ opened: column.name }, "");
          this.#open(column);
        },
      })}`;
  }

  async #seek(): Promise<void> {
    const [{ loader }, source] = [this.session, this.#source];
    const { data } = loader;
    this.#seen = data;
    await data.catch(() => {});
    const outcomes = source && !loader.failure && (await loader.table.outcomes().catch(() => undefined));
    if (data !== loader.data) return;
    const { reading } = loader;
    this.#offer =
      outcomes && reading
        ? { source, reading, size: outcomes.outcomes.length, isSplit: isSplit(reading, outcomes) }
        : undefined;
    this.session.redraw();
  }

  /** Makes the list, unless it is the one that is there. */
  #list({ source: { files, options, names }, reading }: Offer): void {
    const { doc, loader } = this.session;
    const control = names.find(([, name]) => name === doc.view.control)?.[0] ?? doc.view.control;
    const settings = control ? { ...doc.settings, control } : doc.settings;
    const before = this.#listed;
    if (before?.files === files && same(before.options, options) && same(before.settings, settings)) return;
    this.#listed = { files, options, settings };
    this.#listing.start((work) => overviewOf(loader.table, reading, settings, work));
  }

  #forget(): void {
    this.#listed = undefined;
    this.#listing.stop();
  }

  #edit(change: Partial<TableSource>, more: Partial<Doc> = {}): void {
    const source = this.#source;
    if (source) this.session.edit({ ...this.session.doc, ...more, source: { ...source, ...change } });
  }

  /** What was set in one column's units does not hold for the others. */
  #show(isSplit: boolean, change: Partial<TableSource> = {}): void {
    const { settings, view } = this.session.doc;
    const forColumns = isSplit ? {} : { settings: unitFree(settings), label: undefined };
    this.#edit({ ...change, isListed: true }, { ...forColumns, view: { control: view.control } });
    this.root.querySelector("button")?.focus();
  }

  #open({ name, options, pair }: OverviewColumn): void {
    const opened = { name, isSplit: options.value !== name, options: this.#source?.options ?? {} };
    const view = {
      ...this.session.doc.view,
      pair: pair ? ([pair.a, pair.b] as [string, string]) : undefined,
    };
    this.#edit({ options, opened, isListed: false }, { view });
    this.root.querySelector("button")?.focus();
  }

  #back(): void {
    const opened = this.#source?.opened;
    if (!opened) return;
    this.#left = opened.name;
    this.#show(opened.isSplit, { options: opened.options, opened: undefined });
  }
}
