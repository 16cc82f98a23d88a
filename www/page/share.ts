// Taking an analysis elsewhere: as a link, as a file, or as code to embed.

import { html, nothing, render, type TemplateResult } from "lit-html";
import { countValues } from "../element/data.js";
import { copyButton, count, download, h, messageOf } from "../element/dom.js";
import { FILE_ENDING, plainGroups, type Saved, toText } from "../element/saved.js";
import { MAX_SENT_CHARACTERS, toFragment } from "./link.js";
import type { Session } from "./session.js";

/** More values than this belong in a file, named by `src`. */
const MAX_EMBEDDED_VALUES = 50_000;
const FILE_NAME = `analysis${FILE_ENDING}`;

/** The address of a page on a disk would give away its path, and work for nobody else. */
const isServed = () => /^https?:$/.test(location.protocol);
const here = (suffix: string) => new URL(suffix, location.href.split(/[?#]/)[0]).href;
const save = (saved: Saved) => download(FILE_NAME, toText(saved), "application/json");

function copyView(name: string, copy: string, text: string, isPrimary = true): TemplateResult {
  const copier = copyButton(copy, () => text);
  copier.classList.toggle("primary", isPrimary);
  const select = (event: Event) => (event.target as HTMLTextAreaElement).select();
  return html`<textarea readonly aria-label=${name} .value=${text} @focus=${select}></textarea>${copier}`;
}

function saveView(saved: Saved, reason: string): TemplateResult {
  return html`<p>${reason}</p>
    <button type="button" class="primary" @click=${() => save(saved)}>Save the file</button>`;
}

async function linkView(saved: Saved): Promise<TemplateResult> {
  if (!isServed()) {
    return saveView(
      saved,
      "This page is a file on your computer, so a link to it would work for nobody else. Send the saved analysis instead.",
    );
  }
  let link: string;
  try {
    link = here(await toFragment(saved));
  } catch (error) {
    return saveView(saved, messageOf(error));
  }
  const isLong = link.length > MAX_SENT_CHARACTERS;
  const tooLong = `This link has ${count(link.length)} characters, and chat and mail cut links from about ${count(MAX_SENT_CHARACTERS)}. Send the file instead. The link still works as a bookmark or on a web page.`;
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return html`
    ${isLong ? saveView(saved, tooLong) : nothing}
    <p>The link holds all of your data that are compared, and the settings. Anyone who has it can read them.</p>
    ${isLocal ? html`<p>This page is served from your own computer. Others can paste the link onto their own howalike.</p>` : nothing}
    ${copyView("Link", "Copy link", link, !isLong)}`;
}

function embedCode(saved: Saved, isInFile: boolean): string {
  const { label, settings, groups, view, notes = [] } = saved;
  const attributes = isInFile
    ? { src: FILE_NAME }
    : {
        label,
        pair: view.pair && JSON.stringify(view.pair),
        control: view.control,
        settings: JSON.stringify(settings),
        groups: JSON.stringify(
          notes.length > 0 ? { notes, groups: plainGroups(groups) } : plainGroups(groups),
        ),
      };
  const quote = (text: string) => `'${text.replace(/[&'<>]/g, (letter) => `&#${letter.charCodeAt(0)};`)}'`;
  const written = Object.entries(attributes).flatMap(([name, text]) =>
    text ? [`${name}=${quote(text)}`] : [],
  );
  const script = isServed() ? here("howalike.js") : "howalike.js";
  return `<script src="${script}"></script>\n<how-alike ${written.join(" ")}></how-alike>`;
}

async function embedView(saved: Saved): Promise<TemplateResult> {
  const isInFile = countValues(saved) > MAX_EMBEDDED_VALUES;
  const fragment = isServed() && (await toFragment(saved).catch(() => undefined));
  const iframe = (src: string) =>
    `<iframe src="${src}" title="How alike are two populations?" width="100%" height="640" style="border: 0"></iframe>`;
  return html`
    ${
      isInFile
        ? saveView(
            saved,
            `These data are too large for the code itself. Put ${FILE_NAME} beside your page: it holds all of your data that are compared, and the settings.`,
          )
        : html`<p>The code holds all of your data that are compared, and the settings. Paste it into any web page.</p>`
    }
    ${isServed() ? nothing : html`<p>Put howalike.js, from the same release as this file, beside your page.</p>`}
    ${copyView("Embed code", "Copy embed code", embedCode(saved, isInFile))}
    ${
      fragment
        ? html`<p>Where scripts are not allowed, use an iframe.</p>
          ${copyView("Iframe code", "Copy iframe code", iframe(here(`?embed${fragment}`)))}`
        : nothing
    }`;
}

function showDialog(title: string, content: TemplateResult): void {
  const dialog: HTMLDialogElement = h("dialog", {
    class: "card",
    "aria-label": title,
    onclose: () => dialog.remove(),
  });
  const close = html`<button type="button" @click=${() => dialog.close()}>Close</button>`;
  render(html`<h2>${title}</h2>${content}${close}`, dialog);
  document.body.append(dialog);
  dialog.showModal();
}

/** The buttons for the header. */
export function shareView(session: Session): TemplateResult {
  const action = (label: string, act: (saved: Saved) => unknown) =>
    html`<button type="button" data-shares @click=${() => session.saved().then(act).catch(session.report)}>${label}</button>`;
  return html`
    ${action("Share link", async (saved) => showDialog("Share a link", await linkView(saved)))}
    ${action("Save", save)}
    ${action("Embed", async (saved) => showDialog("Embed this analysis", await embedView(saved)))}`;
}
