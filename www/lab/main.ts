// The lab page. The address holds the state; the controls change it, and the results follow it.

import type { Page, State } from "#wasm/wasm.js";
import { button, download, h, messageOf, setText } from "../element/dom.js";
import { loadWasm, type Wasm } from "../engine/module.js";
import { themeSwitch } from "../page/theme.js";
import { type ControlName, type Desk, makeControls } from "./controls.js";
import { fromFragment, toFragment } from "./link.js";
import { PAGES } from "./pages.js";
import { ladder, Player, tolerances } from "./player.js";
import { Results } from "./results.js";
import { Session } from "./session.js";

/** Browsers limit how often the address may change. */
const ADDRESS_MS = 350;

/** These stay in reach on a phone, where the others fold away. */
const AT_HAND: ControlName[] = ["transport", "redraw", "rerun"];

const part = (id: string) => document.getElementById(id) as HTMLElement;

function complain(message: string): void {
  setText(part("alert"), message);
  part("alert").hidden = message === "";
}

/** Without a clipboard, the link is shown to be copied by hand. */
function copyLinkButton(link: () => string): HTMLButtonElement {
  const field = part("link") as HTMLInputElement;
  field.onblur = () => Object.assign(field, { hidden: true });
  const element = button("Copy link", async () => {
    try {
      await navigator.clipboard.writeText(link());
      setText(element, "Copied");
      setTimeout(() => setText(element, "Copy link"), 2000);
    } catch {
      Object.assign(field, { value: link(), hidden: false });
      field.focus();
      field.select();
    }
  });
  return element;
}

function start(wasm: Wasm): void {
  const offer = wasm.labOffer();
  const limitOf = (name: keyof State) =>
    offer.limits.find((limit) => limit.name === name) ?? { least: 0, most: 1, step: 1 };
  const sizes = ladder(limitOf("n").most);
  const epsilons = tolerances(limitOf("epsilon").least, limitOf("epsilon").most, offer.defaults.epsilon);
  const results = new Results({ summary: part("summary"), facts: part("facts"), cards: part("cards") }, drag);
  let state = offer.defaults;
  let addressTimer: ReturnType<typeof setTimeout> | undefined;
  let share = 0;
  /** Each study has its own seed and size. The other pages share theirs, and so one sample. */
  const seeds = new Map<Page | "explore", Pick<State, "seed" | "repeats">>();
  const ownerOf = (page: Page) => (PAGES[page].study ? page : "explore");

  const session: Session = new Session(wasm, {
    show: (board, shown) => results.show(board, shown),
    progress(value) {
      share = value;
      Object.assign(part("progress"), { value, hidden: value === 1 || !PAGES[state.page].study });
      part("results").ariaBusy = `${session.busy}`;
      controls.rerun.update(state);
    },
    fail: (error) => complain(messageOf(error)),
  });
  const advance = (): boolean => {
    const n = sizes.find((size) => size > state.n);
    if (n !== undefined && !session.busy) change({ n });
    return n !== undefined;
  };
  const player = new Player(advance, () => controls.transport.update(state));
  const study: Desk["study"] = {
    phase: () => (session.busy ? "running" : share < 1 ? "stopped" : "done"),
    toggle: () => session.toggle(),
    saveCsv() {
      const { board } = results;
      const suffix = board && board.done < board.jobs ? `-part-${board.done}-of-${board.jobs}` : "";
      download(`${state.page}${suffix}.csv`, board?.csv() ?? "", "text/csv");
    },
  };
  const controls = makeControls({ offer, sizes, epsilons, player, change, study, state: () => state });
  const linkTo = (wanted: State) => toFragment(wanted, offer.defaults);

  const tabs = (Object.keys(PAGES) as Page[]).map((page) => ({ page, link: h("a", {}, PAGES[page].tab) }));
  const shelf = (label: string, study: boolean) => {
    const links = tabs.filter(({ page }) => PAGES[page].study === study).map(({ link }) => link);
    return h("div", {}, h("span", { class: "hint" }, label), ...links);
  };
  part("tabs").append(shelf("Explore", false), shelf("Rerun the papers", true));

  const present = button("Present", () => change({ present: !state.present }));
  const copy = copyLinkButton(() => new URL(linkTo(state), location.href).href);
  document.querySelector(".site-header nav")?.append(copy, present, themeSwitch());
  const fold = button(
    "Settings",
    () => fold.setAttribute("aria-expanded", `${fold.ariaExpanded !== "true"}`),
    {
      id: "fold",
      "aria-expanded": "false",
    },
  );

  function apply(wanted: State): void {
    state = wasm.settleLab(wanted);
    const { title, lead, study, controls: names } = PAGES[state.page];
    if (part("bench").dataset.page !== state.page) {
      part("bench").dataset.page = state.page;
      const elements = (isAtHand: boolean) =>
        names.filter((name) => AT_HAND.includes(name) === isAtHand).map((name) => controls[name].element);
      part("actions").replaceChildren(...elements(true), fold);
      part("controls").replaceChildren(...elements(false));
      document.body.classList.toggle("study", study);
      const tab = tabs.find(({ page }) => page === state.page)?.link;
      part("tabs").scrollLeft = (tab?.offsetLeft ?? 0) - part("tabs").clientWidth / 3;
      setText(part("title"), title);
      setText(part("lead"), lead);
      document.title = `${title}: howalike lab`;
    }
    for (const name of names) controls[name].update(state);
    seeds.set(ownerOf(state.page), { seed: state.seed, repeats: state.repeats });
    for (const { page, link } of tabs) {
      const { seed, repeats } = seeds.get(ownerOf(page)) ?? offer.defaults;
      link.href = linkTo({ ...state, page, seed, repeats });
      link.ariaCurrent = page === state.page ? "page" : null;
    }
    document.documentElement.classList.toggle("present", state.present);
    present.ariaPressed = `${state.present}`;
    complain("");
    session.want(state);
  }

  function change(changes: Partial<State>): void {
    apply({ ...state, ...changes });
    addressTimer ??= setTimeout(() => {
      addressTimer = undefined;
      history.replaceState(null, "", linkTo(state));
    }, ADDRESS_MS);
  }

  /** Goes to the nearest step of the number's slider, but not to 0, which stands for "automatic". */
  function drag(name: keyof State, value: number): void {
    const { step, most } = limitOf(name);
    const stepped = Math.min(most, Number((Math.max(1, Math.round(value / step)) * step).toPrecision(6)));
    const nearer = (a: number, b: number) => (Math.abs(b - value) < Math.abs(a - value) ? b : a);
    change({ [name]: name === "epsilon" ? epsilons.reduce(nearer) : stepped });
  }

  /** A presentation goes on through links that do not speak of it. */
  function followLink(): void {
    player.pause();
    clearTimeout(addressTimer);
    addressTimer = undefined;
    try {
      apply(fromFragment(location.hash, { ...offer.defaults, present: state.present }, wasm.settleLab));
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
