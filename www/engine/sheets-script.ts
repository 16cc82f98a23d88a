// `#sheets` in the classic script: the workbook reader is a second one beside it, which needs no CORS.

import { trustedScriptUrl } from "./trusted-types.js";

const own = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;

export function loadSheets(): Promise<typeof import("./sheets.js")> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = trustedScriptUrl(new URL("howalike-sheets.js", own?.src).href);
    script.nonce = own?.nonce ?? "";
    script.onload = () => resolve(Reflect.get(globalThis, "howalikeSheets"));
    script.onerror = reject;
    document.head.append(script);
    script.remove();
  });
}
