// The role of each column.

import { html, nothing, type TemplateResult } from "lit-html";
import type { TableOptions } from "#wasm/wasm.js";
import { type Choice, menu, tick } from "../element/controls.js";
import type { ReadResult } from "../engine/read.js";
import { choiceOf, listOf, picker, type ReadProps } from "./props.js";

type Roles = ReadResult["roles"];
type Column = ReadResult["columns"][number];

const NAMES = {
  value: "Values",
  group: "Groups",
  split: "Split by",
  id: "Unit (id)",
  count: "Count",
  weight: "Weight",
  time: "Time",
};
export type Role = keyof typeof NAMES;
const ALL = Object.keys(NAMES) as Role[];

/** The roles as they were read, with the user's latest changes. */
export function rolesOf({ reading, options }: ReadProps): Roles {
  const set = Object.entries(options).filter(([key, value]) => key in reading.roles && value !== undefined);
  const roles = { ...reading.roles, ...Object.fromEntries(set) };
  return { ...roles, value: listOf(roles.value) };
}

/** The options that keep the columns as they are, which a new guess on other rows might not. */
export function pinned(props: ReadProps): TableOptions {
  const { value, group, split, count, weight } = rolesOf(props);
  return { value: value.length > 0 ? value : undefined, group, split, count, weight };
}

export function roleOf(roles: Roles, name: string): Role | undefined {
  return ALL.find((role) => roles[role] && listOf(roles[role]).includes(name));
}

/**
 * The options that give a column a role, or none. The values and the groups stay as they are, which a new
 * guess might not leave them. What depends on a role that changes is guessed anew.
 */
export function assign(roles: Roles, name: string, role: Role | undefined, isAdded = false): TableOptions {
  const before = roleOf(roles, name);
  const others = roles.value.filter((other) => other !== name);
  const value = role !== "value" ? others : isAdded ? [...others, name] : [name];
  const change: TableOptions = { value: value.length > 0 ? value : undefined, group: roles.group };
  if (before && before !== "value") {
    // A wide table of frequencies has several columns of counts.
    const rest = listOf(roles[before]).filter((other) => other !== name);
    Object.assign(change, { [before]: rest.length > 0 && rest });
  }
  if (role && role !== "value") Object.assign(change, { [role]: name });
  const involves = (...some: Role[]) => some.some((it) => it === role || it === before);
  if (involves("value")) Object.assign(change, { order: undefined, missing: undefined, paired: undefined });
  if (involves("time")) change.serial = undefined;
  const isSideBySide = roles.value.length > 1 || value.length > 1;
  if (involves("group", "split") || (involves("value") && isSideBySide)) change.groups = undefined;
  return change;
}

/** The menu above a column of the grid. Without a column of groups, each column of values is a group. */
export function roleMenu(props: ReadProps, column: Column): TemplateResult {
  const roles = rolesOf(props);
  const current = roleOf(roles, column.name);
  const fits = (role: Role) =>
    role === "value" ? column.scale : role === "count" || role === "weight" ? column.kind !== "text" : true;
  const offered = ALL.filter((role) => role === current || (column.kind !== "empty" && fits(role)));
  const choices: Choice[] = [["", "Not used"], ...offered.map((role): Choice => [role, NAMES[role]])];
  return menu(`Role of ${column.name}`, choices, current ?? "", (role) =>
    props.change(assign(roles, column.name, (role || undefined) as Role | undefined, !roles.group)),
  );
}

/** The two roles that every table has, for when their columns are scrolled out of sight. */
export function rolePickers(props: ReadProps): unknown {
  const { reading, files, change } = props;
  const { columns } = reading;
  if (columns.length < 2) return nothing;
  const roles = rolesOf(props);
  const value = roles.value.length === 1 ? (roles.value[0] ?? "") : "";
  const values = columns
    .filter(({ name, scale }) => scale || name === value)
    .map(({ name }) => choiceOf(name));
  if (files.length === 1 || !value) values.unshift(["", "Each column a group"]);
  const groups = columns.filter(({ name, kind }) => kind !== "empty" && name !== value);
  const sideBySide = { value: undefined, group: false, split: false, groups: undefined } as const;
  return html`
    ${picker("Values", values, value, (name) => change(name ? assign(roles, name, "value") : sideBySide))}
    ${picker(
      "Groups",
      [["", "None"], ...groups.map(({ name }) => choiceOf(name))],
      roles.group || "",
      (name) => change(name ? assign(roles, name, "group") : assign(roles, roles.group || "", undefined)),
    )}`;
}

/** What the roles alone do not say about the design. */
export function designView(props: ReadProps): TemplateResult {
  const { change, files, ignoresDesign } = props;
  const { value, group, id, time, paired, serial } = rolesOf(props);
  const isSideBySide = value.length > 1 && !group;
  const [isPaired, isSerial] = [paired && !ignoresDesign, serial && !ignoresDesign];
  return html`
    ${isSideBySide || (files.length > 1 && !id) ? tick(`Paired: ${isSideBySide ? "each row is one unit" : "row by row"}`, isPaired, () => change({ paired: !isPaired })) : nothing}
    ${time ? tick("A series: neighbours in time are alike", isSerial, () => change({ serial: !isSerial })) : nothing}
    ${id && ignoresDesign ? html`<p class="hint">“${id}” is ignored, since the values are treated as independent.</p>` : nothing}`;
}
