// The files that the command reads and writes.

import { statSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import type { Input } from "../engine/input.js";

function failure(doing: string, path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
    throw new Error(`Could not ${doing} ${path}: ${cause}.`);
  };
}

/** Each with the name that its group gets: the file's, or its path where two names are the same. */
export function readInputs(paths: string[]): Promise<Input[]> {
  if (paths.filter((path) => path === "-").length > 1)
    throw new Error("Standard input can be read only once.");
  const areDistinct = new Set(paths.map((path) => basename(path))).size === paths.length;
  const input = async (path: string) => {
    if (path === "-") return Object.assign(await buffer(process.stdin), { name: "stdin" });
    const bytes = await readFile(path).catch(failure("read", path));
    return Object.assign(bytes, { name: areDistinct ? basename(path) : path });
  };
  return Promise.all(paths.map(input));
}

/** A report or a chart. If its name was forgotten, `path` is a data file, which must not be lost. */
export async function writeOutput(path: string, text: string): Promise<void> {
  if (!/\.(html?|svg)$/i.test(path) && statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new Error(`${path} exists and is not an .html or .svg file, so it is not written over.`);
  await mkdir(dirname(path), { recursive: true }).catch(failure("write", path));
  await writeFile(path, text).catch(failure("write", path));
}
