// What a user does on the main page.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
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
