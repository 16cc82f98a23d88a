// Taking an analysis elsewhere: as a link, as a file, or as code to embed.

import { button, copyButton, download, h, messageOf } from "../element/dom.js";
import { countValues, FILE_ENDING, plainGroups, type Saved, toFragment, toText } from "./saved.js";

/** Embed code longer than this belongs in a file, named by `src`. */
const MAX_EMBEDDED_VALUES = 50_000;

const here = (suffix: string) => new URL(suffix, location.href.split(/[?#]/)[0]).href;

function embedCode(saved: Saved): string {
  const { label, settings, groups } = saved;
  if (countValues(saved) > MAX_EMBEDDED_VALUES) {
    throw new Error("These data are too large to embed in the code. Publish them as a file, and use src.");
  }
  const quote = (text: string) => `'${text.replace(/[&'<>]/g, (letter) => `&#${letter.charCodeAt(0)};`)}'`;
  const [options, data] = [settings, plainGroups(groups)].map((value) => quote(JSON.stringify(value)));
  const script = location.protocol === "file:" ? "howalike.js" : here("howalike.js");
  return `<script src="${script}"></script>\n<how-alike label=${quote(label)} settings=${options} groups=${data}></how-alike>`;
}

async function iframeCode(saved: Saved): Promise<string> {
  const src = here(`?embed${await toFragment(saved)}`);
  return `<iframe src="${src}" title="How alike are two populations?" width="100%" height="640" style="border: 0"></iframe>`;
}

/** A text to copy, or why there is none. */
async function offer(
  name: string,
  copy: string,
  make: () => string | Promise<string>,
): Promise<HTMLElement[]> {
  try {
    const text = await make();
    const box: HTMLTextAreaElement = h(
      "textarea",
      { readonly: true, "aria-label": name, onfocus: () => box.select() },
      text,
    );
    const copier = copyButton(copy, () => text);
    copier.className = "primary";
    return [box, copier];
  } catch (error) {
    return [h("p", { class: "error" }, messageOf(error))];
  }
}

function showDialog(title: string, ...content: HTMLElement[]): void {
  const close = button("Close", () => dialog.close());
  const dialog = h("dialog", { class: "card", "aria-label": title }, h("h2", {}, title), ...content, close);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

/** The buttons for the header. `current` rejects if there is nothing to share. */
export function shareButtons(
  current: () => Promise<Saved>,
  onError: (error: unknown) => void,
): HTMLElement[] {
  const action = (label: string, act: (saved: Saved) => unknown) =>
    button(label, () => current().then(act).catch(onError));
  const share = action("Share link", async (saved) =>
    showDialog(
      "Share a link",
      h("p", {}, "The link holds all of your data and settings. Anyone who has it can read the data."),
      ...(await offer("Link", "Copy link", async () => here(await toFragment(saved)))),
    ),
  );
  const save = action("Save", (saved) =>
    download(`analysis${FILE_ENDING}`, toText(saved), "application/json"),
  );
  const embed = action("Embed", async (saved) =>
    showDialog(
      "Embed this analysis",
      h("p", {}, "The code holds all of your data and settings. Paste it into any web page."),
      ...(await offer("Embed code", "Copy embed code", () => embedCode(saved))),
      h("p", {}, "Where scripts are not allowed, use an iframe."),
      ...(await offer("Iframe code", "Copy iframe code", () => iframeCode(saved))),
    ),
  );
  return [share, save, embed];
}
