// The workbook reader, loaded on first use. It shares no module with the rest, so it is one chunk.

export { default as init } from "../generated/sheets/wasm.js";
export { default as packed } from "../generated/sheets/wasm_bg.wasm?binary";
export { default as script } from "./sheets-worker.ts?source";
export { convert } from "./stored.js";
