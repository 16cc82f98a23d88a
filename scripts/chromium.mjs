// Finds Chromium for the browser tests and the benchmark, and installs it if there is none.

import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { ask, onPath, run, runPackage } from "./shell.mjs";

/** @returns {string | undefined} */
export function findChromium() {
  const installed = onPath(["chromium", "chromium-browser", "google-chrome"]);
  return [process.env.CHROMIUM, installed, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

/** @returns {void} */
export function setUpChromium() {
  if (findChromium()) return;
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && ask("apt-get", ["--version"])) {
    run("apt-get", ["update", "--quiet"]);
    run("apt-get", [
      "install",
      "--yes",
      "--quiet",
      "--no-install-recommends",
      "chromium",
      "fonts-dejavu-core",
    ]);
  } else {
    runPackage("playwright-core/cli.js", ["install", "chromium"]);
  }
}

/**
 * @param {string[]} args more flags for the browser
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launchChromium(args = []) {
  setUpChromium();
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-quic", ...args] });
}
