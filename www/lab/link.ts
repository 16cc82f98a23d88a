// The state as the fragment of a link: `#page=inside&n=200`. Defaults are left out.

import type { State } from "#wasm/wasm.js";
import { messageOf } from "../element/dom.js";

export function toFragment(state: State, defaults: State): string {
  const changed = Object.entries(state).filter(([name, value]) => value !== Reflect.get(defaults, name));
  return `#${new URLSearchParams(changed.map(([name, value]) => [name, `${value}`]))}`;
}

/** In these, a comma can only mark thousands. */
const WHOLE = ["n", "seed"];

function parsed(name: string, text: string, usual: unknown): unknown {
  if (typeof usual === "string") return text;
  if (typeof usual === "boolean") {
    if (text !== "true" && text !== "false") throw new Error("It must be true or false.");
    return text === "true";
  }
  const plain = WHOLE.includes(name) && /^\d{1,3}([, _]\d{3})+$/.test(text) ? text.replace(/\D/g, "") : text;
  if (plain.trim() === "" || !Number.isFinite(Number(plain)))
    throw new Error("It must be a number, written like 1000 or 0.5.");
  return Number(plain);
}

/** `settle` checks each option as it is added, so that an error can name the one at fault. */
export function fromFragment(fragment: string, defaults: State, settle: (state: State) => State): State {
  const state = { ...defaults };
  for (const [name, text] of new URLSearchParams(fragment.slice(1))) {
    try {
      if (!Object.hasOwn(defaults, name)) throw new Error("There is no such option.");
      Reflect.set(state, name, parsed(name, text, Reflect.get(defaults, name)));
      settle(state);
    } catch (error) {
      throw new Error(`This link fails at “${name}=${text}”. ${messageOf(error).replace(/^.*Error: /, "")}`);
    }
  }
  return state;
}
