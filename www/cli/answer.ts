// What the command has to say of one comparison, in the words of the page.

import type { Comparison, Reading, TextTable, Thumbnail } from "#wasm/wasm.js";
import { withFigure } from "../engine/figures.js";

export interface Answer {
  /** With the values' unit in its sentences. */
  result: Comparison;
  label: string;
  design: string;
  /** "97% chance that the means are within 5%", of the first pair. */
  chance: string;
  picture: Thumbnail;
  tables: Record<"groups" | "pairs" | "effects", TextTable>;
  notes: string[];
  methods: string;
  csv: string;
}

export function answerOf(result: Comparison, reading: Reading, label: string): Promise<Answer> {
  return withFigure(result, { label }, (figure) => {
    const [{ design, pair, falseDirections }, judgements] = [figure.outline(), figure.judgements()];
    const notes = [...reading.notes, ...result.notes].map(({ message }) => message);
    return {
      result: { ...result, pairs: result.pairs.map((pair, index) => ({ ...pair, ...judgements[index] })) },
      label,
      design,
      chance: pair?.chance ? `${pair.chance} ${pair.chanceLabel}` : "",
      picture: figure.thumbnail(),
      tables: {
        groups: figure.table("groups"),
        pairs: figure.table("pairs"),
        effects: figure.table("effects"),
      },
      notes: falseDirections ? [falseDirections, ...notes] : notes,
      methods: figure.methods(),
      csv: figure.csv("summary"),
    };
  });
}
