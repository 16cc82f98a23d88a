// The lab page. The address holds the state; the controls change it, and the results follow it.

import type { Page, State } from "#wasm/wasm.js";
import { button, copyButton, download, h, messageOf, setText } from "../element/dom.js";
import { loadWasm, type Wasm } from "../engine/module.js";
import { themeSwitch } from "../page/theme.js";
import { makeControls } from "./controls.js";
import { fromFragment, toFragment } from "./link.js";
import { PAGES } from "./pages.js";
import { ladder, Player } from "./player.js";
import { Results } from "./results.js";
import { Session } from "./session.js";

/** Browsers limit how often the address may change. */
const ADDRESS_MS = 350;

const part = (id: string) => document.getElementById(id) as HTMLElement;

function complain(message: string): void {
  setText(part("alert"), message);
  part("alert").hidden = message === "";
}

function start(wasm: Wasm): void {
  const offer = wasm.labOffer();
  const sizes = ladder(offer.limits.find(({ name }) => name === "n")?.most ?? 0);
  const results = new Results({ summary: part("summary"), facts: part("facts"), cards: part("cards") }, drag);
  let state = offer.defaults;
  let addressIsBehind = false;

  const session = new Session(wasm, {
    show: (board, shown) => results.show(board, shown),
    progress(share) {
      Object.assign(part("progress"), { value: share, hidden: share === 1 || !PAGES[state.page].study });
      part("results").ariaBusy = `${share < 1}`;
    },
    fail: (error) => complain(messageOf(error)),
  });
  const advance = (): boolean => {
    const n = sizes.find((size) => size > state.n);
    if (n !== undefined && !session.busy) change({ n });
    return n !== undefined;
  };
  const player = new Player(advance, () => controls.transport.update(state));
  const saveCsv = () => download(`${state.page}.csv`, results.board?.csv() ?? "", "text/csv");
  const controls = makeControls({ offer, sizes, player, change, saveCsv, state: () => state });
  const linkTo = (wanted: State) => toFragment(wanted, offer.defaults);

  const tabs = (Object.keys(PAGES) as Page[]).map((page) => ({ page, link: h("a", {}, PAGES[page].tab) }));
  const shelf = (label: string, study: boolean) => [
    h("span", { class: "hint" }, label),
    ...tabs.filter(({ page }) => PAGES[page].study === study).map(({ link }) => link),
  ];
  part("tabs").append(...shelf("Explore", false), ...shelf("Rerun the papers", true));

  const present = button("Present", () => change({ present: !state.present }));
  const copy = copyButton("Copy link", () => new URL(linkTo(state), location.href).href);
  document.querySelector(".site-header nav")?.append(copy, present, themeSwitch());

  function apply(wanted: State): void {
    state = wasm.settleLab(wanted);
    const { title, lead, study, controls: names } = PAGES[state.page];
    if (part("bench").dataset.page !== state.page) {
      part("bench").dataset.page = state.page;
      part("controls").replaceChildren(...names.map((name) => controls[name].element));
      document.body.classList.toggle("study", study);
      setText(part("title"), title);
      setText(part("lead"), lead);
      document.title = `${title}: howalike lab`;
    }
    for (const name of names) controls[name].update(state);
    for (const { page, link } of tabs) {
      link.href = linkTo({ ...state, page });
      link.ariaCurrent = page === state.page ? "page" : null;
    }
    document.documentElement.classList.toggle("present", state.present);
    present.ariaPressed = `${state.present}`;
    complain("");
    session.want(state);
  }

  function change(changes: Partial<State>): void {
    apply({ ...state, ...changes });
    if (addressIsBehind) return;
    addressIsBehind = true;
    setTimeout(() => {
      addressIsBehind = false;
      history.replaceState(null, "", linkTo(state));
    }, ADDRESS_MS);
  }

  /** Goes to the nearest step of the number's slider, but not to 0, which stands for "automatic". */
  function drag(name: keyof State, value: number): void {
    const { step = 1, most = 1 } = offer.limits.find((limit) => limit.name === name) ?? {};
    change({ [name]: Math.min(most, Number((Math.max(1, Math.round(value / step)) * step).toPrecision(6))) });
  }

  function followLink(): void {
    player.pause();
    try {
      apply(fromFragment(location.hash, offer.defaults, wasm.settleLab));
    } catch (error) {
      apply(state);
      complain(messageOf(error));
    }
  }

  addEventListener("hashchange", followLink);
  addEventListener("keydown", ({ key }) => key === "Escape" && state.present && change({ present: false }));
  followLink();
}

loadWasm()
  .then(start)
  .catch((error) => complain(`The lab could not start. ${messageOf(error)}`));
