// The wasm module: compiled once, and instantiated on each thread that needs it.

import { XzReadableStream } from "xz-decompress";
import * as wasm from "#wasm/wasm.js";
import packed from "#wasm/wasm_bg.wasm?xz";
import { checkSupport } from "./support.js";

export type Wasm = typeof wasm;

/** Compiles a module that the bundler inlined with `?xz`, which is a quarter smaller than gzip. */
export async function compile(base64: string): Promise<WebAssembly.Module> {
  checkSupport();
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const unpacked = new XzReadableStream(new Blob([bytes]).stream());
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

let compiled: Promise<WebAssembly.Module> | undefined;
let loaded: Promise<Wasm> | undefined;

export function compiledModule(): Promise<WebAssembly.Module> {
  compiled ??= compile(packed);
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
