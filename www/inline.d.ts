// Imports that scripts/bundle.mjs provides.

declare module "*?gzip" {
  const base64: string;
  export default base64;
}

declare module "*?source" {
  const script: string;
  export default script;
}
