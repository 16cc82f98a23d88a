// Importing this defines <how-alike> and <how-alike-overview>, wherever there is a DOM.

import { HowAlikeOverview } from "../overview/element.js";
import { HowAlike } from "./element.js";

export type { HowAlikeEventMap } from "./element.js";
export { HowAlike, HowAlikeOverview };

declare global {
  interface HTMLElementTagNameMap {
    "how-alike": HowAlike;
    "how-alike-overview": HowAlikeOverview;
  }
}

for (const [name, element] of Object.entries({
  "how-alike": HowAlike,
  "how-alike-overview": HowAlikeOverview,
}))
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
