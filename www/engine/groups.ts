// Checks the shape of the caller's groups. Their values are checked in Rust.

import type { Group } from "#wasm/wasm.js";

export interface GroupInput {
  name: string;
  values: ArrayLike<number>;
}

/** A copy of the groups. Nothing is coerced: `null` or `"3"` is refused, not read as a number. */
export function toGroups(groups: readonly GroupInput[]): Group[] {
  if (!Array.isArray(groups)) throw new Error("The groups must be an array of { name, values }.");
  return groups.map((group: Partial<GroupInput> | undefined, index) => {
    const { name, values } = group ?? {};
    if (typeof name !== "string") throw new Error(`Group ${index + 1} needs a name, as a string.`);
    if (typeof values !== "object" || typeof values?.length !== "number") {
      throw new Error(`The values of “${name}” must be an array of numbers.`);
    }
    const checked = ArrayBuffer.isView(values) ? Math.min(1, values.length) : values.length;
    for (let i = 0; i < checked; i++) {
      const value: unknown = values[i];
      if (typeof value === "number") continue;
      const what = typeof value === "string" ? `the text “${value.slice(0, 40)}”` : String(value);
      throw new Error(`Value ${i + 1} of “${name}” is not a number: it is ${what}.`);
    }
    return { name, values: new Float64Array(values) };
  });
}
