// An overview in the making, for a view to show. Starting another ends the last.

import type { Overview } from "#wasm/wasm.js";
import { withoutOption } from "../element/data.js";
import { messageOf } from "../element/dom.js";
import type { ListOptions, OverviewResult } from "../engine/overview.js";

export class Listing {
  /** The rows so far, and then the result. */
  list: Overview | undefined;
  result: OverviewResult | undefined;
  failure = "";
  #abort = new AbortController();

  constructor(private readonly onChange: () => void) {}

  async start(make: (work: ListOptions) => Promise<OverviewResult>): Promise<void> {
    this.stop();
    const { signal } = this.#abort;
    const onUpdate = (list: Overview) => {
      this.list = list;
      this.onChange();
    };
    try {
      const result = await make({ signal, onUpdate });
      if (signal.aborted) return;
      this.list = this.result = result;
    } catch (error) {
      if (signal.aborted) return;
      [this.list, this.failure] = [undefined, withoutOption(messageOf(error))];
    }
    this.onChange();
  }

  stop(): void {
    this.#abort.abort();
    this.#abort = new AbortController();
    [this.list, this.result, this.failure] = [undefined, undefined, ""];
  }
}
