// A chart on a canvas: sharp at any size and pixel ratio, with read-outs by pointer and keyboard.
// It follows the CSS around it: the text colour picks the theme, and the font size the zoom.

import type { Chart } from "#wasm/wasm.js";
import { button, download, downloadUrl, h } from "./dom.js";

const BASE_FONT_PX = 14;
/** A chart that is out of sight is drawn only once it has not changed for this long. */
const REST_MS = 250;
const TOUCH_SLOP_PX = 6;
const EXPORT = { width: 760, height: 460, title: 60, scale: 4 };
const KEY_STEPS: Record<string, number> = { ArrowLeft: -0.025, ArrowRight: 0.025, Home: -1, End: 1 };

export interface ChartOptions {
  /** Makes the chart draggable. It is given the value on the horizontal axis. */
  onDrag?(value: number): void;
  /** Makes the arrow keys move what is dragged, to the left (−1) or right (1), and with Shift the read-out. */
  onStep?(direction: number): void;
}

/** By how much a transform enlarges an element, as a slide deck's does. The width of its layout is rounded. */
function enlargement(element: HTMLElement): number {
  const { width } = element.getBoundingClientRect();
  return element.offsetWidth > 0 && width > element.offsetWidth + 1 ? width / element.offsetWidth : 1;
}

export class ChartView {
  readonly #canvas = h("canvas", { role: "img", tabindex: 0, "aria-label": "Chart" });
  readonly #cursor = h("div", { class: "chart-cursor", hidden: true });
  readonly #tip = h("div", { class: "chart-tip", role: "status" });
  /** Give it a height in CSS. */
  readonly element = h("div", { class: "chart", part: "chart" }, this.#canvas, this.#cursor, this.#tip);
  readonly #resizes = new ResizeObserver(() => this.#schedule());
  readonly #sightings = new IntersectionObserver((entries) => {
    this.#visible = entries.at(-1)?.isIntersecting ?? false;
    if (this.#visible && this.#timer) this.#schedule();
  });
  #make: (() => Chart | undefined) | undefined;
  #chart: Chart | undefined;
  #outdated = false;
  #frame = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #visible = true;
  #dark = false;
  #zoom = 1;
  /** Where the read-out is, as a fraction of the horizontal axis. */
  #probe: number | undefined;

  constructor({ onDrag, onStep }: ChartOptions = {}) {
    const canvas = this.#canvas;
    /** Where the pointer went down, and whether it has begun to drag. */
    let press: { x: number; y: number; dragging: boolean } | undefined;
    const follow = (event: PointerEvent) => {
      const chart = this.#current();
      const fraction = chart?.fractionAt(event.offsetX / this.#zoom);
      if (press && onDrag) {
        // A finger drags once it moves sideways. Else it taps for a read-out, or scrolls the page.
        const sideways = Math.abs(event.x - press.x) > Math.abs(event.y - press.y) + TOUCH_SLOP_PX;
        press.dragging ||= sideways || event.pointerType !== "touch";
      }
      this.#read(press?.dragging ? undefined : fraction);
      if (press?.dragging && chart && fraction !== undefined) onDrag?.(chart.valueAt(fraction));
    };
    canvas.classList.toggle("draggable", onDrag !== undefined);
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      press = { x: event.x, y: event.y, dragging: false };
      follow(event);
    };
    canvas.onpointermove = follow;
    canvas.addEventListener("lostpointercapture", () => {
      press = undefined;
    });
    canvas.onpointerleave = (event) => event.pointerType === "touch" || this.#read(undefined);
    canvas.onblur = canvas.onpointercancel = () => this.#read(undefined);
    canvas.onkeydown = (event) => {
      const step = KEY_STEPS[event.key];
      if (event.key === "Escape") this.#read(undefined);
      if (step === undefined) return;
      event.preventDefault();
      if (onStep && event.key.startsWith("Arrow") && !event.shiftKey) onStep(Math.sign(step));
      else this.#read(Math.min(1, Math.max(0, (this.#probe ?? 0.5) + step)));
    };
    // The style sheet gives the colour a transition, so that a change of theme fires an event.
    canvas.ontransitionend = () => this.#schedule();
  }

  /** Shows the chart that `make` returns. It is called only when the chart is needed; the view frees it. */
  show(make: () => Chart | undefined): void {
    if (!this.#make) {
      // Where it exists, this box also changes with the pixel ratio.
      const exact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
      this.#resizes.observe(this.element, { box: exact ? "device-pixel-content-box" : "content-box" });
      this.#sightings.observe(this.element);
    }
    this.#make = make;
    this.#outdated = true;
    this.#schedule();
  }

  /** Empties the view and frees all that it holds. `show` brings it back. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#chart?.free();
    this.#chart = this.#make = undefined;
    this.#canvas.width = 0;
    this.#read(undefined);
  }

  /** Buttons that save the chart, on white, as `name`.svg and `name`.png. */
  exportButtons(name: string): HTMLElement {
    const { width, scale } = EXPORT;
    const height = () => Math.max(EXPORT.height, (this.#current()?.leastHeight ?? 0) + EXPORT.title);
    const svg = () => {
      const text = this.#current()?.svg(width, height(), false);
      if (text) download(`${name}.svg`, text, "image/svg+xml");
    };
    const png = () => {
      const canvas = h("canvas", { width: width * scale, height: height() * scale });
      this.#current()?.draw(canvas, scale, false, true);
      // `toBlob` waits for the page to be idle, which in Chromium can take seconds.
      downloadUrl(`${name}.png`, canvas.toDataURL());
    };
    const save = (format: string, action: () => void) =>
      button(format, action, { class: "quiet", "aria-label": `Save ${name} as ${format}` });
    return h("span", { class: "chart-exports" }, save("SVG", svg), save("PNG", png));
  }

  /** The latest chart, drawn if it was not yet. */
  #current(): Chart | undefined {
    if (this.#outdated) this.#draw();
    return this.#chart;
  }

  #schedule(): void {
    const draw = () => {
      this.#frame = 0;
      this.#timer = undefined;
      if (this.element.clientWidth > 0) this.#draw();
    };
    clearTimeout(this.#timer);
    if (this.#visible) this.#frame ||= requestAnimationFrame(draw);
    else this.#timer = setTimeout(draw, REST_MS);
  }

  #draw(): void {
    const canvas = this.#canvas;
    if (this.#outdated) {
      this.#outdated = false;
      this.#chart?.free();
      this.#chart = undefined;
      this.#chart = this.#make?.();
      if (this.#chart) canvas.setAttribute("aria-label", this.#chart.description);
      else canvas.width = 0;
    }
    if (!this.#chart) return;
    const { color, fontSize } = getComputedStyle(canvas);
    this.#dark = Number(color.match(/\d+/g)?.[1]) > 127;
    this.#zoom = Number.parseFloat(fontSize) / BASE_FONT_PX;
    this.element.classList.toggle("tall", this.#chart.leastHeight > 0);
    this.element.style.minHeight = `${this.#chart.leastHeight * this.#zoom}px`;
    const ratio = devicePixelRatio * enlargement(this.element);
    const width = Math.round(this.element.clientWidth * ratio);
    const height = Math.round(this.element.clientHeight * ratio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // A canvas stretched by a fraction of a pixel is blurred.
    Object.assign(canvas.style, {
      width: `${width / ratio}px`,
      height: `${height / ratio}px`,
    });
    this.#chart.draw(canvas, ratio * this.#zoom, this.#dark, false);
    if (this.#probe !== undefined) this.#read(this.#probe);
  }

  #read(fraction: number | undefined): void {
    this.#probe = fraction;
    const readout = fraction === undefined ? undefined : this.#current()?.readout(fraction, this.#dark);
    this.#cursor.hidden = !readout;
    if (!readout) {
      this.#tip.replaceChildren();
      return;
    }
    const px = (length: number) => `${length * this.#zoom}px`;
    const dot = (colour: string, y = readout.top) => {
      const element = h("i");
      Object.assign(element.style, { background: colour, top: px(y - readout.top) });
      return element;
    };
    const { x, top, bottom, heading, rows } = readout;
    Object.assign(this.#cursor.style, { left: px(x), top: px(top), height: px(bottom - top) });
    this.#cursor.replaceChildren(...rows.map((row) => dot(row.colour, row.y)));
    this.#tip.replaceChildren(
      h("strong", {}, heading),
      ...rows.flatMap((row) => [
        h("span", {}, dot(row.colour), row.name),
        h("b", {}, ` ${row.value} `),
        h("small", {}, `${row.range} `),
      ]),
    );
    const [at, width, room] = [x * this.#zoom, this.#tip.offsetWidth, this.#canvas.clientWidth];
    const left = at > room / 2 ? Math.max(0, at - width - 12) : Math.min(room - width, at + 12);
    Object.assign(this.#tip.style, { left: `${left}px`, top: px(top) });
  }
}
