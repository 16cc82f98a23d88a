// Overruling the design that the groups state.

import type { Choices, Data, Sample } from "./data.js";

type Design = Choices["design"];

const isDependent = ({ ids, serial }: Sample) => Boolean(ids || serial);

/** 1, 2, 3 and so on, one for each value. */
export function placesOf({ values }: Pick<Sample, "values">): Float64Array {
  return Float64Array.from(values, (_, index) => index + 1);
}

/** How many entries each group's list had, with its missing values and blank lines where places are known. */
function listLengths({ groups, places }: Data): number[] {
  return groups.map(({ values, missing = 0 }, i) =>
    places ? Math.max(values.length + missing, places[i]?.at(-1) ?? 0) : values.length,
  );
}

function pairByPlace(data: Data): Sample[] {
  const [{ groups, places }, lengths] = [data, listLengths(data)];
  const odd = lengths.findIndex((length) => length !== lengths[0]);
  if (odd >= 0) {
    throw new Error(
      `Paired groups must be equally long, but “${groups[0]?.name}” has ${lengths[0]} values and ` +
        `“${groups[odd]?.name}” has ${lengths[odd]}. Write NA where a partner is missing.`,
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
  const isPairable = data.places && data.groups.length > 1 && new Set(listLengths(data)).size === 1;
  return isPairable ? { label: "Pair them row by row", design: "paired" } : undefined;
}
