// Running programs from the project's root.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program in the terminal, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 * @returns {void}
 */
export function run(command, args) {
  // On Windows npm is a batch file, which only a shell can run.
  const shell = process.platform === "win32" && command === "npm";
  const line = [command, ...args].join(" ");
  const { status, error } = spawnSync(shell ? line : command, shell ? [] : args, {
    cwd: root,
    stdio: "inherit",
    shell,
  });
  if (status !== 0) fail(`Failed: ${line}${error ? ` (${error.message})` : ""}`);
}

/**
 * As `run`, but other programs may run meanwhile. Each is left to finish, so the caller reports a failure.
 * @param {string} command
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function runAlongside(command, args) {
  const [status] = await once(spawn(command, args, { cwd: root, stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`Failed: ${command} ${args.join(" ")}`);
}

/**
 * A program's output, or undefined if it is missing or fails.
 * @param {string} command
 * @param {string[]} args
 * @returns {string | undefined}
 */
export function ask(command, args) {
  const { status, stdout } = spawnSync(command, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The path of the first of these programs that is on the PATH.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Runs a script of an installed npm package.
 * @param {string} script its path under node_modules
 * @param {string[]} args
 * @returns {void}
 */
export function runPackage(script, args) {
  run(process.execPath, [`node_modules/${script}`, ...args]);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
