// What becomes of a file, a paste or a link. Nothing enters the document before it is known to be readable.

import { isBlank } from "../element/boxes.js";
import { messageOf } from "../element/dom.js";
import { type Saved, savedIn } from "../element/saved.js";
import { loadWasm } from "../engine/module.js";
import type { ReadResult } from "../engine/read.js";
import { boxSource, countOwn, type Doc, docOf, successor, tableSource, titleOf } from "./document.js";
import { editBox, insertGroups, setFiles, withoutExample } from "./edits.js";
import { fragmentIn, fromFragment } from "./link.js";
import type { Notice, Session } from "./session.js";

/** Where an input was aimed: at a paste box, at the files that are open, or at the page. */
export type Target = number | "add" | undefined;

type Opened = { doc: Doc; notice?: Notice };
type Task = (signal: AbortSignal, onProgress: (share: number) => void) => Promise<Opened>;

let queue = Promise.resolve();

/** Tasks take turns, so that files dropped in quick succession all arrive. Other data cancel them all. */
function run(session: Session, name: string, task: Task): Promise<void> {
  const { signal } = session;
  const onProgress = (progress?: number) => signal.aborted || session.show({ opening: { name, progress } });
  const turn = async () => {
    signal.throwIfAborted();
    onProgress();
    const { doc, notice } = await task(signal, onProgress);
    signal.throwIfAborted();
    session.arrive(doc, notice);
  };
  queue = queue.then(turn).catch((error) => {
    if (signal.aborted) return;
    session.opening = undefined;
    session.report(error);
  });
  return queue;
}

async function openSaved(saved: Saved): Promise<Opened> {
  const wasm = await loadWasm();
  try {
    wasm.checkSettings(saved.settings);
  } catch (error) {
    throw new Error(`This analysis has a setting that cannot be used. ${messageOf(error)}`);
  }
  return { doc: docOf(saved) };
}

export function openLink(session: Session, fragment: string): Promise<void> {
  return run(session, "the link", () => fromFragment(fragment).then(openSaved));
}

/** A copy that stays as it is when the file on the disk changes. The reader refuses what is too large to copy. */
async function snapshot(file: File): Promise<File> {
  if (file.size > (await loadWasm()).maxFileBytes()) return file;
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`“${file.name}” could not be read. It may be a folder, or have been moved.`);
  });
  return new File([bytes], file.name);
}

const firstBlank = ({ source }: Doc): number =>
  source.kind === "boxes" ? source.boxes.findLastIndex((box) => !isBlank(box)) + 1 : 0;

/** The document with the files beside its data. */
function joined(doc: Doc, files: File[], reading: ReadResult, index = firstBlank(doc)): Doc {
  if (doc.source.kind === "table") return setFiles(doc, [...doc.source.files, ...files]);
  return insertGroups(doc, index, reading);
}

/** One sample alone is no comparison, so a second one joins it. */
async function isSingleSample({ doc, loader }: Session): Promise<boolean> {
  if (countOwn(doc) !== 1) return false;
  await loader.data.catch(() => {});
  return doc.source.kind === "boxes" || loader.reading?.found.length === 1;
}

/** Whether a range that is pasted into this box is meant to stand beside the others. Over the first, it is not. */
function isBeside({ source }: Doc, index: number | undefined): boolean {
  const first = source.kind === "boxes" ? source.boxes.findIndex((box) => !isBlank(box)) : -1;
  return index !== undefined && first >= 0 && first !== index;
}

export function openFiles(session: Session, given: File[], target?: Target): Promise<void> {
  return run(session, given.map(({ name }) => name).join(", "), async (signal, onProgress) => {
    const files = await Promise.all(given.map(snapshot));
    for (const file of files) {
      const saved = await savedIn(file).catch((error) => {
        throw new Error(`“${file.name}”: ${messageOf(error)}`);
      });
      if (saved && files.length > 1)
        throw new Error(`“${file.name}” is a saved analysis. Open it by itself.`);
      if (saved) return openSaved(saved);
    }
    const reading = await session.loader.try(files, signal, onProgress);
    const isSecond = reading.found.length === 1 && (await isSingleSample(session));
    signal.throwIfAborted();

    const { wasm } = session;
    const doc = withoutExample(session.doc);
    const { source } = doc;
    const count = reading.groups.length;
    const canJoin = source.kind === "table" || (count > 0 && count < (wasm?.maxComparedGroups() ?? 0));
    const index = typeof target === "number" ? target : undefined;
    const table = successor(doc, tableSource(files));
    const both = () => joined(doc, files, reading, index);
    session.isFolded = false;
    if (target === "add") return { doc: both() };
    if (canJoin && (isSecond || isBeside(doc, index))) {
      const offer = { label: "Open it by itself", accept: () => session.open(table) };
      return { doc: both(), notice: { text: `“${titleOf(table)}” was added to your data.`, offer } };
    }
    const text = `“${titleOf(session.doc)}” is kept under Recent data.`;
    const offer = canJoin ? { label: "Compare the two", accept: () => session.open(both()) } : undefined;
    return { doc: table, notice: countOwn(doc) > 0 ? { text, offer } : undefined };
  });
}

/** Pasted text that is not for one paste box alone: a link, a saved analysis, a table or, on the page, a list. */
export async function openText(session: Session, text: string, target?: number): Promise<void> {
  const fragment = fragmentIn(text);
  if (fragment) return openLink(session, fragment);
  const wasm = await loadWasm();
  const { source } = session.doc;
  const earlier = source.kind === "table" ? source.files.filter(({ name }) => name.startsWith("Pasted")) : [];
  const file = new File([text], `Pasted table${earlier.length > 0 ? ` ${earlier.length + 1}` : ""}`);
  const isSecond = await isSingleSample(session);
  if (wasm.isTable(text) || text.trimStart().startsWith("{") || (isSecond && source.kind === "table"))
    return openFiles(session, [file], target);
  const box = { name: "", content: { text } };
  const doc = withoutExample(session.doc);
  session.isFolded = false;
  session.open(isSecond ? editBox(doc, firstBlank(doc), box) : successor(doc, boxSource([box])));
}
