// Firefox and WebKit behind one small interface. Playwright drives only its own builds of them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { onPath } from "../../scripts/shell.mjs";
import { serve } from "../browser/harness.mjs";

/** The key, as WebDriver names it. */
const CONTROL = "\uE009";

/** Tries until there is an answer. */
export async function until(attempt, what) {
  for (const end = Date.now() + 120_000; Date.now() < end; await sleep(100)) {
    const answer = await attempt();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

function find(...names) {
  const path = onPath(names);
  if (!path)
    throw new Error(`${names[0]} is missing. On Debian: apt install firefox-esr webkit2gtk-driver xvfb`);
  return path;
}

export async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: find("firefox-esr", "firefox"),
    defaultViewport: { width: 1280, height: 900 },
    timeout: 120_000,
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    async shortcut(key) {
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    },
    upload: async (selector, path) => (await page.$(selector)).uploadFile(path),
    screenshot: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
}

/** WebKitGTK has no headless mode, so it gets a display of its own. */
export async function webkit() {
  const programs = { display: find("Xvfb"), driver: find("WebKitWebDriver") };
  const screen = spawn(programs.display, ["-displayfd", "1", "-screen", "0", "1280x900x24"]);
  process.on("exit", () => screen.kill());
  const DISPLAY = `:${Number.parseInt(await once(screen.stdout, "data"), 10)}`;
  const vacant = await serve();
  vacant.close();
  const env = { ...process.env, DISPLAY };
  const driver = spawn(programs.driver, [`--port=${new URL(vacant.url).port}`], { env, stdio: "ignore" });
  process.on("exit", () => driver.kill());

  async function send(method, path, body) {
    const response = await fetch(vacant.url + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }
  await until(() => send("GET", "status").catch(() => {}), "WebKitWebDriver");
  const session = `session/${(await send("POST", "session", { capabilities: {} })).sessionId}`;
  const post = (path, body = {}) => send("POST", `${session}/${path}`, body);
  const element = async (value) => Object.values(await post("element", { using: "css selector", value }))[0];
  const type = async (selector, text) => post(`element/${await element(selector)}/value`, { text });
  await post("window/rect", { width: 1280, height: 900 });
  return {
    open: (url) => post("url", { url }),
    evaluate: (script, ...args) => post("execute/sync", { script: `return (${script})(...arguments)`, args }),
    click: async (selector) => post(`element/${await element(selector)}/click`),
    type,
    shortcut(key) {
      const keys = (type, values) => values.map((value) => ({ type, value }));
      const actions = [...keys("keyDown", [CONTROL, key]), ...keys("keyUp", [key, CONTROL])];
      return post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    upload: type,
    screenshot: () => send("GET", `${session}/screenshot`),
    async close() {
      await send("DELETE", session);
      driver.kill();
      screen.kill();
    },
  };
}
