// The controls. Each is built once, and `update` brings it in line with the state.

import type { Offer, State } from "#wasm/wasm.js";
import { button, h, setText } from "../element/dom.js";
import type { Player } from "./player.js";

export type ControlName =
  Exclude<keyof State, "page" | "seed" | "present"> | "transport" | "redraw" | "reset" | "rerun";

export interface Control {
  element: HTMLElement;
  update(state: State): void;
}

export interface Desk {
  offer: Offer;
  sizes: number[];
  epsilons: number[];
  player: Player;
  state(): State;
  change(change: Partial<State>): void;
  study: {
    phase(): "running" | "stopped" | "done";
    /** Stops it, or goes on. */
    toggle(): void;
    saveCsv(): void;
  };
}

type NumberName = { [K in keyof State]: State[K] extends number ? K : never }[keyof State];

export function makeControls(desk: Desk): Record<ControlName, Control> {
  const { offer, sizes, epsilons, player, change, study } = desk;

  /** A slider over the number's whole range, or over the given stops. */
  function slider(
    name: NumberName,
    label: string,
    words = (value: number) => value.toLocaleString("en").replace("-", "−"),
    stops?: number[],
  ): Control {
    const limit = offer.limits.find((limit) => limit.name === name);
    const range = stops
      ? { min: 0, max: stops.length - 1 }
      : { min: limit?.least, max: limit?.most, step: limit?.step };
    const oninput = () => change({ [name]: stops?.[input.valueAsNumber] ?? input.valueAsNumber });
    const input = h("input", { type: "range", "aria-label": label, ...range, oninput });
    const shown = h("b");
    return {
      element: h("label", { class: `slider ${name}` }, h("span", {}, label), shown, input),
      update(state) {
        const value = state[name];
        input.value = `${stops?.findLastIndex((stop) => stop <= value) ?? value}`;
        input.setAttribute("aria-valuetext", words(value));
        setText(shown, words(value));
      },
    };
  }

  function menu(name: "a" | "b" | "method", label: string, options: HTMLElement[]): Control {
    const onchange = () => change({ [name]: select.value });
    const select = h("select", { onchange, "aria-label": label }, ...options);
    return {
      element: h("label", { class: "menu" }, h("span", {}, label), select),
      update: (state) => Object.assign(select, { value: state[name] }),
    };
  }

  function only(when: (state: State) => boolean, { element, update }: Control): Control {
    return {
      element,
      update(state) {
        element.hidden = !when(state);
        update(state);
      },
    };
  }

  const option = (value: string, text: string) => h("option", { value }, text);
  const populations = () =>
    [...new Set(offer.populations.map(({ shelf }) => shelf))].map((label) => {
      const shelved = offer.populations.filter(({ shelf }) => shelf === label);
      return h("optgroup", { label }, ...shelved.map(({ key, name }) => option(key, name)));
    });
  const row = (...buttons: HTMLElement[]): Control => ({
    element: h("div", { class: "row buttons" }, ...buttons),
    update() {},
  });
  const nextSeed = () => change({ seed: (desk.state().seed + 1) >>> 0 });
  const hasPrior = (state: State) => state.page !== "learn" || state.method === "fourier";
  const stepTo = (n: number) => {
    player.pause();
    change({ n });
  };

  const most = sizes.at(-1) ?? 0;
  const toggle = () => {
    if (player.playing) return player.pause();
    if (desk.state().n === most) change({ n: 0 });
    player.play();
  };
  const play = button("Play", toggle, { class: "primary" });
  const step = button("Step", () => stepTo(desk.state().n + 1), { title: "Add one value" });
  const rewind = button("Rewind", () => stepTo(0), { title: "Back to the start" });
  const curves = h("input", { type: "checkbox", onchange: () => change({ curves: curves.checked }) });
  const methods = offer.methods.map(([method, name]) => option(method, name));

  const own = offer.defaults.epsilon;
  const epsilon = slider("epsilon", "Tolerance ε", (value) => (value === own ? "ε₀" : `${value}`), epsilons);
  const reset = button("Back to ε₀", () => change({ epsilon: own }));
  const halt = button("Stop", study.toggle);
  const save = button("Save CSV", study.saveCsv);

  return {
    transport: {
      element: h("div", { class: "row transport" }, rewind, play, step),
      update(state) {
        setText(play, player.playing ? "Pause" : "Play");
        step.disabled = state.n === most;
      },
    },
    n: slider("n", "Sample size n", undefined, sizes),
    a: menu("a", "Population", populations()),
    b: menu("b", "Second population", [option("none", "None"), ...populations()]),
    meanA: only((state) => state.a === "sliders", slider("meanA", "Mean")),
    sdA: only((state) => state.a === "sliders", slider("sdA", "SD")),
    meanB: only((state) => state.b === "sliders", slider("meanB", "Second mean")),
    sdB: only((state) => state.b === "sliders", slider("sdB", "Second SD")),
    method: menu("method", "Estimator", methods),
    p: only(hasPrior, slider("p", "Smoothness p")),
    gamma: only(hasPrior, slider("gamma", "Cost of a term γ")),
    epsilon: only((state) => state.b !== "none", epsilon),
    reset: only((state) => state.b !== "none" && state.epsilon !== own, row(reset)),
    difference: slider("difference", "True difference", (value) => `${value} SD`),
    margin: slider("margin", "Tolerance", (value) => `${value} SD`),
    mice: slider("mice", "Mice in each group"),
    cells: slider("cells", "Cells of each mouse"),
    intraclass: slider("intraclass", "Variance between mice", (share) => `${Math.round(100 * share)}%`),
    cutoff: slider("cutoff", "Cut-off I", (cutoff) => `${cutoff || "cross-validated"}`),
    repeats: slider("repeats", "Data sets", (times) =>
      times === 1 ? "as published" : `${times} times as many`,
    ),
    curves: {
      element: h("label", { class: "row" }, curves, "Moving draws"),
      update: (state) => Object.assign(curves, { checked: state.curves }),
    },
    redraw: row(button("Draw again", nextSeed)),
    rerun: {
      ...row(button("Run again", nextSeed, { class: "primary" }), halt, save),
      update() {
        const phase = study.phase();
        setText(halt, phase === "stopped" ? "Go on" : "Stop");
        setText(save, phase === "stopped" ? "Save this part" : "Save CSV");
        halt.disabled = phase === "done";
        save.disabled = phase === "running";
      },
    },
  };
}
