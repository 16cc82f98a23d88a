// The custom element <how-alike>.

import type { Comparison, Settings } from "#wasm/wasm.js";
import { Analysis, type Data, type Phase } from "./analysis.js";
import { DATA_ATTRIBUTES, dataOf, SETTING_ATTRIBUTES, settingsOf } from "./attributes.js";
import base from "./base.css?inline";
import editorStyles from "./editor.css?inline";
import { Editor } from "./editor.js";
import styles from "./element.css?inline";
import answerStyles from "./views/answer.css?inline";
import { Panels } from "./views/panels.js";

export interface HowAlikeEventMap extends Omit<HTMLElementEventMap, "error"> {
  /** A final result: after a run, and after each move of the tolerance. */
  result: CustomEvent<Comparison>;
  /** The reader changed a setting. */
  settings: CustomEvent<Settings>;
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

/** The host cannot see which control has the focus, so a slide deck would take its keys for shortcuts. */
function keepOwnKeys(event: KeyboardEvent): void {
  const takers = event.key === " " ? "input, textarea, select, button, summary" : "input, textarea, select";
  const used = event.defaultPrevented || (event.target as Element).matches(takers);
  if (used && event.key !== "Escape" && event.key !== "Tab") event.stopPropagation();
}

let sheet: CSSStyleSheet | undefined;

export class HowAlike extends Base {
  static observedAttributes = [
    ...DATA_ATTRIBUTES,
    ...SETTING_ATTRIBUTES,
    ...["label", "panels", "editable", "readonly"],
  ];

  readonly #analysis = new Analysis(() => this.#render());
  readonly #editor = new Editor(() => {
    this.#origin = "editor";
    this.#analysis.setSource(() => this.#editor.data());
  });
  readonly #panels = new Panels(this.#analysis, this.#editor.element, (change, dragging) => {
    this.#analysis.setSettings({ ...this.#analysis.settings, ...change }, dragging);
    this.dispatchEvent(new CustomEvent("settings", { detail: this.settings, bubbles: true }));
  });
  readonly #sightings = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#wake(),
    { rootMargin: "200px" },
  );
  readonly #mutations = new MutationObserver(() => this.#origin === "markup" && this.#loadMarkup());
  /** Where the latest data came from. */
  #origin: "markup" | "property" | "editor" = "markup";
  #filled: Data | undefined;
  #announced: Comparison | undefined;

  constructor() {
    super();
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(base + editorStyles + styles + answerStyles);
    }
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#panels.element);
    this.#panels.element.onkeydown = keepOwnKeys;
    this.#loadMarkup();
  }

  /** The groups, once they are loaded. It may be set to groups, or to a promise of `{ groups, notes }`. */
  get groups(): Data["groups"] {
    return this.#analysis.data.groups;
  }

  set groups(groups: Data["groups"] | Promise<Data>) {
    const data = groups instanceof Promise ? groups : Promise.resolve({ groups });
    // A failure is shown when the data are needed, which may be later or never.
    data.catch(() => {});
    if (Array.isArray(groups)) this.#analysis.data = { groups };
    this.#origin = "property";
    this.#analysis.setSource(() => data);
  }

  /** The options of `compare`, with the reader's changes. Setting it replaces them all. */
  get settings(): Settings {
    return this.#analysis.settings;
  }

  set settings(settings: Settings) {
    this.#analysis.setSettings({ ...settings });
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
    for (const name of ["settings", "groups"]) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#mutations.observe(this, { childList: true, characterData: true, subtree: true });
    this.#render();
    if (this.hasAttribute("eager")) this.#wake();
    else this.#sightings.observe(this);
  }

  disconnectedCallback(): void {
    this.#sightings.disconnect();
    this.#mutations.disconnect();
    this.#analysis.suspend();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (DATA_ATTRIBUTES.includes(name)) {
      this.#loadMarkup();
    } else if (SETTING_ATTRIBUTES.includes(name)) {
      try {
        this.settings = settingsOf(this);
      } catch (error) {
        this.#analysis.refuseSettings(error);
      }
    } else {
      this.#analysis.setView({ label: this.getAttribute("label") ?? "" });
    }
  }

  #wake(): void {
    this.#sightings.disconnect();
    if (this.isConnected && this.state === "waiting") this.#analysis.start();
  }

  #loadMarkup(): void {
    this.#origin = "markup";
    this.#analysis.setSource(() => dataOf(this));
  }

  /** Fills the paste boxes with data that came from elsewhere. */
  #fillEditor(): void {
    const { data } = this.#analysis;
    if (this.#origin === "editor" || this.#filled === data) return;
    this.#filled = data;
    this.#editor.fill(data.groups);
  }

  #render(): void {
    const { phase, result, message } = this.#analysis;
    const editable = this.hasAttribute("editable");
    if (editable) this.#fillEditor();
    this.#panels.update({
      names: this.getAttribute("panels")?.split(/[\s,]+/),
      editable,
      readonly: this.hasAttribute("readonly"),
    });
    const before = this.getAttribute("state");
    if (before !== phase) this.setAttribute("state", phase);
    if (phase === "error" && before !== phase) this.dispatchEvent(new ErrorEvent("error", { message }));
    const fresh = result !== this.#announced;
    this.#announced = result;
    if (result && fresh) this.dispatchEvent(new CustomEvent("result", { detail: result, bubbles: true }));
  }
}
