// Bytes to text. The wasm module calls this on its own thread, and Node loads it unbundled.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import isUtf8 from "isutf8";

/**
 * Each letter is joined to its accent, so that labels match.
 * @param {string | Uint8Array} content
 * @returns {Uint8Array}
 */
export function toUtf8(content) {
  const text =
    typeof content === "string"
      ? content
      : legacyHookDecode(content, isUtf8(content) ? "utf-8" : "windows-1252");
  return new TextEncoder().encode(text.normalize());
}
