//! What an experiment shows: a few numbers, then cards with charts and tables.

use super::fit::Estimate;
use super::truth::{midpoints, window};
use crate::chart::plot::{Axis, Curve, Ink, Key, Plot, Strip, Style, extent};
use crate::export::table::TextTable;
use crate::study::population::Population;
use serde::Serialize;

/// Draws of one density that are on show at once.
const MOVING_CURVES: usize = 6;
/// A strip shows no more values than this.
pub const MOST_DOTS: usize = 600;

#[derive(Default)]
pub struct Report {
    /// The settings, in words.
    pub summary: Vec<String>,
    pub facts: Vec<Fact>,
    pub cards: Vec<Card>,
    /// A study's results at full precision, with a row for each fit.
    pub csv: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fact {
    pub label: String,
    pub value: String,
    pub note: String,
}

impl Fact {
    pub fn new(
        label: impl Into<String>,
        value: impl Into<String>,
        note: impl Into<String>,
    ) -> Self {
        Self { label: label.into(), value: value.into(), note: note.into() }
    }
}

/// How much of a row a card takes.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Width {
    Fifth,
    Third,
    Narrow,
    Half,
    Wide,
    Full,
}

#[derive(Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Card {
    pub title: String,
    pub width: Width,
    /// A card without a table has a chart.
    pub table: Option<TextTable>,
    /// Small print under a table.
    pub note: String,
    /// Whether the chart changes with time.
    pub moving: bool,
    /// The number that a drag along the chart sets.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "keyof State | undefined"))]
    pub drags: Option<&'static str>,
    #[serde(skip)]
    plot: Plot,
    /// Draws to cycle through, each set with its `x` and its look.
    #[serde(skip)]
    reels: Vec<(Curve, Vec<Vec<f64>>)>,
}

impl Card {
    pub fn chart(width: Width, plot: Plot) -> Self {
        let title = plot.title.clone();
        Self {
            title,
            width,
            table: None,
            note: String::new(),
            moving: false,
            drags: None,
            plot,
            reels: Vec::new(),
        }
    }

    pub fn table(width: Width, title: &str, head: &[&str], rows: Vec<Vec<String>>) -> Self {
        let table = TextTable { head: head.iter().map(|&cell| cell.to_owned()).collect(), rows };
        Self { title: title.into(), table: Some(table), ..Self::chart(width, Plot::default()) }
    }

    pub fn with_note(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn dragging(self, name: &'static str) -> Self {
        Self { drags: Some(name), ..self }
    }

    pub fn add_draws(&mut self, estimate: &Estimate, ink: Ink) {
        let look = Curve { width: 1.0, opacity: 0.55, ..Curve::new(&estimate.x, &[], ink) };
        self.moving |= !estimate.draws.is_empty();
        self.reels.push((look, estimate.draws.clone()));
    }

    /// The chart at a `time`. At whole times the thin curves are exact draws; between, they glide.
    pub fn plot(&self, time: f64) -> Plot {
        let (beat, part) = (time as usize, time.fract());
        let eased = part * part * (3.0 - 2.0 * part);
        let mut plot = self.plot.clone();
        for (look, draws) in self.reels.iter().filter(|reel| !reel.1.is_empty()) {
            let moving = (0..MOVING_CURVES).map(|curve| {
                let draw = |ahead| {
                    &draws[((beat % draws.len() + ahead) * MOVING_CURVES + curve) % draws.len()]
                };
                let y = draw(0).iter().zip(draw(1)).map(|(from, to)| from + eased * (to - from));
                Curve { y: y.collect(), ..look.clone() }
            });
            plot.curves.splice(0..0, moving);
        }
        plot
    }
}

/// Gives charts of densities one vertical axis that holds all their curves, bands and draws. It grows
/// from the truth's by steps, so that it seldom moves while values arrive.
pub fn hold_estimates(cards: &mut [Card]) {
    /// A density can rise without limit at a bound, so this much of each end may leave the frame.
    const END: f64 = 0.005;
    let mut heights = Vec::new();
    for Card { plot, reels, .. } in cards.iter() {
        let bands = plot.curves.iter().filter_map(|it| Some((&it.x, &it.band.as_ref()?.1)));
        let draws = reels.iter().flat_map(|(look, draws)| draws.iter().map(|y| (&look.x, y)));
        for (x, y) in plot.curves.iter().map(|it| (&it.x, &it.y)).chain(bands).chain(draws) {
            let in_view = |(x, _): &(&f64, &f64)| (END..=1.0 - END).contains(&plot.x.fraction(**x));
            heights.extend(x.iter().zip(y).filter(in_view).map(|point| 1.03 * point.1));
        }
    }
    let (least, most) = extent(heights);
    let grown = |end: f64, needed: f64| match needed / end {
        ratio if ratio > 1.0 && end != 0.0 => end * ((4.0 * ratio.log2()).ceil() / 4.0).exp2(),
        _ => end,
    };
    for Card { plot: Plot { y: Axis { range, .. }, .. }, .. } in cards {
        *range = (grown(range.0, least), grown(range.1, most));
    }
}

pub fn dashed(curve: Curve) -> Curve {
    Curve { style: Style::Dashed, width: 1.75, ..curve }
}

pub fn dashed_key(label: &str, ink: Ink) -> Key {
    Key { dashed: true, ..Key::new(label, ink) }
}

/// A chart of the true densities, dashed, on axes that suit them. One population is
/// drawn in the colour of the text, and several in their own.
pub fn truth_plot(title: impl Into<String>, populations: &[Population]) -> Plot {
    let range = window(populations);
    let x = midpoints(range, 400);
    let alone = populations.len() == 1;
    let truth = |(index, population): (usize, &Population)| {
        let y: Vec<f64> = x.iter().map(|&x| population.density(x)).collect();
        let ink = if alone { Ink::Text } else { Ink::Series(index) };
        dashed(Curve::new(&x, &y, ink)).named("True density")
    };
    let curves: Vec<Curve> = populations.iter().enumerate().map(truth).collect();
    let peak = extent(curves.iter().flat_map(|curve| curve.y.iter().copied())).1;
    Plot {
        title: title.into(),
        description: "An estimate of the density, with the true density as a dashed line.".into(),
        x: Axis::new("Value", range),
        y: Axis::new("Density", (0.0, 1.35 * peak)),
        curves,
        ..Plot::default()
    }
}

impl Estimate {
    pub fn curve(&self, ink: Ink) -> Curve {
        Curve::new(&self.x, &self.mean, ink).with_band(&self.lower, &self.upper)
    }
}

pub fn strip(values: &[f64], ink: Ink) -> Strip {
    Strip { x: values.iter().copied().take(MOST_DOTS).collect(), ink, scatter: 0.0 }
}

/// 1, 2, …, `count`.
pub fn ordinals(count: usize) -> Vec<f64> {
    (1..=count).map(|i| i as f64).collect()
}
