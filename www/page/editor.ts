// The paste boxes: one for each group, with its name.

import type { Data } from "../element/data.js";
import { button, h, setText } from "../element/dom.js";
import { loadWasm, type Wasm } from "../engine/module.js";
import { type Decimal, joinSamples, readSample, type Sample } from "./samples.js";

/** A text box with more than this is slow, so larger groups are held outside it. */
const MAX_SHOWN_VALUES = 5000;
const MAX_SHOWN_CHARACTERS = 100_000;

/** A group as the reader left it: typed text, which may not be valid yet, or numbers. */
export type Draft = { name: string; text: string; decimal?: Decimal } | Data["groups"][number];

class Box {
  readonly #name = h("input", { class: "box-name", autocomplete: "off", spellcheck: "false" });
  readonly #text = h("textarea", { spellcheck: "false", placeholder: "Paste or type numbers" });
  readonly #held = h("p", { class: "box-held hint" });
  readonly #question = h("p", { class: "row hint", hidden: true }, "Is 1,234");
  readonly #count = h("span", { class: "hint" });
  readonly #remove: HTMLButtonElement;
  readonly element: HTMLElement;
  #content: string | ArrayLike<number> = "";
  /** The decimal mark, if the reader had to choose it. */
  #decimal: Decimal;
  /** The latest reading, and the name in its messages. */
  #reading: { name: string; data: Promise<Sample> } | undefined;

  constructor(draft: Draft, onEdit: () => void, onRemove: () => void) {
    const edit = (text: string) => {
      if (text.trim() === "") this.#decimal = undefined;
      this.#hold(text);
      onEdit();
    };
    const answer = (label: string, decimal: Decimal) =>
      button(label, () => {
        this.#decimal = decimal;
        this.#text.focus();
        edit(`${this.#content}`);
      });
    this.#question.append(answer("about one", ","), "or", answer("over a thousand", "."), "?");
    if ("text" in draft) this.#decimal = draft.decimal;
    this.#name.value = draft.name;
    this.#name.oninput = onEdit;
    this.#text.oninput = () => edit(this.#text.value);
    this.#text.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (event.defaultPrevented || pasted.length <= MAX_SHOWN_CHARACTERS) return;
      event.preventDefault();
      const { value, selectionStart, selectionEnd } = this.#text;
      edit(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
    });
    const clear = button("Clear", () => {
      edit("");
      this.#text.focus();
    });
    this.#held.append("Too many values to show here. ", clear);
    this.#remove = button("×", onRemove, { class: "quiet" });
    const head = h("div", { class: "box-head" }, this.#name, this.#count, this.#remove);
    this.element = h("div", { class: "box" }, head, this.#text, this.#held, this.#question);
    this.#hold("text" in draft ? draft.text : draft.values);
  }

  get draft(): Draft {
    const [name, content] = [this.#name.value, this.#content];
    return typeof content === "string"
      ? { name, text: content, decimal: this.#decimal }
      : { name, values: content };
  }

  /** Tells the box its place in the list. */
  number(index: number): void {
    this.#name.placeholder = `Group ${index + 1}`;
    this.#name.setAttribute("aria-label", `Name of group ${index + 1}`);
    this.#text.setAttribute("aria-label", `Values of group ${index + 1}`);
    this.#remove.setAttribute("aria-label", `Remove group ${index + 1}`);
  }

  unname(): void {
    this.#name.value = "";
  }

  focus(): void {
    this.#text.focus();
  }

  data(): Promise<Sample> {
    const [name, content] = [this.#name.value.trim() || this.#name.placeholder, this.#content];
    if (typeof content !== "string") return Promise.resolve({ groups: [{ name, values: content }] });
    if (this.#reading?.name === name) return this.#reading.data;
    const reading = { name, data: readSample(name, content, this.#decimal) };
    this.#reading = reading;
    reading.data.then(
      ({ groups }) => this.#reading === reading && this.#report(groups[0]?.values.length ?? 0),
      ({ code }) => this.#reading === reading && this.#report(undefined, code === "ambiguous-decimal"),
    );
    return reading.data;
  }

  #hold(content: string | ArrayLike<number>): void {
    this.#content = content;
    this.#reading = undefined;
    const typed = typeof content === "string";
    const fits = content.length <= (typed ? MAX_SHOWN_CHARACTERS : MAX_SHOWN_VALUES);
    const text = !fits ? "" : typed ? content : Array.from(content).join(", ");
    if (this.#text.value !== text) this.#text.value = text;
    this.#text.hidden = !fits;
    this.#held.hidden = fits;
    if (!typed) this.#report(content.length);
  }

  #report(count: number | undefined, ambiguous = false): void {
    this.#question.hidden = !ambiguous;
    this.#text.setAttribute("aria-invalid", `${count === undefined}`);
    setText(this.#count, count ? `n = ${count.toLocaleString("en")}` : "");
  }
}

export class Editor {
  readonly #list = h("div", { class: "boxes" });
  readonly #add = button("+ Add a group", () => this.#append({ name: "", text: "" }).focus(), {
    class: "quiet",
  });
  readonly element = h("div", { class: "editor", part: "data" }, this.#list, this.#add);
  readonly #onEdit: () => void;
  #boxes: Box[] = [];

  constructor(onEdit: () => void) {
    this.#onEdit = onEdit;
  }

  get drafts(): Draft[] {
    return this.#boxes.map((box) => box.draft);
  }

  /** Replaces all boxes. There are at least two. */
  fill(drafts: Draft[]): void {
    this.#boxes = [];
    this.#list.replaceChildren();
    for (let i = 0; i < Math.max(2, drafts.length); i++) this.#append(drafts[i] ?? { name: "", text: "" });
    if (drafts.length > 0) this.#colour(this.#boxes.slice(0, drafts.length));
  }

  unname(index: number): void {
    this.#boxes[index]?.unname();
  }

  focus(): void {
    this.#boxes[0]?.focus();
  }

  /** The groups in the boxes that are not blank. */
  async data(): Promise<Data> {
    const boxes = [...this.#boxes];
    const parts = await Promise.all(boxes.map((box) => box.data()));
    this.#colour(boxes.filter((_, i) => parts[i]?.groups.length));
    return joinSamples(parts);
  }

  #append(draft: Draft): Box {
    const box: Box = new Box(draft, this.#onEdit, () => {
      this.#boxes = this.#boxes.filter((other) => other !== box);
      box.element.remove();
      for (const [index, other] of this.#boxes.entries()) other.number(index);
      this.#add.focus();
      this.#onEdit();
    });
    box.number(this.#boxes.length);
    this.#boxes.push(box);
    this.#list.append(box.element);
    return box;
  }

  /** Gives the boxes that hold data the colours of their curves. */
  #colour(filled: Box[]): void {
    const paint = ({ groupColour }: Wasm) => {
      for (const box of this.#boxes) {
        const i = filled.indexOf(box);
        box.element.style.color =
          i < 0 ? "" : `light-dark(${groupColour(i, false)}, ${groupColour(i, true)})`;
      }
    };
    // The analysis reports a module that does not load.
    loadWasm().then(paint, () => {});
  }
}
