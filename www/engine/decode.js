// Bytes to text. The wasm module calls this on its own thread, and Node loads it unbundled.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import isUtf8 from "isutf8";

/**
 * @param {string | Uint8Array} content
 * @returns {string}
 */
export function decode(content) {
  if (typeof content === "string") return content;
  return legacyHookDecode(content, isUtf8(content) ? "utf-8" : "windows-1252");
}

/**
 * @param {string} text
 * @param {Uint8Array} room
 * @returns {number | undefined} the bytes written, if all the text fitted
 */
export function encodeInto(text, room) {
  const { read, written } = new TextEncoder().encodeInto(text, room);
  return read === text.length ? written : undefined;
}
