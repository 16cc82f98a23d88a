// The main page. It holds the document, and uses <how-alike> as any other page would.

import { html, render } from "lit-html";
import { same } from "../element/data.js";
import "../element/index.js";
import type { HowAlike } from "../element/index.js";
import { planButton } from "../planner/dialog.js";
import { blankDoc, type Doc } from "./document.js";
import { EXAMPLES } from "./examples.js";
import { followAddress, watchDrops, watchPastes } from "./intake.js";
import { fragmentIn, fromFragment } from "./link.js";
import { PageOverview } from "./overview.js";
import { Session } from "./session.js";
import { shareView } from "./share.js";
import { themeSwitch } from "./theme.js";
import { dataView, examplesView, noticeView } from "./views.js";

const element = document.querySelector("how-alike") as HowAlike;
const NO_DATA = Promise.resolve({ groups: [] });
const byId = (id: string) => document.getElementById(id) as HTMLElement;

/** The result alone, for an iframe. It leaves storage alone. */
function startEmbedded(options: URLSearchParams): void {
  document.body.classList.add("embedded");
  document.documentElement.dataset.theme = options.get("theme") ?? "light";
  element.removeAttribute("panels");
  for (const name of ["panels", "editable", "readonly"]) {
    const value = options.get(name);
    if (value !== null) element.setAttribute(name, value);
  }
  element.groups = fromFragment(fragmentIn(location.hash) ?? "");
  addEventListener("hashchange", () => location.reload());
}

/** Returns the function that hands the element what has changed in the document. */
function bindElement(session: Session): (isListed: boolean) => void {
  let given: Partial<Pick<Doc, "settings" | "view">> & { data?: unknown } = {};
  element.addEventListener("settings", ({ detail }) => {
    const { doc } = session;
    const changed = Object.entries(detail).filter(
      ([key, value]) => !same(value, Reflect.get(doc.settings, key)),
    );
    session.edit({ ...doc, settings: detail }, `settings ${changed.map(([key]) => key)}`);
  });
  element.addEventListener("view", ({ detail }) =>
    session.edit({ ...session.doc, view: { ...session.doc.view, ...detail } }),
  );
  return (isListed) => {
    const [{ settings, view }, before] = [session.doc, given];
    const data = isListed ? NO_DATA : session.loader.data;
    element.hidden = isListed;
    given = { data, settings, view };
    if (data !== before.data) element.groups = data;
    if (settings !== before.settings && !same(settings, element.settings)) element.settings = settings;
    if (view !== before.view) element.view = view;
    element.setAttribute("label", session.label);
  };
}

/** The document has one history, so the keys undo its edits wherever they were made. */
function watchUndoKeys(session: Session): void {
  addEventListener(
    "keydown",
    (event) => {
      const [target] = event.composedPath();
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      // These hold text that is not in the document yet.
      if (target instanceof Element && target.matches("dialog *, [type=search], [data-draft]")) return;
      event.preventDefault();
      session.step(key === "y" || event.shiftKey ? 1 : -1);
    },
    { capture: true },
  );
}

async function startPage(): Promise<void> {
  let isReady = false;
  const session = new Session(() => {
    if (!isReady) return;
    const { doc, isFolded, isWide } = session;
    byId("data").classList.toggle("folded", isFolded);
    document.body.dataset.layout = doc.source.kind === "boxes" ? "boxes" : isWide ? "wide" : "table";
    render(overview.view(), byId("overview"));
    document.body.classList.toggle("listed", overview.isShown);
    updateElement(overview.isShown);
    render(noticeView(session), byId("alert"));
    render(examplesView(session), byId("examples"));
    render(dataView(session), byId("data"));
  });
  const overview = new PageOverview(session, byId("overview"));
  const updateElement = bindElement(session);
  render(
    html`${planButton(session.report)}${shareView(session)}${themeSwitch()}`,
    document.querySelector("nav") as HTMLElement,
  );

  // Behind a link that fails there must be no example, which would pass for the sender's data.
  await session.resume(() => (fragmentIn(location.hash) ? undefined : EXAMPLES[0]?.open()) ?? blankDoc());
  isReady = true;
  session.redraw();
  watchDrops(session);
  watchPastes(session);
  watchUndoKeys(session);
  followAddress(session);
  addEventListener("hashchange", () => followAddress(session));
}

const options = new URLSearchParams(location.search);
if (options.has("embed")) startEmbedded(options);
else startPage();
