// `sampleSize`: simulated studies (src/planner) on the pool's threads.

import type { Aim, Assumptions, SampleSize, Settings } from "#wasm/wasm.js";
import { type WorkOptions, withDriver } from "./driver.js";
import { type GroupInput, toGroups } from "./groups.js";

export type { AssumedShape, Assumptions, ChanceCurve, Goal, Obstacle, SampleSize } from "#wasm/wasm.js";

export interface SampleSizeOptions extends Aim, Settings, WorkOptions<SampleSize> {}

/** How many values each group needs for a verdict, from two pilot groups or from assumed populations. */
export async function sampleSize(
  basis: readonly GroupInput[] | Assumptions,
  options: SampleSizeOptions = {},
): Promise<SampleSize> {
  const { workers, onUpdate, signal, ...given } = options ?? {};
  const { goal, power, more, valuesPerUnit, ...settings } = structuredClone(given);
  if (typeof basis !== "object" || basis === null)
    throw new Error("Give an array of two groups, or an object that describes the populations.");
  const known = Array.isArray(basis) ? toGroups(basis) : structuredClone(basis as Assumptions);
  return withDriver({ workers, onUpdate, signal }, async (driver) => {
    const aim = { goal, power, more, valuesPerUnit };
    const planner = await driver.hold(driver.threads[0].create("Planner", known, aim, settings));
    let reported = 0;
    const estimate = async () => {
      const advice = await planner.call("advice", reported);
      reported = advice?.studies ?? reported;
      return advice?.done ? undefined : advice;
    };
    await driver.run(
      planner,
      { onFirstThread: true },
      (thread) => thread.create("PlannerExecutor"),
      estimate,
    );
    return (await planner.call("advice")) as SampleSize;
  });
}
