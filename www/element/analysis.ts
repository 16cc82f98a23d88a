// The state of one analysis: its data, its settings and its latest result. No DOM.

import type { Comparison, Figure, Group, Note, Settings, Tolerance, View } from "#wasm/wasm.js";
import { compare } from "../engine/compare.js";
import { loadWasm, type Wasm } from "../engine/module.js";
import { release } from "../engine/protocol.js";
import { messageOf } from "./dom.js";

export type Phase = "waiting" | "empty" | "running" | "stopped" | "done" | "error";

export interface Data {
  groups: { name: Group["name"]; values: ArrayLike<number> }[];
  notes?: Note<string>[];
}

/** Fetches or reads the data. It is not called before they are needed. */
export type Source = () => Promise<Data>;

export function toleranceValue(tolerance: Tolerance): number {
  return "shift" in tolerance ? tolerance.shift : tolerance.epsilon;
}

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

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export class Analysis {
  phase: Phase = "waiting";
  /** Why the phase is "error". */
  message = "";
  wasm: Wasm | undefined;
  data: Data = { groups: [] };
  settings: Settings = {};
  view: View = { pair: 0, label: "", names: [], reach: 0 };
  /** What the views show. While `stale`, it belongs to earlier data or settings. */
  shown: { result: Comparison; figure: Figure } | undefined;
  stale = false;
  /** Counts the results that came from new draws. */
  revision = 0;

  readonly #onChange: () => void;
  #source: Source = async () => ({ groups: [] });
  #loading: Promise<Data> | undefined;
  #refusal: unknown;
  #run: AbortController | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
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

  /** Shows why the settings could not be read, until others are set. */
  refuseSettings(error: unknown): void {
    this.#refusal = error;
    if (this.phase !== "waiting") this.#fail(error);
  }

  setView(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    this.#aim();
    this.#onChange();
  }

  start(): void {
    this.#run?.abort();
    const run = new AbortController();
    this.#run = run;
    this.stale = true;
    this.#enter("running");
    this.#compute(run.signal).catch((error) => run.signal.aborted || this.#fail(error));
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
    this.#loading ??= this.#source();
    const data = await this.#loading;
    signal.throwIfAborted();
    this.data = data;
    if (data.groups.length === 0) {
      this.#discard();
      this.#enter("empty");
      return;
    }
    const show = (result: Comparison, phase: Phase) => {
      if (signal.aborted) return;
      this.#discard();
      this.shown = { result, figure: new wasm.Figure(result) };
      this.revision++;
      this.view = { ...this.view, names: data.groups.map((group) => group.name) };
      this.#judge(this.stale);
      this.stale = false;
      this.#enter(phase);
    };
    const onUpdate = (result: Comparison) => show(result, "running");
    show(await compare(data.groups, { ...this.settings, signal, onUpdate }), "done");
  }

  /** Applies the tolerance to the result, and may fit the tolerance axis to it. */
  #judge(refit: boolean): void {
    if (!this.shown || !this.wasm) return;
    const { result, figure } = this.shown;
    const { tolerance } = resolveSettings(this.settings, this.wasm);
    if (!same(tolerance, result.settings.tolerance)) {
      const judgements = figure.setTolerance(tolerance);
      const pairs = result.pairs.map((pair, i) => ({ ...pair, ...judgements[i] }));
      this.shown = { figure, result: { ...result, pairs, settings: { ...result.settings, tolerance } } };
    }
    if (refit) this.view = { ...this.view, reach: toleranceValue(tolerance) };
    this.#aim();
  }

  /** Keeps the choice of pair and of control within what the result has. */
  #aim(): void {
    if (!this.shown) return;
    const { groups } = this.shown.result;
    const valid = groups.length > 2 && groups.some((group) => group.name === this.view.control);
    this.view = { ...this.view, control: valid ? this.view.control : undefined };
    this.shown.figure.setView(this.view);
    const listed = this.pairsShown();
    if (listed.includes(this.view.pair)) return;
    this.view.pair = listed[0] ?? 0;
    this.shown.figure.setView(this.view);
  }

  /** The indices of the pairs that hold the control group; of all pairs if there is none. */
  pairsShown(): number[] {
    return [...(this.shown?.figure.pairsShown() ?? [])];
  }

  #discard(): void {
    this.shown?.figure.free();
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
