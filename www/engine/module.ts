// The wasm module: compiled once, and instantiated on each thread that needs it.

import { compileBinary } from "#binary";
import * as wasm from "#wasm/wasm.js";
import binary from "#wasm/wasm_bg.wasm?binary";
import { checkSupport } from "./support.js";

export type Wasm = typeof wasm;

/** Compiles a module that was imported with `?binary`. */
export async function compile(binary: string): Promise<WebAssembly.Module> {
  checkSupport();
  return compileBinary(binary);
}

let compiled: Promise<WebAssembly.Module> | undefined;
let loaded: Promise<Wasm> | undefined;

export function compiledModule(): Promise<WebAssembly.Module> {
  compiled ??= compile(binary).catch((error: unknown) => {
    // A download that failed may work the next time.
    compiled = loaded = undefined;
    throw error;
  });
  return compiled;
}

/** The module's exports, ready for use on this thread. */
export function loadWasm(): Promise<Wasm> {
  loaded ??= compiledModule().then(async (module) => {
    await wasm.default({ module_or_path: module });
    return wasm;
  });
  return loaded;
}
