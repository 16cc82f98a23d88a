// Bytes to text. The wasm module calls this on its own thread, and Node loads it unbundled.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/**
 * Each letter is joined to its accent, so that labels match.
 * @param {string | Uint8Array} content
 * @param {string} encoding of bytes without a byte order mark
 * @returns {Uint8Array}
 */
export function toUtf8(content, encoding) {
  const text = typeof content === "string" ? content : legacyHookDecode(content, encoding);
  return new TextEncoder().encode(text.normalize());
}
