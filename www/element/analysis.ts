// The state of one analysis: its data, its settings and its latest result. No DOM.

import type { Comparison, Figure, Settings, Tolerance, View } from "#wasm/wasm.js";
import { compare } from "../engine/compare.js";
import { toGroups } from "../engine/groups.js";
import { loadWasm, type Wasm } from "../engine/module.js";
import { release } from "../engine/protocol.js";
import { type Choices, type Data, isShaped, same } from "./data.js";
import { otherDesign, withDesign } from "./design.js";
import { messageOf } from "./dom.js";

/** As in src/settings.rs: with more groups, only the pairs that hold the control are compared. */
const MAX_ALL_PAIRS = 12;

export type Phase = "waiting" | "empty" | "running" | "stopped" | "done" | "error";

/** Fetches or reads the data. It is not called before they are needed, and may be replaced while it works. */
export type Source = (isCurrent: () => boolean) => Promise<Data>;

/** `settings` with every default filled in. */
export function resolveSettings(settings: Settings, wasm: Wasm): Required<Settings> {
  const defaults = wasm.defaultSettings();
  const given = Object.entries(settings).filter(([, value]) => value != null);
  return {
    ...defaults,
    ...Object.fromEntries(given),
    fourier: { ...defaults.fourier, ...settings.fourier },
    dpm: { ...defaults.dpm, ...settings.dpm },
    kde: { ...defaults.kde, ...settings.kde },
  };
}

export class Analysis {
  phase: Phase = "waiting";
  /** Why the phase is "error". */
  message = "";
  wasm: Wasm | undefined;
  /** The data as their source gave them. */
  given: Data = { groups: [] };
  /** The data as they are compared, under the chosen design. */
  data: Data = this.given;
  settings: Settings = {};
  choices: Choices = {};
  /** The choices as they apply to the result that is shown. */
  view: View = { pair: 0, label: "", names: [] };
  /** What the views show. While `stale`, it belongs to earlier data or settings. */
  shown: { result: Comparison; figure: Figure } | undefined;
  stale = false;
  /** Counts the results that came from new draws. */
  revision = 0;

  readonly #onChange: () => void;
  readonly #onChoose: (change: Choices) => void;
  #source: Source = async () => ({ groups: [] });
  #loading: Promise<Data> | undefined;
  #refusal: unknown;
  /** The setting by which the result that is shown was judged. */
  #judgedBy: Tolerance | undefined;
  #run: AbortController | undefined;

  /** `onChoose` hears of the reader's choices, and is to pass them on to `setChoices`. */
  constructor(onChange: () => void, onChoose: (change: Choices) => void) {
    this.#onChange = onChange;
    this.#onChoose = onChoose;
  }

  /** The final result of the present data and settings. */
  get result(): Comparison | undefined {
    return this.phase === "done" ? this.shown?.result : undefined;
  }

  setSource(source: Source): void {
    this.#source = source;
    this.#loading = undefined;
    if (this.phase !== "waiting") this.start();
  }

  /** A change of the tolerance alone is judged from the draws at hand. */
  setSettings(settings: Settings, dragging = false): void {
    const others = (all: Settings) => ({ ...all, tolerance: undefined });
    const resample = this.phase === "error" || !same(others(settings), others(this.settings));
    this.settings = settings;
    this.#refusal = undefined;
    if (this.phase === "waiting") return;
    if (resample) {
      this.start();
      return;
    }
    try {
      if (!this.stale) this.#judge(!dragging);
      this.#onChange();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Shows why the options could not be read, until other settings are set. */
  refuse(error: unknown): void {
    this.#refusal = error;
    if (this.phase !== "waiting") this.#fail(error);
  }

  setChoices(choices: Choices): void {
    const before = [this.choices.design, this.#control()];
    this.choices = choices;
    this.#aim();
    if (this.phase !== "waiting" && !same(before, [choices.design, this.#control()])) this.start();
    else this.#onChange();
  }

  /** For the views: a pair or a control that is set here counts as the reader's choice. */
  setView(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    const pair = this.shown?.result.pairs[change.pair ?? -1];
    if (pair) this.#onChoose({ pair: [pair.a, pair.b] });
    if ("control" in change) this.#onChoose({ control: change.control });
    this.setChoices(this.choices);
  }

  /** The design that one click leads to, if there is one. */
  otherDesign(): { label: string; choose(): void } | undefined {
    const other = otherDesign(this.given, this.choices.design);
    return other && { label: other.label, choose: () => this.#onChoose({ design: other.design }) };
  }

  /** Resolves when this run is over, however it ends. */
  start(): Promise<void> {
    this.#run?.abort();
    const run = new AbortController();
    this.#run = run;
    this.stale = true;
    this.#enter("running");
    return this.#compute(run.signal).catch((error) => {
      if (!run.signal.aborted) this.#fail(error);
    });
  }

  /** Ends the run, and keeps the draws so far. */
  stop(): void {
    if (this.stale) this.#discard();
    this.#run?.abort();
    this.#enter("stopped");
  }

  /** Ends the run and frees the result. */
  suspend(): void {
    this.#run?.abort();
    this.#discard();
    this.#enter("waiting");
  }

  async #compute(signal: AbortSignal): Promise<void> {
    if (this.#refusal) throw this.#refusal;
    const wasm = await loadWasm();
    this.wasm = wasm;
    signal.throwIfAborted();
    const source = this.#source;
    this.#loading ??= source(() => this.#source === source);
    const given = await this.#loading;
    signal.throwIfAborted();
    // This throws the engine's own message.
    if (!isShaped(given?.groups)) toGroups(given?.groups);
    this.given = given;
    const data = withDesign(given, this.choices.design);
    this.data = data;
    if (data.groups.length === 0) {
      this.#discard();
      this.#enter("empty");
      return;
    }
    const { tolerance } = this.settings;
    const show = (result: Comparison, phase: Phase) => {
      if (signal.aborted) return;
      this.#discard();
      this.shown = { result, figure: new wasm.Figure(result) };
      this.#judgedBy = tolerance;
      this.revision++;
      this.view = { ...this.view, names: data.groups.map((group) => group.name) };
      this.#judge(this.stale);
      this.stale = false;
      this.#enter(phase);
    };
    const onUpdate = (result: Comparison) => show(result, "running");
    show(
      await compare(data.groups, { ...this.settings, control: this.#control(), signal, onUpdate }),
      "done",
    );
  }

  /** A chosen control only hides pairs, unless it decides which are computed or how many are adjusted for. */
  #control(): string | undefined {
    const [{ groups }, { control }] = [this.data, this.choices];
    const decides = this.settings.adjust || groups.length > MAX_ALL_PAIRS;
    return decides && groups.some(({ name }) => name === control) ? control : this.settings.control;
  }

  /** Applies the tolerance to the result, and may fit the tolerance axis to it. */
  #judge(refit: boolean): void {
    if (!this.shown) return;
    const { result, figure } = this.shown;
    if (!same(this.settings.tolerance, this.#judgedBy)) {
      const tolerance = figure.setTolerance(this.settings.tolerance);
      this.#judgedBy = this.settings.tolerance;
      this.shown = { figure, result: { ...result, settings: { ...result.settings, tolerance } } };
    }
    if (refit) this.view = { ...this.view, resting: this.shown.result.settings.tolerance };
    this.#aim();
  }

  /** Finds the chosen pair and control in the result. A choice that it lacks gives way to the first pair. */
  #aim(): void {
    if (!this.shown) return;
    const { figure, result } = this.shown;
    const { pair, control } = this.choices;
    const hasControl = result.groups.length > 2 && result.groups.some((group) => group.name === control);
    this.view = { ...this.view, control: hasControl ? control : undefined };
    figure.setView(this.view);
    const listed = this.pairsShown();
    const chosen = result.pairs.findIndex(({ a, b }) => pair?.includes(a) && pair.includes(b));
    this.view = { ...this.view, pair: listed.includes(chosen) ? chosen : (listed[0] ?? 0) };
    figure.setView(this.view);
    // The figure has judged by the tolerance, and has put the label's unit into the words.
    const judgements = figure.judgements();
    const pairs = result.pairs.map((pair, i) => ({ ...pair, ...judgements[i] }));
    const words = (all: typeof pairs) => all.map((it) => [it.sentence, it.probability, it.criteria]);
    if (!same(words(pairs), words(result.pairs))) this.shown = { figure, result: { ...result, pairs } };
  }

  /** The indices of the pairs that hold the control group; of all pairs if there is none. */
  pairsShown(): number[] {
    return [...(this.shown?.figure.pairsShown() ?? [])];
  }

  #discard(): void {
    try {
      this.shown?.figure.free();
    } catch {
      // A figure that has trapped cannot be freed, which must not keep the error from being shown.
    }
    // Only a final result is ever handed out.
    if (this.shown?.result.done === false) release(this.shown.result);
    this.shown = undefined;
  }

  #fail(error: unknown): void {
    this.#run?.abort();
    this.#discard();
    this.message = messageOf(error);
    this.#enter("error");
  }

  #enter(phase: Phase): void {
    this.phase = phase;
    this.#onChange();
  }
}
