// The lab's three studies in Chromium, from following a link to the finished page.

import { startSite } from "../tests/browser/harness.mjs";
import { median } from "./measure.mjs";

export const title = "The lab's studies in Chromium";

const RUNS = 3;
const STUDIES = [
  { page: "accuracy", study: "Thesis Table 2 and Figures 7 to 9", target: 3 },
  { page: "similarity", study: "Thesis Figures 12 to 17", target: 5 },
  { page: "mixture", study: "The nine fits of Gong, Chan and Liu", target: 15 },
];

/**
 * Runs in the page.
 * @param {string} fragment
 * @returns {Promise<number>} seconds
 */
function timeStudy(fragment) {
  const results = /** @type {HTMLElement} */ (document.getElementById("results"));
  const alert = /** @type {HTMLElement} */ (document.getElementById("alert"));
  const start = performance.now();
  location.hash = fragment;
  return new Promise((resolve, reject) => {
    const finish = () =>
      alert.hidden ? resolve((performance.now() - start) / 1000) : reject(new Error(alert.textContent));
    const check = () => results.ariaBusy === "false" && requestAnimationFrame(finish);
    new MutationObserver(check).observe(results, { attributeFilter: ["aria-busy"] });
  });
}

/** @returns {Promise<Record<string, string | number>[]>} */
export async function measure() {
  const site = await startSite();
  const rows = [];
  try {
    for (const { page, study, target } of STUDIES) {
      const seconds = [];
      for (let seed = 1; seed <= RUNS; seed++) {
        const tab = await site.open("lab.html");
        await tab.locator("#results[aria-busy=false]").waitFor();
        seconds.push(await tab.evaluate(timeStudy, `page=${page}&seed=${seed}`));
        await tab.close();
      }
      rows.push({
        study,
        "median, s": median(seconds),
        "slowest, s": Math.max(...seconds),
        "target, s": target,
      });
    }
  } finally {
    await site.close();
  }
  return rows;
}
