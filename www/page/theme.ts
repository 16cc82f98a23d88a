// The switch between light and dark. Until it is used, the system's choice holds.

import { button } from "../element/dom.js";

const KEY = "howalike-theme";

/** Applies the remembered theme, and returns the button that changes it. */
export function themeSwitch(): HTMLButtonElement {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const other = () => ((dataset.theme ? dataset.theme === "dark" : system.matches) ? "light" : "dark");
  const label = () => element.setAttribute("aria-label", `Switch to the ${other()} theme`);
  const element = button(
    "◐",
    () => {
      dataset.theme = other();
      label();
      try {
        localStorage.setItem(KEY, dataset.theme);
      } catch {
        // Without storage, the choice lasts until the page is left.
      }
    },
    { title: "Light or dark" },
  );
  try {
    dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Storage is blocked, so nothing was remembered.
  }
  system.addEventListener("change", label);
  label();
  return element;
}
