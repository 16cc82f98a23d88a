// The classic script: defines <how-alike>, and gives the package's exports as the global `howalike`.

export * from "./element/index.js";
export * from "./index.js";
