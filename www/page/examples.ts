// The one-click examples. The page opens with the first.

import data from "virtual:example-data";
import type { Settings, TableOptions } from "#wasm/wasm.js";
import type { Choices, Sample } from "../element/data.js";
import { boxSource, type Doc, newDoc, originalBoxes, tableSource } from "./document.js";
import ratPups from "./examples/rat-pups.csv?raw";
import titanic from "./examples/titanic.csv?raw";

interface Example {
  name: string;
  label: string;
  credit: string;
  source: Doc["source"];
  settings?: Settings;
  view?: Choices;
}

const boxes = (groups: Sample[], more: Partial<Sample> = {}) =>
  boxSource(originalBoxes(groups.map((group) => ({ ...group, ...more }))));
const table = (name: string, text: string, options: TableOptions) =>
  tableSource([new File([text], name)], options);

const PENGUINS = "Palmer penguins: Kristen Gorman and Palmer Station LTER (CC0).";
const SEATTLE = "Days in Seattle, from 2012 to 2015: NOAA (public domain).";

const LIST: Example[] = [
  { name: "Penguin flippers", label: "Flipper length (mm)", credit: PENGUINS, source: boxes(data.flippers) },
  { name: "Three species", label: "Body mass (g)", credit: PENGUINS, source: boxes(data.masses) },
  {
    name: "Sleep (paired)",
    label: "Extra sleep (hours)",
    credit: "Ten patients, each given both drugs: Cushny and Peebles (1905), as Student (1908) used them.",
    source: boxes(
      [
        { name: "Drug 1", values: [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2] },
        { name: "Drug 2", values: [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4] },
      ],
      { idName: "patient" },
    ),
    view: { design: "paired" },
  },
  {
    name: "Rat pups (nested)",
    label: "Weight (g)",
    credit: "322 pups of 27 litters, whose mothers were dosed: Pinheiro and Bates (2000).",
    source: table("rat-pups.csv", ratPups, { value: "weight (g)", group: "treatment", id: "litter" }),
  },
  {
    name: "Titanic (yes/no)",
    label: "Survived",
    credit: "All 2,201 on board, in 1912: British Board of Trade, as R's data set Titanic has them.",
    source: table("titanic.csv", titanic, {
      value: "survived",
      group: "class",
      count: "count",
      groups: ["1st", "3rd"],
    }),
  },
  {
    name: "Seattle wind",
    label: "Wind speed (m/s)",
    credit: SEATTLE,
    source: boxes(data.wind, { serial: true }),
  },
  {
    name: "Seattle rain",
    label: "Rain in a day (inches)",
    credit: SEATTLE,
    source: boxes(data.rain, { serial: true }),
  },
  {
    name: "Life expectancy",
    label: "Life expectancy (years)",
    credit: "The same 62 countries in each year: Gapminder, gapminder.org (CC BY 4.0).",
    view: { design: "paired" },
    source: boxes(data.lives, { idName: "country" }),
  },
  {
    name: "Same mean, other spread",
    label: "",
    credit:
      "Simulated: both populations have the mean 50, so a t-test has nothing to find. Their SDs are 6 and 12.",
    source: boxes(data.spread),
  },
  {
    name: "Same mean, other shape",
    label: "",
    credit: "Simulated: both populations have the mean 50 and the SD 13, so a t-test has nothing to find.",
    source: boxes(data.shape),
  },
  {
    name: "The thesis's models",
    label: "",
    credit:
      "Simulated from models 1 to 3 of Inacio (2017), and analysed with that thesis's method and tolerance.",
    settings: { method: "fourier", bounds: [0, 1], tolerance: { epsilon: 0.125 } },
    source: boxes(data.thesis),
  },
];

export const EXAMPLES = LIST.map(({ name, label, credit, source, settings = {}, view = {} }) => ({
  name,
  open: (): Doc =>
    newDoc(source, {
      label,
      settings,
      view,
      isOwn: false,
      origin: { credit, example: { name, label, settings, view } },
    }),
}));
