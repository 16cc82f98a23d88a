// Shows a board: its settings in words, its headline numbers, and its cards.

import type { Card, LabBoard, State } from "#wasm/wasm.js";
import { ChartView } from "../element/chart-view.js";
import { h, setText } from "../element/dom.js";
import { resize, tableView } from "../element/views/view.js";

/** How long the moving curves take from one draw to the next. */
const BEAT_MS = 1100;

interface CardView {
  element: HTMLElement;
  chart?: ChartView;
  show(card: Card): void;
}

type OnDrag = (name: keyof State, value: number) => void;

function cardView({ title, table, drags }: Card, onDrag: OnDrag): CardView {
  const heading = h("h2");
  const head = h("div", { class: "card-head" }, heading);
  const element = h("div", {}, head);
  const show = (card: Card): void => {
    setText(heading, card.title);
    element.className = `card ${card.width}`;
  };
  if (!table) {
    const chart = new ChartView(drags && { onDrag: (value) => onDrag(drags, value) });
    head.append(
      chart.exportButtons(
        title
          .toLowerCase()
          .match(/[a-z\d]+/g)
          ?.join("-") ?? "chart",
      ),
    );
    element.append(chart.element);
    return { element, chart, show };
  }
  const [cells, note] = [tableView(title), h("p", { class: "hint" })];
  element.append(cells.element, note);
  return {
    element,
    show(card) {
      show(card);
      cells.show(card.table);
      setText(note, card.note);
    },
  };
}

export class Results {
  board: LabBoard | undefined;
  #views: CardView[] = [];
  #titles = "";
  #moving: number[] = [];
  #frame = 0;
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(
    private readonly parts: Record<"summary" | "facts" | "cards", HTMLElement>,
    private readonly onDrag: OnDrag,
  ) {}

  show(board: LabBoard, state: State): void {
    this.board = board;
    const { summary, facts, cards } = board.outline();
    setText(this.parts.summary, summary.join(" · "));
    const tile = () => h("div", { class: "card" }, h("dt"), h("dd"), h("dd", { class: "hint" }));
    const tiles = resize(this.parts.facts, facts.length, tile);
    for (const [index, { label, value, note }] of facts.entries()) {
      const texts = [label, value, note];
      for (const [i, part] of [...(tiles[index]?.children ?? [])].entries()) setText(part, texts[i] ?? "");
    }
    const titles = JSON.stringify([state.page, cards.map((card) => card.title)]);
    if (titles !== this.#titles) {
      this.#titles = titles;
      for (const view of this.#views) view.chart?.clear();
      this.#views = cards.map((card) => cardView(card, this.onDrag));
      this.parts.cards.replaceChildren(...this.#views.map((view) => view.element));
      this.parts.cards.dataset.page = state.page;
    }
    for (const [index, card] of cards.entries()) this.#views[index]?.show(card);
    this.#moving = cards.flatMap((card, index) => (card.moving ? [index] : []));
    this.#draw([...cards.keys()]);
  }

  #draw(cards: number[]): void {
    const time = this.#calm.matches ? 0 : performance.now() / BEAT_MS;
    for (const index of cards) this.#views[index]?.chart?.show(() => this.board?.chart(index, time));
    cancelAnimationFrame(this.#frame);
    if (this.#moving.length > 0 && !this.#calm.matches)
      this.#frame = requestAnimationFrame(() => this.#draw(this.#moving));
  }
}
