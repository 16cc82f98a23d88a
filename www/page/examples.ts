// The one-click examples. The page opens with the first.

import data from "virtual:example-data";
import type { Settings } from "#wasm/wasm.js";
import type { Data } from "../element/data.js";

export interface Example {
  name: string;
  label: string;
  source: string;
  settings?: Settings;
  groups: Data["groups"];
}

const PENGUINS = "Palmer penguins: Kristen Gorman and Palmer Station LTER (CC0).";
const SEATTLE = "Days in Seattle, from 2012 to 2015: NOAA (public domain).";

export const EXAMPLES: Example[] = [
  { name: "Penguin flippers", label: "Flipper length (mm)", source: PENGUINS, groups: data.flippers },
  { name: "Three species", label: "Body mass (g)", source: PENGUINS, groups: data.masses },
  { name: "Seattle wind", label: "Wind speed (m/s)", source: SEATTLE, groups: data.wind },
  { name: "Seattle rain", label: "Rain in a day (inches)", source: SEATTLE, groups: data.rain },
  {
    name: "Life expectancy",
    label: "Life expectancy (years)",
    source: "62 countries: Gapminder, gapminder.org (CC BY 4.0).",
    groups: data.lives,
  },
  {
    name: "Same mean, other spread",
    label: "",
    source:
      "Simulated: both populations have the mean 50, so a t-test has nothing to find. Their SDs are 6 and 12.",
    groups: data.spread,
  },
  {
    name: "Same mean, other shape",
    label: "",
    source: "Simulated: both populations have the mean 50 and the SD 13, so a t-test has nothing to find.",
    groups: data.shape,
  },
  {
    name: "The thesis's models",
    label: "",
    source:
      "Simulated from models 1 to 3 of Inacio (2017), and analysed with that thesis's method and tolerance.",
    settings: { method: "fourier", bounds: [0, 1], tolerance: { epsilon: 0.125 } },
    groups: data.thesis,
  },
];
