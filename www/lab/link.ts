// The state as the fragment of a link: `#page=inside&n=200`. Defaults are left out.

import type { State } from "#wasm/wasm.js";
import { messageOf } from "../element/dom.js";

export function toFragment(state: State, defaults: State): string {
  const changed = Object.entries(state).filter(([name, value]) => value !== Reflect.get(defaults, name));
  return `#${new URLSearchParams(changed.map(([name, value]) => [name, `${value}`]))}`;
}

/** `settle` checks each option as it is added, so that an error can name the one at fault. */
export function fromFragment(fragment: string, defaults: State, settle: (state: State) => State): State {
  const state = { ...defaults };
  for (const [name, text] of new URLSearchParams(fragment.slice(1))) {
    try {
      if (!Object.hasOwn(defaults, name)) throw new Error("There is no such option.");
      const type = typeof Reflect.get(defaults, name);
      const isBoolean = type === "boolean" && (text === "true" || text === "false");
      const isNumber = type === "number" && text !== "" && Number.isFinite(Number(text));
      Reflect.set(state, name, isBoolean ? text === "true" : isNumber ? Number(text) : text);
      settle(state);
    } catch (error) {
      throw new Error(`This link fails at “${name}=${text}”. ${messageOf(error).replace(/^.*Error: /, "")}`);
    }
  }
  return state;
}
