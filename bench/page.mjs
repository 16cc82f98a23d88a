// How quickly the page answers, in Chromium: after an edit, during a drag, while sampling, and in a long table.

import { settled, startSite } from "../tests/browser/harness.mjs";
import { box, sample, upload } from "../tests/browser/helpers.mjs";
import { median } from "./measure.mjs";

export const title = "The page in Chromium";

const EDITS = 15;
const DRAG_FRAMES = 180;

/**
 * Runs in the page. Times each edit to the first paint of its densities, and to its final result.
 * @param {HTMLTextAreaElement} textarea
 * @param {string[]} texts
 */
async function timeEdits(textarea, texts) {
  const element = /** @type {import("../www/element/index.js").HowAlike} */ (
    document.querySelector("how-alike")
  );
  const canvas = /** @type {Element} */ (element.shadowRoot?.querySelector(".densities canvas"));
  /** @type {{ first: number[], final: number[], tasks: number[] }} */
  const times = { first: [], final: [], tasks: [] };
  const tasks = new PerformanceObserver((list) =>
    times.tasks.push(...list.getEntries().map((it) => it.duration)),
  );
  tasks.observe({ type: "longtask" });
  for (const text of texts) {
    // The canvas gets its description in the same frame as its picture.
    const drawn = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        resolve(performance.now());
      });
      observer.observe(canvas, { attributeFilter: ["aria-label"] });
    });
    textarea.value = text;
    const start = performance.now();
    textarea.dispatchEvent(new Event("input"));
    await new Promise((resolve) => element.addEventListener("result", resolve, { once: true }));
    times.final.push(performance.now() - start);
    times.first.push((await drawn) - start);
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
  tasks.disconnect();
  return times;
}

/**
 * Runs in the page, with the mouse held on the chart. Moves it once a frame, and returns frames a second.
 * @param {HTMLCanvasElement} canvas
 * @param {number} frames
 */
async function timeDrag(canvas, frames) {
  const { left, top, width } = canvas.getBoundingClientRect();
  const values = new Set();
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (let frame = 0; frame < frames; frame++) {
    const clientX = left + width * (0.55 + 0.4 * Math.sin(frame / 10));
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY: top + 100 }));
    values.add(JSON.stringify(document.querySelector("how-alike")?.settings.tolerance));
    now = await new Promise(requestAnimationFrame);
  }
  if (values.size < 10) throw new Error("The drag did not move the tolerance.");
  return (1000 * frames) / (now - start);
}

/**
 * Runs in the page. Scrolls once a frame, and returns how many frames a second showed other rows.
 * @param {HTMLElement} grid
 * @param {number} frames
 */
async function timeScroll(grid, frames) {
  const lines = new Set();
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (let frame = 0; frame < frames; frame++) {
    grid.scrollTop += grid.scrollHeight / (frames + 1);
    now = await new Promise(requestAnimationFrame);
    lines.add(grid.querySelector("tbody th")?.textContent);
  }
  return (1000 * lines.size) / (now - start);
}

/** @returns {Promise<Record<string, string | number>[]>} */
export async function measure() {
  const site = await startSite();
  try {
    const page = await site.open();
    await box(page, 1).fill(sample(1000, 0).join("\n"));
    await box(page, 2).fill(sample(1000, 1).join("\n"));
    await settled(page);
    await page.waitForTimeout(200);
    const texts = Array.from({ length: EDITS }, (_, i) => sample(1000, 0.5 + i / 20).join("\n"));
    const { first, final, tasks } = await box(page, 2).evaluate(timeEdits, texts);
    const chart = page.locator(".distance canvas");
    await chart.hover();
    await page.mouse.down();
    const rate = await chart.evaluate(timeDrag, DRAG_FRAMES);
    await page.mouse.up();
    const rows = sample(1_000_000, 0).map((value, i) => `${i % 2 ? "a" : "b"},${value}`);
    await upload(page, "million.csv", `group,value\n${rows.join("\n")}`);
    await page.locator(".grid").waitFor();
    await settled(page);
    const scrolls = await page.locator(".grid").evaluate(timeScroll, DRAG_FRAMES);
    return [
      ["Edit to first chart, n = 1,000 (median)", `${median(first).toFixed(0)} ms`, "100 ms"],
      ["Edit to final result, n = 1,000 (median)", `${median(final).toFixed(0)} ms`, "1,000 ms"],
      [`Main-thread tasks over 50 ms in ${EDITS} runs`, tasks.length, 0],
      ["Dragging the tolerance", `${rate.toFixed(0)} frames/s`, "60 frames/s"],
      ["Scrolling a table of a million rows", `${scrolls.toFixed(0)} frames/s`, "60 frames/s"],
    ].map(([measure = "", result = "", target = ""]) => ({ measure, result, target }));
  } finally {
    await site.close();
  }
}
