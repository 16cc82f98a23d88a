// `compare`: a run (src/compare.rs) on the pool's threads.

import type { Comparison, Settings } from "#wasm/wasm.js";
import { type WorkOptions, withDriver } from "./driver.js";
import { type GroupInput, toGroups } from "./groups.js";

export interface CompareOptions extends Settings, WorkOptions<Comparison> {}

function toJSON(this: Float64Array): number[] {
  return Array.from(this);
}

/** `JSON.stringify` writes a typed array as an object with a key for each number. This makes it a list. */
function withPlainJson<T>(value: T): T {
  if (value instanceof Float64Array) Object.defineProperty(value, "toJSON", { value: toJSON });
  else if (typeof value === "object" && value !== null) Object.values(value).forEach(withPlainJson);
  return value;
}

/** Estimates each group's density, and how far apart each pair of them is. */
export async function compare(
  groups: readonly GroupInput[],
  options: CompareOptions = {},
): Promise<Comparison> {
  const { workers, onUpdate, signal, ...given } = options ?? {};
  const [data, settings] = [toGroups(groups), structuredClone(given)];
  return withDriver({ workers, onUpdate, signal }, async (driver) => {
    const run = await driver.hold(driver.threads[0].create("Run", data, settings));
    await driver.update(() => run.call("sketch").then(withPlainJson));
    const estimate = () =>
      run.call("summary").then((result) => (result?.done ? undefined : withPlainJson(result)));
    await driver.run(run, { onFirstThread: true }, (thread) => thread.create("RunExecutor"), estimate);
    return withPlainJson(await run.call("summary")) as Comparison;
  });
}
