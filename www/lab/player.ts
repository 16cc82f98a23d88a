// Lets the values arrive.

/** The time between two sizes while playing. */
const TICK_MS = 160;

/** The sizes that playing and the slider pass through: one by one at first, then ever faster. */
export function ladder(most: number): number[] {
  const sizes = [];
  for (let n = 0; n < most;) {
    sizes.push(n);
    const decade = 10 ** Math.floor(Math.log10(Math.max(n, 10)) + 1e-9);
    n += decade * (n < 2 * decade ? 0.1 : n < 5 * decade ? 0.2 : 0.5);
  }
  return [...sizes, most];
}

/** The tolerances that the slider and a drag pass through, the thesis's own among them. */
export function tolerances(least: number, most: number, own: number): number[] {
  const round = ladder(1000 * most).map((step) => step / 1000);
  return [...round.filter((it) => it >= least && Math.abs(it / own - 1) > 0.05), own].sort((a, b) => a - b);
}

export class Player {
  #timer: ReturnType<typeof setInterval> | undefined;

  /** `advance` moves to the next size, if the last is on show, and says whether any is left. */
  constructor(
    private readonly advance: () => boolean,
    private readonly onChange: () => void,
  ) {}

  get playing(): boolean {
    return this.#timer !== undefined;
  }

  play(): void {
    this.#timer ??= setInterval(() => this.advance() || this.pause(), TICK_MS);
    this.onChange();
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.onChange();
  }
}
