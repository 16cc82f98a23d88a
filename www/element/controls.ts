// The controls that forms are made of.

import { html, type TemplateResult } from "lit-html";
import { Directive, directive, type ElementPart } from "lit-html/directive.js";
import { live } from "lit-html/directives/live.js";
import type { Wasm } from "../engine/module.js";
import { messageOf } from "./dom.js";

export type Choice = [value: string, text: string];

export const typed = (event: Event): string => (event.target as HTMLInputElement).value;

export function menu(
  label: string,
  choices: Choice[],
  current: string,
  pick: (value: string) => void,
): TemplateResult {
  const option = ([value, text]: Choice) =>
    html`<option value=${value} .selected=${live(value === current)}>${text}</option>`;
  return html`<select aria-label=${label} @change=${(event: Event) => pick(typed(event))}>${choices.map(option)}</select>`;
}

export function tick(label: unknown, isOn: boolean, toggle: () => void): TemplateResult {
  return html`<label class="tick"><input type="checkbox" .checked=${live(isOn)} @change=${toggle}>${label}</label>`;
}

export interface NumberField {
  wasm: Wasm | undefined;
  label: string;
  value: number | null | undefined;
  placeholder?: string;
  /** Gets undefined from an emptied field. If it throws, the field shows why, and keeps its text. */
  set(value: number | undefined): void;
}

function complain(input: HTMLInputElement, message: string): void {
  input.setAttribute("aria-invalid", `${message !== ""}`);
  input.nextElementSibling?.replaceChildren(message);
}

/** Writes the value only when it changes, so that text which is half typed or refused stays. */
const written = directive(
  class extends Directive {
    #last: string | undefined;

    render(_text: string): void {}

    override update({ element }: ElementPart, [text]: [string]): void {
      if (text === this.#last) return;
      this.#last = text;
      (element as HTMLInputElement).value = text;
      complain(element as HTMLInputElement, "");
    }
  },
);

/** Its text is read as the data are, since <input type="number"> drops a decimal comma. */
export function numberField({ wasm, label, value, placeholder = "", set }: NumberField): TemplateResult {
  const change = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const text = input.value.trim();
    const number = text === "" ? undefined : wasm?.parseNumber(text);
    try {
      if (text !== "" && number === undefined)
        throw new Error(`“${text}” is not clearly a number. Write it like 1204 or 1.204.`);
      set(number);
      complain(input, "");
    } catch (error) {
      complain(input, messageOf(error));
    }
  };
  return html`<input data-draft autocomplete="off" aria-label=${label} placeholder=${placeholder}
    ${written(`${value ?? ""}`)} @change=${change}><small class="error" role="alert"></small>`;
}
