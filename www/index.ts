// The npm package.

export { type CompareOptions, compare } from "./engine/compare.js";
export {
  type ChartOptions,
  type Charts,
  type FigureOptions,
  methodsText,
  svgCharts,
} from "./engine/figures.js";
export type { GroupInput } from "./engine/groups.js";
export { type OverviewOptions, type OverviewResult, overview } from "./engine/overview.js";
export * from "./engine/read.js";
export * from "./engine/sample-size.js";
export type * from "./engine/types.js";
