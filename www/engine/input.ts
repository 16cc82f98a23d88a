// The inputs that `read` takes, and their way to text.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import isUtf8 from "isutf8";

/** Text, bytes, or a file. */
export type Input = string | ArrayBuffer | ArrayBufferView | Blob;

const SLICE = 1 << 21;

/** Bytes, or for text a close lower bound. */
export function sizeOf(input: Input): number {
  if (typeof input === "string") return input.length;
  const size: unknown = input && (Reflect.get(Object(input), "byteLength") ?? (input as Blob).size);
  if (typeof size === "number") return size;
  throw new Error("read takes text, bytes, a file, or a list of them with one sample in each.");
}

export function nameOf(input: Input): string {
  return (input as Partial<File> | undefined)?.name ?? "";
}

export async function bytesOf(input: Exclude<Input, string>): Promise<Uint8Array> {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  return new Uint8Array("arrayBuffer" in input ? await input.arrayBuffer() : input);
}

export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** The text as slices of UTF-8, each with the share of the text that it completes. */
export function* slices(text: string): Generator<[Uint8Array, number]> {
  const encoder = new TextEncoder();
  for (let start = 0; start < text.length; ) {
    // A slice ends before a plain character, so that no letter is parted from its accent.
    let end = start + SLICE;
    while (text.charCodeAt(end) > 0x7f) end++;
    yield [encoder.encode(text.slice(start, end).normalize()), Math.min(1, end / text.length)];
    start = end;
  }
}
