// Imports that scripts/vite.mjs provides.

declare module "*?binary" {
  /** For `compile` in engine/module.ts: the packed module itself or, on the hosted site, its address. */
  const binary: string;
  export default binary;
}

declare module "*?source" {
  const script: string;
  export default script;
}
