// Answers as text for a terminal, and the progress line.

import { styleText } from "node:util";
import type { Overview, Thumbnail, Verdict } from "#wasm/wasm.js";
import { skippedLines } from "../overview/markup.js";
import type { Answer } from "./answer.js";

type Style = Parameters<typeof styleText>[0];
/** A text, with its style if it has one. */
type Cell = string | [string, Style];

const BLOCKS = " ▁▂▃▄▅▆▇█";
const COLOURS: Record<Verdict, Style> = { different: "red", similar: "green", undecided: "yellow" };
const GROUP_COLOURS: Style[] = ["blue", "yellow"];

/** The data's text, without the characters that would command a terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

function styled(cell: Cell, width = 0): string {
  const [text, style] = typeof cell === "string" ? [cell] : cell;
  const padded = printable(text).padEnd(width);
  return style && process.stdout.hasColors?.() ? styleText(style, padded) : padded;
}

function aligned(rows: Cell[][]): string[] {
  const length = (cell: Cell = "") => (typeof cell === "string" ? cell : cell[0]).length;
  const widths = (rows[0] ?? []).map((_, at) =>
    rows.reduce((most, row) => Math.max(most, length(row[at])), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, at) => styled(cell, widths[at]))
      .join("  ")
      .trimEnd(),
  );
}

/** In a pipe a paragraph stays one line. */
function paragraph(text: string, style?: Style): string[] {
  const width = Math.max(20, Math.min(process.stdout.columns ?? Number.POSITIVE_INFINITY, 100) - 1);
  const lines = process.stdout.isTTY
    ? text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g"))
    : [text];
  return (text ? (lines ?? []) : []).map((line) => styled(style ? [line, style] : line));
}

/** One group's heights in `width` characters; bars take one each. */
export function sparkline({ heights, bars }: Thumbnail, group: number, width: number): string {
  const row = heights[group] ?? [];
  const step = bars ? 1 : row.length / width;
  const block = (_: unknown, at: number) => {
    const height = Math.max(...row.slice(at * step, (at + 1) * step));
    return BLOCKS[height < 0.01 ? 0 : Math.max(1, Math.round(8 * height))];
  };
  return Array.from({ length: row.length / step }, block).join("");
}

const blocks = (parts: string[][]): string =>
  `${parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;

export function answerText({ result, label, design, chance, picture, tables, notes }: Answer): string {
  const [pair, second] = result.pairs;
  const samples = result.groups.filter((group) => !group.effects.fixed);
  const rows = samples.map(({ name, n }, index): Cell[] => [
    name,
    [sparkline(picture, index, 40), GROUP_COLOURS[index % 2] ?? "blue"],
    [`n = ${n.toLocaleString("en")}`, "dim"],
  ]);
  if (!picture.bars)
    rows.push(["", [picture.from + picture.to.padStart(40 - picture.from.length), "dim"], [label, "dim"]]);
  const { head, rows: body } = pair ? tables.pairs : tables.groups;
  const table = aligned([head.map((cell): Cell => [cell, "dim"]), ...body]);
  const words = pair && [
    styled([pair.headline, "bold"]),
    ...paragraph(pair.sentence),
    `Verdict: ${styled([pair.verdict, COLOURS[pair.verdict]])}${chance && styled(` (${chance})`)}.`,
  ];
  return blocks([
    second || !words ? table : words,
    aligned(rows),
    [design, ...notes].flatMap((it) => paragraph(it, "dim")),
  ]);
}

export function overviewText(list: Overview): string {
  const rows = list.columns.map(({ name, verdict, change, headline, pair }): Cell[] => [
    name,
    [verdict, COLOURS[verdict]],
    ...GROUP_COLOURS.map((colour, side): Cell => [pair ? sparkline(pair.picture, side, 10) : "", colour]),
    change || headline,
  ]);
  const remarks = list.columns.flatMap(({ name, sentence, pair, notes }) =>
    [...(pair ? [] : [sentence]), ...notes].map((remark) => `${name}: ${remark}`),
  );
  return blocks([
    [styled([list.headline, "bold"]), ...paragraph(list.sentence)],
    aligned(rows),
    [...remarks, ...skippedLines(list), ...list.notes].flatMap((line) => paragraph(line, "dim")),
  ]);
}

/** Shows a line on a terminal's standard error, in place of the last. Without a text it clears it. */
export function showProgress(text = "", share?: number): void {
  if (!process.stderr.isTTY) return;
  const done = Math.round(20 * (share ?? 0));
  const bar = share === undefined ? "" : ` ${"█".repeat(done)}${"░".repeat(20 - done)}`;
  process.stderr.write(`\r\x1b[K${text}${bar}`);
}
