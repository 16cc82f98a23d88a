// The answer in words, or what stands in its way: progress, an error, or a lack of data.

import type { Analysis } from "../analysis.js";
import { button, h, setText } from "../dom.js";
import { resize, setOptions, type View } from "./view.js";

const WORDS = { similar: "Similar", different: "Different", undecided: "Undecided" };

/** The headline and the sentence under it. */
function wording({ phase, message, shown, stale, view }: Analysis): [string, string] {
  const pair = shown?.result.pairs[view.pair];
  if (phase === "error") return ["Cannot compare", message];
  if (phase === "empty")
    return ["No data yet", "Give two or more samples of numbers to see how alike they are."];
  if (phase === "stopped") return ["Stopped", pair ? `From the draws so far: ${pair.sentence}` : ""];
  if (phase !== "done") return ["Estimating…", stale ? "" : (pair?.sentence ?? "")];
  if (pair) return [WORDS[pair.verdict], pair.sentence];
  const reasons = shown?.result.skipped.map((group) => group.reason) ?? [];
  return ["One group", [...reasons, "A comparison needs a second group."].join(" ")];
}

export function verdictView(analysis: Analysis): View {
  const word = h("h2", { class: "word" });
  const sentence = h("p", { class: "sentence" });
  const picker: HTMLSelectElement = h("select", {
    "aria-label": "Pair",
    onchange: () => analysis.setView({ pair: +picker.value }),
  });
  const tally = h("span", { class: "hint" });
  const chance = h("b");
  const gauge = h(
    "p",
    { class: "gauge" },
    chance,
    h("span", { class: "hint" }, " chance that they are alike"),
  );
  const progress = h("progress", { "aria-label": "Sampling" });
  const toggle = button("", () => (analysis.phase === "running" ? analysis.stop() : analysis.start()), {
    class: "toggle",
  });
  const announcement = h("p", { class: "unseen", role: "status" });
  const head = h("div", { class: "row" }, word, picker, tally, toggle);
  const text = h("div", {}, head, sentence);
  const element = h(
    "div",
    { class: "card verdict", part: "card verdict" },
    text,
    gauge,
    progress,
    announcement,
  );

  function update(): void {
    const { phase, shown, stale, view, wasm } = analysis;
    const pairs = shown?.result.pairs ?? [];
    const pair = pairs[view.pair];
    const [headline, detail] = wording(analysis);
    // While the text is withheld, its room is kept, so that the charts stay still.
    const withheld = phase === "running" && stale;
    sentence.classList.toggle("withheld", withheld);
    setText(word, headline);
    if (!withheld) setText(sentence, detail);
    element.dataset.verdict = phase === "done" ? (pair?.verdict ?? "") : phase;
    setText(announcement, phase === "running" || phase === "waiting" ? "" : `${headline}. ${detail}`);

    gauge.hidden = !pair;
    setText(chance, pair && wasm && !stale ? wasm.formatChance(pair.probability) : "…");
    progress.hidden = phase !== "running";
    progress.value = stale ? 0 : (shown?.result.progress ?? 0);
    toggle.hidden = phase !== "running" && phase !== "stopped";
    setText(toggle, phase === "running" ? "Stop" : "Run again");

    const listed = analysis.pairsShown();
    picker.hidden = tally.hidden = pairs.length < 2;
    const options = listed.map((i): [string, string] => [`${i}`, `${pairs[i]?.a} vs ${pairs[i]?.b}`]);
    setOptions(picker, options, `${view.pair}`);
    const counts = Object.keys(WORDS).flatMap((verdict) => {
      const count = listed.filter((i) => pairs[i]?.verdict === verdict).length;
      return count > 0 ? [`${count} ${verdict}`] : [];
    });
    setText(tally, phase === "done" ? `${listed.length} pairs: ${counts.join(", ")}` : "");
  }
  return { element, update };
}

/** What was skipped, assumed or found odd. */
export function notesView(analysis: Analysis): View {
  const element = h("ul", { class: "notes", part: "notes", "aria-label": "Notes" });
  function update(): void {
    const { shown, data } = analysis;
    const notes = shown ? [...(data.notes ?? []), ...shown.result.notes] : [];
    element.hidden = notes.length === 0;
    for (const [i, item] of resize(element, notes.length, () => h("li")).entries()) {
      setText(item, notes[i]?.message ?? "");
    }
  }
  return { element, update };
}
