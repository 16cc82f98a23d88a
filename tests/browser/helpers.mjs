// What a user does on the main page.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { root } from "../../scripts/shell.mjs";
import { settled } from "./harness.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** @param {...string} parts */
export const fixture = (...parts) => join(root, "tests", "fixtures", ...parts);

/**
 * `n` logistic values around `centre`, without chance.
 * @param {number} n
 * @param {number} centre
 * @returns {number[]}
 */
export function sample(n, centre) {
  const value = (_ = 0, i = 0) => Number((centre + Math.log((i + 0.5) / (n - i - 0.5))).toFixed(4));
  return Array.from({ length: n }, value);
}

/**
 * @param {Page} page
 * @param {number} group from 1
 */
export const box = (page, group) => page.getByLabel(`Values of group ${group}`);

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Pastes through the clipboard into whatever has the focus.
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

/**
 * Pastes cells as Excel copies them: as text with tabs, as HTML, and as a picture.
 * @param {Page} page
 * @param {(string | number)[][]} rows
 */
export async function pasteCells(page, rows) {
  const text = rows.map((row) => `${row.join("\t")}\r\n`).join("");
  const lines = rows.map(
    (row) => `<tr height=20>${row.map((cell) => `<td align=right>${cell}</td>`).join("")}</tr>`,
  );
  const html = `<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta name=ProgId content=Excel.Sheet></head>
    <body><table border=0 cellpadding=0><!--StartFragment-->${lines.join("\r\n")}<!--EndFragment--></table></body></html>`;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(
    ([text = "", html = ""]) => {
      const canvas = new OffscreenCanvas(8, 8);
      canvas.getContext("2d");
      const item = { "text/plain": text, "text/html": html, "image/png": canvas.convertToBlob() };
      return navigator.clipboard.write([new ClipboardItem(item)]);
    },
    [text, html],
  );
  await page.keyboard.press("ControlOrMeta+V");
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
export async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name = "", text = ""]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/**
 * A table of two groups, of 30 and 40 values.
 * @param {string} a
 * @param {string} b
 */
export const csvOf = (a, b) =>
  ["group,value", ...sample(30, 0).map((x) => `${a},${x}`), ...sample(40, 1).map((x) => `${b},${x}`)].join(
    "\n",
  );

/**
 * The fragment of a link that holds this text.
 * @param {string} text
 */
export const fragmentOf = (text) => `#analysis=${deflateSync(text).toString("base64url")}`;

/**
 * The fragment of a link to these groups.
 * @param {{ name: string, values: number[] }[]} groups
 * @param {object} settings
 */
export const linkTo = (groups, settings = {}) =>
  fragmentOf(JSON.stringify({ format: "howalike", version: 2, settings, groups }));

/**
 * Waits until the page has compared these groups, each given as `name n`.
 * @param {Page} page
 * @param {...string} expected
 */
export async function compared(page, ...expected) {
  const matches = (/** @type {string | undefined} */ wanted) => {
    const element = document.querySelector("how-alike");
    const now = element?.result?.groups.map(({ name, n }) => `${name} ${n}`).join() ?? element?.state;
    return wanted === undefined ? now : now === wanted;
  };
  await page.waitForFunction(matches, expected.join()).catch(async () => {
    throw new Error(`Expected ${expected}, but the page has ${await page.evaluate(matches, undefined)}.`);
  });
}

/**
 * The final result, with plain arrays, once it is of groups with these names.
 * @param {Page} page
 * @param {string[]} [names]
 * @returns {Promise<any>}
 */
export async function resultOf(page, names) {
  const has = (/** @type {string[]} */ names) =>
    `${document.querySelector("how-alike")?.groups.map((group) => group.name)}` === `${names}`;
  if (names) await page.waitForFunction(has, names);
  await settled(page);
  const plain = () =>
    JSON.stringify(document.querySelector("how-alike")?.result, (_, value) =>
      value instanceof Float64Array ? [...value] : value,
    );
  return JSON.parse(await page.evaluate(plain));
}

/**
 * The bytes of the file that a button saves.
 * @param {Page} page
 * @param {string} name
 * @returns {Promise<Buffer>}
 */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path());
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
export function upload(page, name, content) {
  return page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** Runs in the page before its scripts: lists the workers, and counts their requests and objects. */
export function watchWorkers() {
  const watch = { workers: /** @type {Worker[]} */ ([]), requests: 0, held: 0 };
  const Watched = class extends Worker {
    /** @param {string} url */
    constructor(url) {
      super(url);
      watch.workers.push(this);
    }
    /** @param {[any, any]} args */
    postMessage(...args) {
      watch.requests++;
      watch.held += Number(args[0].kind === "create") - Number(args[0].kind === "drop");
      super.postMessage(...args);
    }
  };
  Object.assign(globalThis, { watch, Worker: Watched });
}
