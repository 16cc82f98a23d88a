// The embed on a cold cache: from the start of navigation to the first chart, in Chromium over loopback.

import { settled, startSite } from "../tests/browser/harness.mjs";
import { sample } from "../tests/browser/helpers.mjs";
import { median } from "./measure.mjs";

const VISITS = 9;
const SIZE = 200;

export const title = `The embed's first load, two samples of ${SIZE}, median of ${VISITS} cold visits`;

/** Runs in the page. A canvas gets its description in the same frame as its picture. */
function markTimes() {
  const element = /** @type {HTMLElement} */ (document.querySelector("how-alike"));
  const root = /** @type {ShadowRoot} */ (element.shadowRoot);
  const isDrawn = () => root.querySelector(".densities canvas[aria-label]");
  const watched = { subtree: true, childList: true, attributeFilter: ["aria-label"] };
  new MutationObserver(() => isDrawn() && performance.mark("chart")).observe(root, watched);
  element.addEventListener("result", () => performance.mark("result"));
}

/** @returns {Promise<import("./measure.mjs").Row[]>} */
export async function measure() {
  const page = `<!doctype html><script src="howalike.js"></script>
    <how-alike a="${sample(SIZE, 0).join(" ")}" b="${sample(SIZE, 1).join(" ")}"></how-alike>
    <script>(${markTimes})()</script>`;
  const visits = [];
  for (let visit = 0; visit < VISITS; visit++) {
    // A new browser each time, so that no cache holds the script or its compiled code.
    const site = await startSite({ "/host.html": page });
    try {
      const tab = await site.open("about:blank");
      // The browser's own start is not the page's.
      await tab.waitForTimeout(1000);
      await tab.goto(`${site.url}host.html`);
      await settled(tab);
      /** @param {string} name */
      const time = async (name) =>
        Number(
          await (
            await tab.waitForFunction((name) => performance.getEntriesByName(name)[0]?.startTime, name)
          ).jsonValue(),
        );
      visits.push({ chart: await time("chart"), result: await time("result") });
    } finally {
      await site.close();
    }
  }
  return [
    { "from navigation to": "the first chart", ms: median(visits.map((it) => it.chart)), target: 250 },
    { "from navigation to": "the final result", ms: median(visits.map((it) => it.result)) },
  ];
}
