// The custom element <how-alike>.

import type { Comparison, Settings } from "#wasm/wasm.js";
import { Analysis, type Phase } from "./analysis.js";
import { CHOICE_ATTRIBUTES, choicesOf, hasFlag, SETTING_ATTRIBUTES, settingsOf } from "./attributes.js";
import { dequeue, enqueue } from "./background.js";
import { type Box, readBoxes } from "./boxes.js";
import { type Choices, type Data, isShaped, plain, same } from "./data.js";
import { h, messageOf } from "./dom.js";
import type { InsideProps } from "./inside.js";
import { DATA_ATTRIBUTES, dataOf } from "./markup.js";
import type { Saved } from "./saved.js";
import { adoptStyles, checkStyles } from "./styles.js";

export interface HowAlikeEventMap extends Omit<HTMLElementEventMap, "error"> {
  /** A final result: after a run, and after each move of the tolerance. */
  result: CustomEvent<Comparison>;
  /** The reader changed a setting. */
  settings: CustomEvent<Settings>;
  /** The reader chose a pair, a control or a design. */
  view: CustomEvent<Choices>;
  error: ErrorEvent;
}

type Listen = <K extends keyof HowAlikeEventMap>(
  type: K,
  listener: (this: HowAlike, event: HowAlikeEventMap[K]) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void;

// On a server there is no HTMLElement, and the class is never instantiated.
const Base = (globalThis.HTMLElement ?? Object) as {
  // The typed listeners come first, or HTMLElement's would match every event.
  new (): { addEventListener: Listen; removeEventListener: Listen } & HTMLElement;
};

let views: Promise<typeof import("./inside.js")> | undefined;

export async function loadViews(): Promise<typeof import("./inside.js")> {
  checkStyles();
  return import("./inside.js").catch((error) => {
    throw /TrustedType/i.test(messageOf(error))
      ? new Error("This page's Content Security Policy must allow the Trusted Types policy lit-html.")
      : error;
  });
}

export class HowAlike extends Base {
  static observedAttributes = [
    ...[...DATA_ATTRIBUTES, ...SETTING_ATTRIBUTES, ...CHOICE_ATTRIBUTES],
    ...["label", "panels", "editable", "readonly"],
  ];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #analysis = new Analysis(
    () => this.#render(),
    (change) => this.#choose(change),
  );
  readonly #sightings = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#wake(),
    { rootMargin: "200px" },
  );
  readonly #mutations = new MutationObserver(() => this.#origin === "markup" && this.#loadMarkup());
  readonly #ready = this.#build();
  #draw: ((props: InsideProps) => void) | undefined;
  /** Where the latest data came from. */
  #origin: "markup" | "property" | "editor" = "markup";
  /** What the properties were set to. Without them, the attributes hold. */
  #settings: Settings | undefined;
  #choices: Choices | undefined;
  /** The reader's changes to the settings. */
  #changes: Settings = {};
  /** A saved analysis that came as the data. What it sets holds unless the host or the reader says otherwise. */
  #saved: Partial<Saved> = {};
  #boxes: Box[] = [];
  #announced: Comparison | undefined;

  constructor() {
    super();
    this.#loadMarkup();
  }

  /**
   * The groups, once they are loaded. It may be set to groups, to a promise of `{ groups, notes }`, to the
   * text of the attribute, or to `null` for the data of the markup.
   */
  get groups(): Data["groups"] {
    return this.#analysis.given.groups;
  }

  set groups(groups: Data["groups"] | Promise<Data> | string | null | undefined) {
    if (typeof groups === "string" || groups == null) {
      this.#reflect("groups", groups);
      this.#loadMarkup();
      return;
    }
    const data = "then" in Object(groups) ? Promise.resolve(groups as Promise<Data>) : undefined;
    // A failure is shown when the data are needed, which may be later or never.
    data?.catch(() => {});
    const given = { groups: groups as Data["groups"] };
    if (isShaped(groups)) this.#analysis.given = given;
    this.#load("property", async () => data ?? given);
  }

  /** The options of `compare`, with the reader's changes. Setting it replaces them all. */
  get settings(): Settings {
    return this.#analysis.settings;
  }

  set settings(settings: Settings | string | null | undefined) {
    const given = typeof settings === "object" ? plain(settings) : undefined;
    if (!given) this.#reflect("settings", settings as string | undefined);
    this.#set(given ?? undefined);
  }

  /** The pair, the control and the design, with the reader's choices. Setting it replaces them all. */
  get view(): Choices {
    return this.#analysis.choices;
  }

  set view(view: Choices | null | undefined) {
    this.#choices = plain(view) ?? undefined;
    this.#configure();
  }

  /** The final result of the present data and settings. */
  get result(): Comparison | undefined {
    return this.#analysis.result;
  }

  /** Also given as the attribute `state`. */
  get state(): Phase {
    return this.#analysis.phase;
  }

  connectedCallback(): void {
    // Properties set before the element was defined hide the accessors.
    for (const name of ["settings", "view", "groups"]) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#draw) adoptStyles(this.#root);
    this.#mutations.observe(this, { childList: true, characterData: true, subtree: true });
    this.#render();
    this.#sightings.observe(this);
    enqueue(this.#wake);
    if (hasFlag(this, "eager")) this.#wake();
  }

  disconnectedCallback(): void {
    dequeue(this.#wake);
    this.#sightings.disconnect();
    this.#mutations.disconnect();
    this.#analysis.suspend();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (DATA_ATTRIBUTES.includes(name)) this.#loadMarkup();
    else if (CHOICE_ATTRIBUTES.includes(name)) this.view = null;
    else if (SETTING_ATTRIBUTES.includes(name)) this.#set(undefined);
    else this.#relabel();
  }

  /** React and Vue set a property, where there is one, to the text that was written as an attribute. */
  #reflect(name: string, text: string | null | undefined): void {
    if (text) this.setAttribute(name, text);
    else this.removeAttribute(name);
  }

  #build(): Promise<void> {
    views ??= loadViews();
    const built = views.then(({ inside }) => {
      adoptStyles(this.#root);
      this.#draw = inside(this.#root, this.#analysis, (change, dragging) => this.#change(change, dragging));
      if (this.isConnected) this.#render();
    });
    built.catch((error) => this.#root.append(h("p", { class: "verdict", role: "alert" }, messageOf(error))));
    return built;
  }

  readonly #wake = async (): Promise<void> => {
    dequeue(this.#wake);
    this.#sightings.disconnect();
    if (this.isConnected && this.state === "waiting") await this.#analysis.start();
  };

  #set(settings: Settings | undefined): void {
    this.#settings = settings;
    this.#changes = {};
    this.#configure();
  }

  #change(change: Settings, dragging?: boolean): void {
    this.#changes = { ...this.#changes, ...change };
    this.#configure(dragging);
    this.dispatchEvent(new CustomEvent("settings", { detail: this.settings, bubbles: true }));
  }

  #choose(change: Choices): void {
    this.view = { ...this.view, ...change };
    this.dispatchEvent(new CustomEvent("view", { detail: this.view, bubbles: true }));
  }

  #configure(dragging = false): void {
    try {
      const choices = { ...this.#saved.view, ...(this.#choices ?? choicesOf(this)) };
      const settings = { ...this.#saved.settings, ...(this.#settings ?? settingsOf(this)), ...this.#changes };
      this.#analysis.setSettings(settings, dragging);
      if (!same(choices, this.view)) this.#analysis.setChoices(choices);
    } catch (error) {
      this.#analysis.refuse(error);
    }
  }

  #relabel(): void {
    this.#analysis.setView({ label: this.getAttribute("label") ?? this.#saved.label ?? "" });
  }

  #loadMarkup(): void {
    this.#load("markup", () => dataOf(this));
  }

  #load(origin: "markup" | "property" | "editor", source: () => Promise<Data | Saved>): void {
    this.#origin = origin;
    const load = async (isCurrent: () => boolean): Promise<Data> => {
      const [data] = await Promise.all([source(), this.#ready]);
      const saved = "settings" in Object(data) ? (data as Saved) : {};
      if (isCurrent() && origin !== "editor" && ("settings" in saved || this.#saved.settings)) {
        this.#saved = saved;
        this.#configure();
        this.#relabel();
      }
      return data;
    };
    this.#analysis.setSource(load);
  }

  readonly #edit = (boxes: Box[]): void => {
    this.#boxes = boxes;
    this.#load("editor", () => readBoxes(boxes));
  };

  #render(): void {
    const { phase, result, message } = this.#analysis;
    this.#draw?.({
      panels: this.getAttribute("panels")?.match(/[^\s,]+/g) ?? [],
      readonly: hasFlag(this, "readonly"),
      edit: hasFlag(this, "editable") ? this.#edit : undefined,
      edited: this.#origin === "editor" ? this.#boxes : undefined,
    });
    const before = this.getAttribute("state");
    if (before !== phase) this.setAttribute("state", phase);
    if (phase === "error" && before !== phase) this.dispatchEvent(new ErrorEvent("error", { message }));
    const fresh = result !== this.#announced;
    this.#announced = result;
    if (result && fresh) this.dispatchEvent(new CustomEvent("result", { detail: result, bubbles: true }));
  }
}
