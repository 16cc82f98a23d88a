// Overruling the design that the groups state.

import type { Choices, Data, Sample } from "./data.js";

type Design = Choices["design"];

const isDependent = ({ ids, serial }: Sample) => Boolean(ids || serial);

/** 1, 2, 3 and so on, one for each value. */
export function placesOf({ values }: Pick<Sample, "values">): Float64Array {
  return Float64Array.from(values, (_, index) => index + 1);
}

/** How many entries a group's list had, with those that held no value. */
export function listLength({ values, missing = 0 }: Sample): number {
  return values.length + missing;
}

function pairByPlace({ groups, places }: Data): Sample[] {
  const [first] = groups;
  const length = places ? listLength : (group: Sample) => group.values.length;
  const odd = groups.find((group) => first && length(group) !== length(first));
  if (first && odd) {
    throw new Error(
      `Paired groups must be equally long, but “${first.name}” has ${length(first)} values and ` +
        `“${odd.name}” has ${length(odd)}. Write NA where a partner is missing.`,
    );
  }
  if (!places && groups.some(({ counts, missing }) => counts || missing)) {
    throw new Error("These groups cannot be paired by place, since their rows are not known.");
  }
  return groups.map((group, i) => ({ ...group, serial: undefined, ids: places?.[i] ?? placesOf(group) }));
}

export function withDesign(data: Data, design: Design): Data {
  if (design === "independent") {
    const groups = data.groups.map(({ ids, idName, serial, ...group }) => group);
    return { ...data, groups, notes: data.notes?.filter(({ code }) => code !== "design") };
  }
  const isPaired = design === "paired" && !data.groups.some((group) => group.ids);
  return isPaired ? { ...data, groups: pairByPlace(data) } : data;
}

/** The design that one click leads to, if there is one. */
export function otherDesign(data: Data, design: Design): { label: string; design: Design } | undefined {
  const independent = "Treat as independent";
  const stated = data.groups.find(isDependent);
  if (stated && design !== "independent") return { label: independent, design: "independent" };
  if (stated) {
    const label = stated.ids
      ? `Take each ${stated.idName ?? "unit"} into account`
      : "Treat as series in time";
    return { label, design: undefined };
  }
  if (design === "paired") return { label: independent, design: undefined };
  const isPairable = data.places && data.groups.length > 1 && new Set(data.groups.map(listLength)).size === 1;
  return isPairable ? { label: "Pair them row by row", design: "paired" } : undefined;
}
