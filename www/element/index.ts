// Importing this defines <how-alike>, wherever there is a DOM.

import { HowAlike } from "./element.js";

export type { HowAlikeEventMap } from "./element.js";
export { HowAlike };

declare global {
  interface HTMLElementTagNameMap {
    "how-alike": HowAlike;
  }
}

if (globalThis.customElements && !customElements.get("how-alike"))
  customElements.define("how-alike", HowAlike);
