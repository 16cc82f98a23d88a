// The data that the markup of <how-alike> gives.

import { read } from "../engine/read.js";
import { parseJson } from "./attributes.js";
import { readBoxes } from "./boxes.js";
import { type Data, isObject } from "./data.js";
import { type Saved, savedIn } from "./saved.js";

/** The options of `read` that name a column, by their attributes. `id` is the element's own. */
export const ROLES = {
  value: "value",
  group: "group",
  "id-column": "id",
  count: "count",
  weight: "weight",
  time: "time",
};
export const DATA_ATTRIBUTES = ["groups", "a", "b", "a-name", "b-name", "src", ...Object.keys(ROLES)];

/** A server that sends nothing for this long is given up. A slow one is not. */
const SILENCE_MS = 20_000;

export async function fetchFile(url: string): Promise<File> {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MS);
  };
  const fail = (): never => {
    throw new Error(
      silence.signal.aborted
        ? `Could not load ${url}: the server sent nothing for ${SILENCE_MS / 1000} seconds.`
        : `Could not load ${url}. Check the address, its CORS header and the page's connect-src.`,
    );
  };
  try {
    heard();
    const response = await fetch(url, { signal: silence.signal }).catch(fail);
    if (!response.ok) throw new Error(`Could not load ${url}: the server answered ${response.status}.`);
    const watch = new TransformStream({
      transform(chunk, controller) {
        heard();
        controller.enqueue(chunk);
      },
    });
    const body = await new Response(response.body?.pipeThrough(watch)).blob().catch(fail);
    return new File([body], /^(data|blob):/.test(url) ? "" : url.replace(/[?#].*/s, "").replace(/.*\//s, ""));
  } finally {
    clearTimeout(timer);
  }
}

/** The data of the first of these: `groups`, `a` and `b`, `src`, the text inside the element. */
export async function dataOf(element: Element): Promise<Data | Saved> {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const json = attribute("groups");
  if (json !== undefined) {
    const given = parseJson("groups", json);
    const { groups, notes } = isObject(given) ? given : { groups: given, notes: undefined };
    if (!Array.isArray(groups)) throw new Error("The attribute groups must be a list of { name, values }.");
    return { groups, notes: Array.isArray(notes) ? notes : undefined };
  }
  const boxes = ["a", "b"].flatMap((key) => {
    const text = attribute(key);
    return text === undefined ? [] : [{ name: attribute(`${key}-name`) ?? key, content: { text } }];
  });
  if (boxes.length > 0) return readBoxes(boxes);
  const roles = Object.fromEntries(Object.entries(ROLES).map(([name, role]) => [role, attribute(name)]));
  const src = attribute("src");
  if (src) {
    const file = await fetchFile(src);
    return (await savedIn(file)) ?? read(file, roles);
  }
  const text = textIn(element);
  return text ? read(text, roles) : { groups: [] };
}

/** Only spaces are indentation: a tab may stand for an empty cell. */
export function textIn({ textContent }: Element): string {
  return textContent.trim() && textContent.replace(/^ +/gm, "").replace(/^\n+/, "");
}
