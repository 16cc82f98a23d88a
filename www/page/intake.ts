// The ways in for data: a drop, a paste and the page's address.

import { fragmentIn } from "./link.js";
import { openFiles, openLink, openText } from "./opening.js";
import type { Session } from "./session.js";

export function watchDrops(session: Session): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    openFiles(session, [...(event.dataTransfer?.files ?? [])]);
  });
}

export function watchPastes(session: Session): void {
  const paste = (event: ClipboardEvent) => {
    const [target] = event.composedPath();
    if (target instanceof HTMLInputElement || document.querySelector("dialog[open]")) return;
    const text = event.clipboardData?.getData("text") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    const box = target instanceof HTMLTextAreaElement ? target.closest<HTMLElement>(".box") : null;
    const index = box ? Number(box.dataset.index) : undefined;
    // A spreadsheet puts a picture of the cells on the clipboard beside their text.
    const isText = text.trim() !== "";
    if (isText ? box && !fragmentIn(text) && !session.wasm?.isTable(text) : files.length === 0) return;
    event.preventDefault();
    (isText ? openText(session, text, index) : openFiles(session, files, index)).catch(session.report);
  };
  addEventListener("paste", paste, { capture: true });
}

/** Opens the link in the address. The address loses it at once, so that a reload keeps what was done since. */
export function followAddress(session: Session): void {
  const fragment = fragmentIn(location.hash);
  if (!fragment) return;
  try {
    history.replaceState(null, "", location.pathname + location.search);
  } catch {
    // A sandboxed frame may not change its address.
  }
  openLink(session, fragment);
}
