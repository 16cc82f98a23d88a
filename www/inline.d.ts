// Imports that scripts/vite.mjs provides.

declare module "*?xz" {
  const base64: string;
  export default base64;
}

declare module "*?source" {
  const script: string;
  export default script;
}
