// Checks the shape of the caller's groups. Their values are checked in Rust.

import type { Group } from "#wasm/wasm.js";

type Columns = "values" | "ids" | "counts" | "weights";

export interface GroupInput extends Omit<Group, Columns> {
  values: ArrayLike<number>;
  /** The unit of each value. An id in two groups pairs them; an id repeated within a group nests its values. */
  ids?: ArrayLike<string | number>;
  /** How often each value occurred. */
  counts?: ArrayLike<number>;
  /** Each value's survey weight. */
  weights?: ArrayLike<number>;
}

/** A copy of the groups. Nothing is coerced: `null` or `"3"` is refused, not read as a number. */
export function toGroups(groups: readonly GroupInput[]): Group[] {
  if (!Array.isArray(groups)) throw new Error("The groups must be an array of { name, values }.");
  const toIds = numberer(groups);
  return groups.map((group: Partial<GroupInput> | undefined, index) => {
    const { name, values, ids, counts, weights, idName, serial, levels, nominal, censored, missing } =
      group ?? {};
    if (typeof name !== "string") throw new Error(`Group ${index + 1} needs a name, as a string.`);
    return {
      ...structuredClone({ name, idName, serial, levels, nominal, censored, missing }),
      values: numbers(values, "Value", name),
      ids: ids == null ? undefined : toIds(ids, name),
      counts: counts == null ? undefined : numbers(counts, "Count", name),
      weights: weights == null ? undefined : numbers(weights, "Weight", name),
    };
  });
}

function isList(list: unknown): list is ArrayLike<unknown> {
  return typeof list === "object" && typeof (list as ArrayLike<unknown> | null)?.length === "number";
}

function numbers(list: unknown, entry: string, name: string): Float64Array {
  if (!isList(list)) throw new Error(`The ${entry.toLowerCase()}s of “${name}” must be an array of numbers.`);
  const checked = ArrayBuffer.isView(list) ? Math.min(1, list.length) : list.length;
  for (let i = 0; i < checked; i++) {
    const value = list[i];
    if (typeof value === "number") continue;
    const what = typeof value === "string" ? `the text “${value.slice(0, 40)}”` : String(value);
    throw new Error(`${entry} ${i + 1} of “${name}” is not a number: it is ${what}.`);
  }
  return new Float64Array(list as ArrayLike<number>);
}

/** Gives equal ids one number in all groups; 7 and "7" are equal. */
function numberer(groups: readonly (GroupInput | undefined)[]): (ids: unknown, name: string) => Float64Array {
  const isNumber = (id: unknown): boolean => typeof id === "number";
  const allNumbers = groups.every(
    (group) => !isList(group?.ids) || Array.prototype.every.call(group.ids, isNumber),
  );
  const known = new Map<string, number>();
  return (ids, name) => {
    if (!isList(ids)) throw new Error(`The ids of “${name}” must be an array of strings or numbers.`);
    if (allNumbers) return numbers(ids, "Id", name);
    return Float64Array.from(ids, (id, i) => {
      if (typeof id !== "string" && !Number.isFinite(id))
        throw new Error(`Id ${i + 1} of “${name}” is not a string or a number: it is ${String(id)}.`);
      const key = String(id);
      if (!known.has(key)) known.set(key, known.size);
      return known.get(key) ?? 0;
    });
  };
}
