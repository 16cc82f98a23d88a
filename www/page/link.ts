// Share links: a saved analysis, packed into the fragment of the page's address.

import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { countValues } from "../element/data.js";
import { damaged, fromText, type Saved, toText } from "../element/saved.js";

const PREFIX = "#analysis=";
const LINK = /^<?(?:[a-z]+:\S*?)?(?:#|%23)analy[sis]*(?:=|%(?:25)*3D|$)([\w\r\n-]*)/i;
/** Chat and mail programs cut links from about this length. */
export const MAX_SENT_CHARACTERS = 4000;
/** Some browsers cut longer ones. */
const MAX_LINK_CHARACTERS = 60_000;
const MAX_UNPACKED_BYTES = 4_000_000;

/** The fragment of the share link that a text is, even if it was escaped, wrapped or cut short on its way. */
export function fragmentIn(text: string): string | undefined {
  const [, packed] = text.trim().match(LINK) ?? [];
  return packed === undefined ? undefined : PREFIX + packed.replace(/\s/g, "");
}

/** The fragment of a share link, with its "#". */
export async function toFragment(saved: Saved): Promise<string> {
  const tooLarge = new Error("These data are too large for a link. Save the analysis, and share the file.");
  // Each value takes a digit and a comma at the least.
  if (2 * countValues(saved) >= MAX_UNPACKED_BYTES) throw tooLarge;
  const text = new Blob([toText(saved)]);
  if (text.size > MAX_UNPACKED_BYTES) throw tooLarge;
  const packed = await new Response(
    text.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = toBase64url(new Uint8Array(packed));
  if (base64.length > MAX_LINK_CHARACTERS) throw tooLarge;
  return PREFIX + base64;
}

export async function fromFragment(fragment: string): Promise<Saved> {
  const tooLarge = new Error(`This link is too large: it unpacks to over ${MAX_UNPACKED_BYTES / 1e6} MB.`);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_UNPACKED_BYTES) throw tooLarge;
      controller.enqueue(chunk);
    },
  });
  let text: string;
  try {
    const packed = new Blob([fromBase64url(fragment.slice(PREFIX.length))]).stream();
    text = await new Response(
      packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).text();
  } catch {
    throw size > MAX_UNPACKED_BYTES
      ? tooLarge
      : damaged("link", "it may have been cut short when it was copied");
  }
  return fromText(text, "link");
}
