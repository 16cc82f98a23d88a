// The main page. It holds the data, and uses <how-alike> as any other page would.

import "../element/index.js";
import { button, h, messageOf } from "../element/dom.js";
import type { HowAlike } from "../element/index.js";
import { Importer } from "../import/importer.js";
import "../import/importer.css";
import { EXAMPLES } from "./examples.js";
import { watchIntake } from "./intake.js";
import { FRAGMENT_PREFIX, fromFile, fromFragment, isSavedFile } from "./saved.js";
import { shareButtons } from "./share.js";
import { themeSwitch } from "./theme.js";
import { byId, type Work, Workspace } from "./workspace.js";

const element = document.querySelector("how-alike") as HowAlike;
const alert = byId("alert");

function showError(error: unknown): void {
  const dismiss = button("Dismiss", () => Object.assign(alert, { hidden: true }));
  alert.replaceChildren(h("p", {}, messageOf(error)), dismiss);
  alert.hidden = false;
}

/** The result alone, for an iframe. It leaves storage alone. */
async function startEmbedded(options: URLSearchParams): Promise<void> {
  document.body.classList.add("embedded");
  document.documentElement.dataset.theme = options.get("theme") ?? "light";
  element.removeAttribute("panels");
  for (const name of ["panels", "editable", "readonly"]) {
    const value = options.get(name);
    if (value !== null) element.setAttribute(name, value);
  }
  element.groups = fromFragment(location.hash).then(({ label, settings, groups }) => {
    element.setAttribute("label", label);
    element.settings = settings;
    return { groups };
  });
  addEventListener("hashchange", () => location.reload());
}

async function startPage(): Promise<void> {
  const chips = EXAMPLES.map(({ name, label, source, settings = {}, groups }) =>
    button(name, () => {
      const preset = { label, settings, groups };
      replace({ ...preset, preset, source, example: name });
    }),
  );
  const workspace = new Workspace(element, (example) => {
    for (const chip of chips) chip.setAttribute("aria-pressed", `${chip.textContent === example}`);
  });
  const importer = new Importer((data) => {
    alert.hidden = true;
    workspace.replace({ ...data, settings: workspace.ownSettings });
  });

  function replace(work: Work): void {
    alert.hidden = true;
    importer.close();
    workspace.replace(work);
  }

  async function open(input: File[] | string): Promise<void> {
    const [file] = typeof input === "string" ? [] : input;
    if (file && (await isSavedFile(file))) replace(await fromFile(file));
    else await importer.open(input);
  }

  /** The address loses the data once they are read, so that a reload keeps later edits. */
  async function openLink(): Promise<void> {
    const { hash, pathname, search } = location;
    if (!hash.startsWith(FRAGMENT_PREFIX)) return;
    replace(await fromFragment(hash));
    history.replaceState(null, "", pathname + search);
  }

  function unfold(): void {
    byId("data").classList.remove("folded");
    workspace.editor.focus();
  }

  const file = byId<HTMLInputElement>("file");
  byId("examples").append(...chips);
  byId("importer").append(importer.element);
  byId("open").onclick = () => file.click();
  byId("unfold").onclick = unfold;
  byId("clear").onclick = () => {
    replace({ groups: [], label: "", source: "", settings: {} });
    unfold();
  };
  document.querySelector("nav")?.append(...shareButtons(() => workspace.saved(), showError), themeSwitch());
  watchIntake(file, (input) => open(input).catch(showError));
  addEventListener("hashchange", () => openLink().catch(showError));

  if (!(await workspace.resume()) && !location.hash.startsWith(FRAGMENT_PREFIX)) chips[0]?.click();
  await openLink().catch((error) => {
    if (workspace.editor.drafts.length === 0) workspace.editor.fill([]);
    throw error;
  });
}

const options = new URLSearchParams(location.search);
(options.has("embed") ? startEmbedded(options) : startPage()).catch(showError);
