// The ways in for tables and files: the file dialog, a drop and a paste.

/** Whether pasted text has columns, unlike the plain list of numbers that a paste box takes. */
function isTable(text: string): boolean {
  const [first = "", second = ""] = text
    .slice(0, 10_000)
    .replace(/^[\r\n]+/, "")
    .split(/\r?\n/);
  const hasWords = /\p{L}/u.test(first.replace(/\de[-+]?\d|\bNaN?\b/gi, ""));
  const split = (pattern: RegExp) => pattern.test(first) && pattern.test(second);
  return split(/\t.*\S|\S.*\t/) || (hasWords && split(/[,;]./));
}

/** Passes on files, and text that is not meant for one paste box. */
export function watchIntake(input: HTMLInputElement, open: (input: File[] | string) => void): void {
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) open(files);
  };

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
    open([...(event.dataTransfer?.files ?? [])]);
  });

  const paste = (event: ClipboardEvent) => {
    const [target] = event.composedPath();
    const text = event.clipboardData?.getData("text") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    if (target instanceof HTMLInputElement || document.querySelector("dialog")) return;
    if (target instanceof HTMLTextAreaElement ? !isTable(text) : !text.trim() && files.length === 0) return;
    event.preventDefault();
    // A spreadsheet puts a picture of the cells on the clipboard beside their text.
    open(text.trim() ? text : files);
  };
  addEventListener("paste", paste, { capture: true });
}
