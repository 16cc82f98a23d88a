// Says in plain words what a browser lacks.

/** The smallest module with a SIMD instruction: one function that returns a vector. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];
const ADVICE = "A current Chrome, Edge, Firefox or Safari has it.";

/** Throws if the modules cannot run here. */
export function checkSupport(): void {
  const lacks = (what: string) => new Error(`This browser lacks ${what}, or has it turned off. ${ADVICE}`);
  if (typeof WebAssembly === "undefined") throw lacks("WebAssembly");
  const probe = new Uint8Array(SIMD_PROBE);
  if (!WebAssembly.validate(probe)) throw lacks("WebAssembly SIMD");
  try {
    new WebAssembly.Module(probe);
  } catch {
    throw new Error(
      "This page blocks WebAssembly. Its Content Security Policy must allow script-src 'wasm-unsafe-eval'.",
    );
  }
}
