// Settings whose numbers are in units that other settings, or other data, change.

import type { Settings, Tolerance } from "#wasm/wasm.js";
import { same } from "./data.js";

const without = <T extends object>(object: T, keys: string[]): T =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key))) as T;

const hasEpsilon = ({ tolerance }: Settings) => tolerance?.epsilon != null;
const hasBandwidth = ({ kde }: Settings) => typeof kde?.bandwidth === "number";

/** What M's units depend on, apart from the data's. */
function scaleOf({ log, bounds }: Settings): unknown {
  return [Boolean(log), bounds?.[0] != null && bounds[1] != null && bounds];
}

/** The settings that mean the same for other data. */
export function unitFree(settings: Settings): Settings {
  const free = without(settings, ["bounds", "log", "step", "against", "serial", "control"]);
  if (hasBandwidth(free) && free.kde) free.kde = without(free.kde, ["bandwidth"]);
  const inUnits = hasEpsilon(free) || free.tolerance?.difference != null;
  return inUnits ? without(free, ["tolerance"]) : free;
}

/**
 * `change`, with what must change along with it, and a remark for each such thing.
 * `inShift` gives about the same tolerance as the present ε, free of units.
 */
export function withUnitsKept(
  settings: Settings,
  change: Settings,
  inShift: () => Tolerance | undefined,
): { change: Settings; remarks: string[] } {
  const next = { ...settings, ...change };
  const [more, remarks]: [Settings, string[]] = [{}, []];
  if (hasEpsilon(next) && !same(scaleOf(settings), scaleOf(next))) {
    const round = (_: string, value: unknown) =>
      typeof value === "number" ? Number(value.toPrecision(3)) : value;
    const shift = inShift();
    more.tolerance = shift && JSON.parse(JSON.stringify(shift, round));
    remarks.push(`M has other units now, so ε became ${shift ? "the same tolerance in SD" : "the default"}.`);
  }
  if (hasBandwidth(next) && next.kde && Boolean(settings.log) !== Boolean(next.log)) {
    more.kde = without(next.kde, ["bandwidth"]);
    remarks.push("The kernel's SD was in other units, so the bandwidth is chosen by rule again.");
  }
  return { change: { ...change, ...more }, remarks };
}
