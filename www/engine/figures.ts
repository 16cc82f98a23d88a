// A result's charts and methods text, without a page.

import type { Chart, ChartKind, Comparison, Figure } from "#wasm/wasm.js";
import { loadWasm } from "./module.js";

export interface FigureOptions {
  /** The index of the pair in `result.pairs`; by default the first. */
  pair?: number;
  /** What the values measure, with the unit, such as "Time (ms)". */
  label?: string;
}

export interface ChartOptions extends FigureOptions {
  /** In pixels. */
  width?: number;
  height?: number;
  dark?: boolean;
}

export type Charts = Partial<Record<ChartKind | "tolerance", string>>;

/** Lends a figure of the result, on the calling thread. */
export async function withFigure<T>(
  result: Comparison,
  { pair = 0, label = "" }: FigureOptions,
  use: (figure: Figure) => T,
): Promise<T> {
  if (!Array.isArray(result?.pairs)) throw new Error("The first argument must be a result of compare.");
  if (pair !== 0 && !result.pairs[pair]) throw new Error(`The result has no pair ${pair}.`);
  const figure = new (await loadWasm()).Figure(result);
  try {
    figure.setView({ pair, label, names: [] });
    return use(figure);
  } finally {
    figure.free();
  }
}

/** Every chart that the result has, as SVG text, by name. */
export async function svgCharts(result: Comparison, options: ChartOptions = {}): Promise<Charts> {
  const { width = 720, height, dark = false } = options;
  if (![width, height ?? width].every((size) => size >= 200 && size <= 10_000))
    throw new Error("The options width and height must be from 200 to 10,000.");
  const svg = (chart: Chart | undefined) => {
    const text = chart?.svg(width, height ?? Math.max(420, chart.leastHeight + 60), dark);
    chart?.free();
    return text;
  };
  return withFigure(result, options, (figure) => {
    const charts = figure.outline().charts.map(([kind]) => [kind, svg(figure.chart(kind))]);
    charts.splice(1, 0, ["tolerance", svg(figure.toleranceChart(0))]);
    return Object.fromEntries(charts.filter(([, text]) => text));
  });
}

/** A paragraph for the methods section of a report, with its references. */
export function methodsText(result: Comparison, options: FigureOptions = {}): Promise<string> {
  return withFigure(result, options, (figure) => figure.methods());
}
