// The npm package.

export { type CompareOptions, compare } from "./engine/compare.js";
export type { GroupInput } from "./engine/groups.js";
export * from "./engine/overview.js";
export * from "./engine/read.js";
export * from "./engine/sample-size.js";
export type * from "./engine/types.js";
