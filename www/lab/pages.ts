// The lab's pages: what each says, and which controls it has.

import type { Page } from "#wasm/wasm.js";
import type { ControlName } from "./controls.js";

export interface PageInfo {
  tab: string;
  title: string;
  lead: string;
  /** A study streams its results; any other page follows its sliders. */
  study: boolean;
  controls: ControlName[];
}

const FIRST: ControlName[] = ["a", "meanA", "sdA"];
const STUDY: ControlName[] = ["repeats", "rerun"];

export const PAGES: Record<Page, PageInfo> = {
  learn: {
    tab: "Watch it learn",
    title: "Watch it learn",
    lead: "Start from the prior, and let the values arrive.",
    study: false,
    controls: [
      "transport",
      "redraw",
      "n",
      ...FIRST,
      "b",
      "meanB",
      "sdB",
      "method",
      "p",
      "gamma",
      "epsilon",
      "reset",
      "curves",
    ],
  },
  inside: {
    tab: "Inside the series",
    title: "Inside the series",
    lead: "The log density is a sum of I waves. The prior shrinks the faster waves by p, and charges γ for each. The estimate is an average over all I.",
    study: false,
    controls: ["transport", "redraw", "n", ...FIRST, "p", "gamma", "curves"],
  },
  frequentist: {
    tab: "Frequentist series",
    title: "The frequentist series",
    lead: "Each coefficient is a sample mean. Too few terms blur the shape, too many fit the noise, and nothing keeps the sum positive.",
    study: false,
    controls: ["transport", "redraw", "n", ...FIRST, "cutoff"],
  },
  rivals: {
    tab: "Three estimators",
    title: "Three estimators",
    lead: "Each is scored by its integrated squared error against the truth. Draw again before you name a winner.",
    study: false,
    controls: ["transport", "redraw", "n", ...FIRST, "p", "gamma", "curves"],
  },
  mice: {
    tab: "Cells and mice",
    title: "Cells and mice",
    lead: "Cells of one mouse resemble each other. The same experiments are tested twice: with each cell as a value, and with each mouse.",
    study: false,
    controls: ["redraw", "mice", "cells", "intraclass", "difference"],
  },
  significance: {
    tab: "Not significant",
    title: "“Not significant” is not “similar”",
    lead: "Two normal populations of SD 1 are sampled again and again. Each study is held against zero, and against a tolerance on the mean.",
    study: false,
    controls: ["transport", "redraw", "n", "difference", "margin"],
  },
  accuracy: {
    tab: "Errors (Table 2)",
    title: "Series against kernel",
    lead: "Inacio (2017), chapter 4. Each data set is fitted with 1 to 10 terms, their Bayesian mixture, and a Sheather–Jones KDE.",
    study: true,
    controls: STUDY,
  },
  similarity: {
    tab: "Similarity (Figures 12–17)",
    title: "One population or two?",
    lead: "Inacio (2017), chapter 5. Each dot is one pair of samples. In the first three charts, both come from one population.",
    study: true,
    controls: STUDY,
  },
  mixture: {
    tab: "DPM against KDE",
    title: "Mixture against kernel",
    lead: "Gong, Chan and Liu. The Dirichlet process mixture has their prior. The kernel estimate has the bandwidth that, knowing the truth, errs least.",
    study: true,
    controls: STUDY,
  },
};
