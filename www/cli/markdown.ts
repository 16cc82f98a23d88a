// Answers as Markdown, for a comment on a pull request.

import type { Overview, TextTable } from "#wasm/wasm.js";
import { skippedLines } from "../overview/markup.js";
import type { Answer } from "./answer.js";
import { printable } from "./terminal.js";

/** Text that stays text. A word joiner keeps a forge from reading a name as a mention or an issue. */
const escaped = (text: string): string =>
  printable(text)
    .replace(/[\\`*_[\]<>|~&$]|^[-+#]/g, "\\$&")
    .replace(/[@#](?=\w)/g, "$&\u2060");

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

const plainTable = ({ head, rows }: TextTable): string =>
  rows.length === 0
    ? ""
    : table(
        head.map(escaped),
        rows.map((row) => row.map(escaped)),
      );
const bullets = (lines: string[]): string =>
  lines
    .filter(Boolean)
    .map((line) => `- ${escaped(line)}`)
    .join("\n");
const joined = (parts: string[]): string => `${parts.filter(Boolean).join("\n\n")}\n`;

export function answerMarkdown({ result, design, chance, tables, notes }: Answer): string {
  const [pair, second] = result.pairs;
  const top =
    pair && !second
      ? [
          `### ${escaped(pair.headline)}`,
          escaped(pair.sentence),
          `Verdict: **${pair.verdict}**${chance && ` (${escaped(chance)})`}.`,
          plainTable(tables.effects),
        ]
      : [plainTable(tables.pairs)];
  return joined([...top, plainTable(tables.groups), bullets([design, ...notes])]);
}

export function overviewMarkdown(list: Overview): string {
  const rows = list.columns.map(({ name, verdict, change, headline, sentence }) => [
    escaped(name),
    verdict === "different" ? `**${verdict}**` : verdict,
    escaped(change || sentence),
    escaped(headline),
  ]);
  const remarks = list.columns.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`));
  return joined([
    `### ${escaped(list.headline)}`,
    escaped(list.sentence),
    table(["Name", "Verdict", "Change (90% interval)", "Answer"], rows),
    bullets([...remarks, ...skippedLines(list), ...list.notes]),
  ]);
}
