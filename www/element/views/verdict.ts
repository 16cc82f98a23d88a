// The answer in words, or what stands in its way: progress, an error, or a lack of data.

import { html, noChange, nothing, type TemplateResult } from "lit-html";
import type { Note, PairResult, Verdict } from "#wasm/wasm.js";
import type { Analysis } from "../analysis.js";
import { type Choice, menu, numberField } from "../controls.js";
import type { Scene } from "./cards.js";

const WORDS: Record<Verdict, string> = { different: "Different", similar: "Similar", undecided: "Undecided" };
/** The notes that can change what the verdict means, and so stand beside it. */
const CAUTIONS = ["unlike-losses", "censored"];

const pairOf = ({ shown, view }: Analysis): PairResult | undefined => shown?.result.pairs[view.pair];

/** Only a finished run of the present data has a verdict's colour. */
const tone = (analysis: Analysis): string =>
  analysis.phase === "done" ? (pairOf(analysis)?.verdict ?? "") : analysis.phase;

/** The headline and the sentence under it. */
function wording(analysis: Analysis): [string, string] {
  const [{ phase, message, shown, stale }, pair] = [analysis, pairOf(analysis)];
  if (phase === "error") return ["Cannot compare", message];
  if (phase === "empty")
    return ["No data yet", "Give two or more samples of numbers to see how alike they are."];
  if (phase === "stopped") return ["Stopped", pair ? `From the draws so far: ${pair.sentence}` : ""];
  if (phase !== "done") return ["Estimating…", stale ? "" : (pair?.sentence ?? "")];
  if (pair) return [pair.headline, pair.sentence];
  const reasons = shown?.result.skipped.map((group) => group.reason) ?? [];
  return ["One group", [...reasons, "A comparison needs a second group, or a fixed value."].join(" ")];
}

function notesOf({ shown, data }: Analysis): Note<string>[] {
  return shown ? [...(data.notes ?? []), ...shown.result.notes] : [];
}

/** The verdict's own word, unless the headline is that word. */
function badge(analysis: Analysis): unknown {
  const pair = analysis.phase === "done" ? pairOf(analysis) : undefined;
  const word = pair && WORDS[pair.verdict];
  return word && word !== pair.headline ? html`<span class="badge">${word}</span>` : nothing;
}

function gauge({ analysis, outline }: Scene): unknown {
  if (!outline?.pair) return nothing;
  const { chance, chanceLabel } = outline.pair;
  return html`<p class="gauge">
    <b>${analysis.stale ? "…" : (chance ?? "–")}</b> <span class="hint">${chanceLabel}</span>
  </p>`;
}

const offer = (label: string, take: () => void): TemplateResult =>
  html`<button type="button" @click=${take}>${label}</button>`;

function pairPicker({ analysis, outline }: Scene): unknown {
  if (!outline || (analysis.shown?.result.pairs.length ?? 0) < 2) return nothing;
  const choices = outline.pairs.map(([index, name]): Choice => [`${index}`, name]);
  return menu("Pair", choices, `${analysis.view.pair}`, (index) => analysis.setView({ pair: +index }));
}

function designLine(scene: Scene, nextStep: unknown): unknown {
  const { analysis, outline, readonly, change } = scene;
  const other = readonly ? undefined : analysis.otherDesign();
  if (!outline && !other) return nothing;
  const { against } = analysis.settings;
  const set = (against: number | undefined) => change({ against });
  const takesValue = !readonly && (against != null || outline?.groups.length === 1);
  const field = () =>
    numberField({ wasm: analysis.wasm, label: "Compare with the value", value: against, set });
  return html`<div class="row">
    ${pairPicker(scene)}
    <span class="design">${outline?.design}</span>
    ${other ? offer(other.label, other.choose) : nothing}
    ${takesValue ? html`<label>Compare with the value ${field()}</label>` : nothing}
    ${nextStep}
  </div>`;
}

function pairsLine({ analysis, outline, readonly, change }: Scene): unknown {
  const { shown, phase, settings } = analysis;
  if (!outline || !shown || shown.result.pairs.length < 2) return nothing;
  const counts = Object.keys(WORDS).flatMap((verdict) => {
    const { length } = outline.pairs.filter(([index]) => shown.result.pairs[index]?.verdict === verdict);
    return length > 0 ? [`${length} ${verdict}`] : [];
  });
  const adjust = settings.adjust
    ? offer("Undo the adjustment", () => change({ adjust: undefined }))
    : offer("Adjust for that", () => change({ adjust: true }));
  return html`<p class="directions">
    ${phase === "done" ? `${outline.pairs.length} pairs: ${counts.join(", ")}.` : ""}
    ${outline.falseDirections} ${readonly || !outline.falseDirections ? nothing : adjust}
  </p>`;
}

/** `nextStep` is offered beside the design. */
export function verdictView(scene: Scene, nextStep: unknown): TemplateResult {
  const { analysis } = scene;
  const { phase, shown, stale } = analysis;
  const [headline, sentence] = wording(analysis);
  const running = phase === "running";
  // While the text is withheld, its room is kept, so that the charts stay still.
  const withheld = running && stale;
  const toggle = html`<button type="button" class="toggle" @click=${() => (running ? analysis.stop() : analysis.start())}>${
    running ? "Stop" : "Run again"
  }</button>`;
  const cautions = notesOf(analysis).filter((note) => CAUTIONS.includes(note.code));
  return html`<div class="card verdict" part="card verdict" data-verdict=${tone(analysis)}>
    <div>
      <div class="row"><h2 class="word">${headline}</h2>${badge(analysis)}${running || phase === "stopped" ? toggle : nothing}</div>
      <p class="sentence ${withheld ? "withheld" : ""}">${withheld ? noChange : sentence}</p>
    </div>
    ${gauge(scene)}
    <div class="facts">
      ${cautions.map((note) => html`<p class="caution">${note.message}</p>`)}
      ${designLine(scene, nextStep)}${pairsLine(scene)}
    </div>
    <progress aria-label="Sampling" ?hidden=${!running} .value=${stale ? 0 : (shown?.result.progress ?? 0)}></progress>
    <p class="unseen" role="status">${running || phase === "waiting" ? "" : `${headline}. ${sentence}`}</p>
  </div>`;
}

/** The verdict in one line, to stand beside a control that is far from its card. */
export function echo({ analysis }: Scene): TemplateResult {
  return html`<p class="echo" aria-hidden="true" data-verdict=${tone(analysis)}>
    ${badge(analysis)}<span>${wording(analysis)[0]}</span>
  </p>`;
}

/** What was skipped, assumed or found odd, but for what stands beside a verdict that is shown. */
export function notesView({ analysis }: Scene, hasVerdict: boolean): unknown {
  const notes = notesOf(analysis).filter((note) => !(hasVerdict && CAUTIONS.includes(note.code)));
  if (notes.length === 0) return nothing;
  return html`<ul class="notes" part="notes" aria-label="Notes">
    ${notes.map((note) => html`<li>${note.message}</li>`)}
  </ul>`;
}
