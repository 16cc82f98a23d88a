// Times cases in Chromium: through the element, and through the page from a file to its exports.

import { existsSync, readFileSync } from "node:fs";
import { settled, startSite } from "../../tests/browser/harness.mjs";
import { press, saved } from "../../tests/browser/helpers.mjs";
import { simulate, withCsv } from "./cases.mjs";

/** @import { Case, Timing } from "./cases.mjs" */
/** @import { Browser, Page } from "playwright-core" */

const HOST = `<!doctype html><title>Host</title><script src="howalike.js"></script>
<how-alike groups='[{"name":"a","values":[1.2,2.1,3.5,4.4,6.3]}]'></how-alike>`;

/**
 * Runs in the page. Promises the times to the next chart and result, from a file being chosen or,
 * given a file's address, from its groups being set on the element.
 * @param {string | undefined} address
 * @returns {Promise<void>}
 */
async function watch(address) {
  const element = /** @type {import("../../www/element/index.js").HowAlike} */ (
    document.querySelector("how-alike")
  );
  const groups = address && (await (await fetch(address)).json());
  for (const group of groups ?? []) group.values = Float64Array.from(group.values);
  let [start, first] = [performance.now(), 0];
  addEventListener(
    "change",
    () => {
      start = performance.now();
    },
    { capture: true },
  );
  // The canvas gets its description in the same frame as its picture.
  const canvas = /** @type {Element} */ (element.shadowRoot?.querySelector(".densities canvas"));
  new MutationObserver(() => {
    if (canvas.ariaLabel?.includes("g1")) first ||= performance.now() - start;
  }).observe(canvas, { attributeFilter: ["aria-label"] });
  const timing = new Promise((resolve) => {
    const painted = () => setTimeout(() => resolve({ first, final: performance.now() - start }));
    element.addEventListener("result", () => requestAnimationFrame(painted), { once: true });
  });
  Object.assign(globalThis, { timing });
  if (groups) element.groups = groups;
}

/**
 * The peak resident megabytes of the largest renderer, workers included. Linux only.
 * @param {Browser} browser
 * @returns {Promise<number | undefined>}
 */
async function peakMemory(browser) {
  if (!existsSync("/proc/self/status")) return undefined;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = (/** @type {number} */ id) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) / 1024;
  return Math.max(...processInfo.filter((it) => it.type === "renderer").map((it) => peak(it.id)));
}

/**
 * The milliseconds that the slowest way of taking the result away needs, from the click.
 * @param {Page} page
 * @returns {Promise<number>}
 */
async function timeExports(page) {
  await page.locator("how-alike details").evaluateAll((all) => all.map((it) => it.setAttribute("open", "")));
  const share = async () => {
    await press(page, "Share link");
    await page.locator("dialog").waitFor();
  };
  const names = [
    "Save densities as SVG",
    "Save densities as PNG",
    "Numbers (CSV)",
    "Densities (CSV)",
    "Draws (CSV)",
    "Save",
  ];
  let slowest = 0;
  for (const act of [...names.map((name) => () => saved(page, name)), share]) {
    const start = performance.now();
    await act();
    slowest = Math.max(slowest, performance.now() - start);
  }
  return slowest;
}

/**
 * @param {"element" | "page"} way
 * @param {Case} it
 * @returns {Promise<Timing>}
 */
export async function timeInBrowser(way, it) {
  const groups = simulate(it);
  const plain = groups.map((group) => ({ ...group, values: [...group.values] }));
  const site = await startSite({
    "/host.html": HOST,
    "/groups.json": way === "element" ? JSON.stringify(plain) : "",
  });
  try {
    const page = await site.open(way === "element" ? "host.html" : "");
    await settled(page);
    await page.waitForTimeout(300);
    await page.evaluate(watch, way === "element" ? "groups.json" : undefined);
    /** @type {() => Promise<Timing>} */
    const timed = () => page.evaluate("timing");
    const open = (/** @type {string} */ path) => page.locator("#file").setInputFiles(path).then(timed);
    const timing = await (way === "page" ? withCsv(groups, open) : timed());
    const memory = await peakMemory(site.browser);
    return { ...timing, memory, exports: way === "page" && !it.design ? await timeExports(page) : undefined };
  } finally {
    await site.close();
  }
}
