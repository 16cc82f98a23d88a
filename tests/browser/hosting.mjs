// For the tests of delivery: the docs' snippets, and servers that are set up in other ways.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { preview } from "vite";
import { root } from "../../scripts/shell.mjs";

/**
 * The part of a page in docs from a heading to the next one.
 * @param {string} page
 * @param {string} heading
 * @returns {string}
 */
export function section(page, heading) {
  const parts = readFileSync(join(root, "docs", page), "utf8").split(/^##+ /m);
  const part = parts.find((part) => part.startsWith(`${heading}\n`));
  if (!part) throw new Error(`docs/${page} has no section "${heading}".`);
  return part;
}

/**
 * The first block of code in a section.
 * @param {string} page
 * @param {string} heading
 * @returns {string}
 */
export function snippet(page, heading) {
  const code = section(page, heading).match(/^```\w+\n(.*?)\n```/ms)?.[1];
  if (!code) throw new Error(`The section "${heading}" of docs/${page} has no code.`);
  return code;
}

/**
 * The documented policy, for a script that is served from `url`.
 * @param {string} url
 * @returns {string}
 */
export function policyFor(url) {
  return snippet("embedding.md", "Content Security Policy").replace(
    "https://cdn.example",
    new URL(url).origin,
  );
}

/**
 * Serves the dist of a project on an origin of its own.
 * @param {{ project?: string, base?: string, headers?: Record<string, string> }} options
 * @returns {Promise<{ url: string, close(): Promise<void> }>}
 */
export async function staticServer({ project = root, base = "/", headers = {} } = {}) {
  const server = await preview({
    root: project,
    base,
    configFile: false,
    appType: "mpa",
    preview: { host: "127.0.0.1", port: 0, cors: false, headers },
  });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}

/**
 * An empty folder outside the checkout, which goes when the process ends.
 * @returns {string}
 */
export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "howalike-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
