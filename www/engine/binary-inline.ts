// `#binary` in a file that works alone: a wasm module is inside it, as base64 of its xz file.
// That is a fifth smaller than gzip, and takes about 30 ms a megabyte to unpack.

import { XzReadableStream } from "xz-decompress";

export async function compileBinary(base64: string): Promise<WebAssembly.Module> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < packed.length; i++) packed[i] = text.charCodeAt(i);
  // A Response would collect the pieces too, but Node takes longer to load that class than to unpack.
  const reader = new XzReadableStream(new Blob([packed]).stream()).getReader();
  const pieces: Uint8Array[] = [];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) pieces.push(piece.value);
  return WebAssembly.compile(await new Blob(pieces as BlobPart[]).arrayBuffer());
}
