// The custom element <how-alike-overview>. See docs/overview.md.

import type { OverviewColumn, Settings } from "#wasm/wasm.js";
import { hasFlag, parseJson, SETTING_ATTRIBUTES, settingsOf } from "../element/attributes.js";
import { h, messageOf } from "../element/dom.js";
import { loadViews } from "../element/element.js";
import { fetchFile, ROLES, textIn } from "../element/markup.js";
import { adoptStyles } from "../element/styles.js";
import { type Input, listOf } from "../engine/input.js";
import { loadWasm, type Wasm } from "../engine/module.js";
import { type OverviewOptions, type OverviewResult, overviewOf, sortOptions } from "../engine/overview.js";
import { Table } from "../engine/table.js";
import type { Opened } from "./inside.js";
import { Listing } from "./listing.js";

const COLUMN_ATTRIBUTES = { ...ROLES, split: "split", control: "control" };

// On a server there is no HTMLElement, and the class is never instantiated.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

export class HowAlikeOverview extends Base {
  static observedAttributes = ["src", "options", ...Object.keys(COLUMN_ATTRIBUTES), ...SETTING_ATTRIBUTES];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #listing = new Listing(() => this.#render());
  readonly #mutations = new MutationObserver(() => this.#reload());
  #views: Awaited<ReturnType<typeof loadViews>> | undefined;
  #wasm: Wasm | undefined;
  #table = new Table();
  /** What the properties were set to. Without them, the markup holds. */
  #given: { inputs?: Input[]; options?: OverviewOptions } = {};
  #inputs: Promise<Input[]> | undefined;
  /** The reader's changes. */
  #changes: Settings = {};
  #settings: Settings = {};
  #opened: Opened | undefined;
  #isDue = false;

  /** Text, bytes or files, as `overview` takes them. */
  get inputs(): Input[] | undefined {
    return this.#given.inputs;
  }

  set inputs(inputs: Input | Iterable<Input> | undefined) {
    this.#given.inputs = inputs == null ? undefined : listOf(inputs);
    this.#reload();
  }

  /** The options of `overview`, or the text of the attribute. They win over the attributes. */
  get options(): OverviewOptions | undefined {
    return this.#given.options;
  }

  set options(options: OverviewOptions | string | undefined) {
    if (typeof options === "string") this.setAttribute("options", options);
    else this.#given.options = options;
    this.#reset();
  }

  /** The finished list. The event `result` brings it too. */
  get result(): OverviewResult | undefined {
    return this.#listing.result;
  }

  async connectedCallback(): Promise<void> {
    // Properties set before the element was defined hide the accessors.
    for (const name of ["options", "inputs"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#mutations.observe(this, { childList: true, characterData: true, subtree: true });
    if (!this.result) this.#restart();
    try {
      [this.#views, this.#wasm] = await Promise.all([loadViews(), loadWasm()]);
      adoptStyles(this.#root);
      this.#render();
    } catch (error) {
      this.#root.append(h("p", { role: "alert" }, messageOf(error)));
    }
  }

  disconnectedCallback(): void {
    this.#mutations.disconnect();
    if (!this.result) this.#listing.stop();
    this.#table.close();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (name === "src") this.#reload();
    else this.#reset();
  }

  #reload(): void {
    this.#inputs = undefined;
    this.#reset();
  }

  #reset(): void {
    [this.#changes, this.#opened] = [{}, undefined];
    this.#restart();
  }

  /** Changes that are made together start one run. */
  #restart(): void {
    this.#listing.stop();
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      if (!this.isConnected) return;
      if (this.#given.inputs || this.getAttribute("src") || textIn(this)) this.#start();
      this.#render();
    });
  }

  #start(): void {
    this.#listing.start(async (work) => {
      const { workers, columns, onUpdate, signal, ...options } = this.#options();
      const [inputs, [roles, settings]] = await Promise.all([this.#load(), sortOptions(options, workers)]);
      work.signal?.throwIfAborted();
      this.#settings = settings;
      const reading = await this.#table.read(inputs, roles, { workers, signal: work.signal });
      return overviewOf(this.#table, reading, settings, { ...work, workers, columns });
    });
  }

  #options(): OverviewOptions {
    const named = Object.entries(COLUMN_ATTRIBUTES).filter(([name]) => this.hasAttribute(name));
    return {
      ...(parseJson("options", this.getAttribute("options") ?? "{}") as OverviewOptions),
      ...Object.fromEntries(named.map(([name, option]) => [option, this.getAttribute(name)])),
      ...settingsOf(this),
      ...this.#given.options,
      ...this.#changes,
    };
  }

  #load(): Promise<Input[]> {
    const urls = this.getAttribute("src")?.match(/\S+/g);
    this.#inputs ??= Promise.all(this.#given.inputs ?? urls?.map(fetchFile) ?? [textIn(this)]);
    return this.#inputs;
  }

  async #open({ name, options, pair }: OverviewColumn): Promise<void> {
    const inputs = await this.#load();
    const reading = this.#table.read(inputs, options).then((it) => {
      if (it.problem) throw new Error(it.problem.message);
      return it;
    });
    const label = await reading.then(
      (it) => it.label,
      () => "",
    );
    if (!this.#listing.list) return;
    this.#opened = {
      name,
      label,
      reading,
      settings: this.#settings,
      view: { pair: pair ? [pair.a, pair.b] : undefined },
    };
    this.#render();
    this.#root.querySelector<HTMLElement>(".back")?.focus();
  }

  #back(name: string): void {
    this.#opened = undefined;
    this.#render();
    this.#views?.focusRow(this.#root, name);
  }

  #render(): void {
    const { result, failure } = this.#listing;
    const setTolerance = (tolerance: Settings["tolerance"]) => {
      this.#settings = { ...this.#settings, tolerance };
      this.#changes = { tolerance };
      this.#restart();
    };
    this.#views?.drawOverview(this.#root, this.#opened, (name) => this.#back(name), {
      listing: this.#listing,
      wasm: this.#wasm,
      tolerance: this.#settings.tolerance,
      setTolerance: hasFlag(this, "readonly") ? undefined : setTolerance,
      open: (column) => this.#open(column),
    });
    const [before, state] = [this.getAttribute("state"), failure ? "error" : result ? "done" : "running"];
    if (before === state) return;
    this.setAttribute("state", state);
    if (failure) this.dispatchEvent(new ErrorEvent("error", { message: failure }));
    if (result) this.dispatchEvent(new CustomEvent("result", { detail: result, bubbles: true }));
  }
}
