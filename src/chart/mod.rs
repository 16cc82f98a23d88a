//! Charts. Each is a function from a result to a [`plot::Plot`], and estimates nothing.

pub mod checks;
pub mod density;
pub mod difference;
pub mod distance;
pub mod plot;

use crate::result::{Comparison, GroupResult, PairResult};
use plot::{Axis, Ink};
use serde::Deserialize;

/// What the reader has chosen to look at.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct View {
    /// The index of the pair in focus.
    pub pair: usize,
    /// Show only the pairs with this group.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub control: Option<String>,
    /// What the values measure, with its unit.
    pub label: String,
    /// The names of all groups given, so that skipping one does not change the others' colours.
    pub names: Vec<String>,
    /// The tolerance axis reaches past this value, and so stays still while the tolerance moves.
    pub reach: f64,
}

/// A result, as the reader looks at it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub result: &'a Comparison,
    pub view: &'a View,
}

impl<'a> Subject<'a> {
    pub fn pair(self) -> Option<&'a PairResult> {
        self.result.pairs.get(self.view.pair)
    }

    /// The pairs shown, with their indices.
    pub fn pairs(self) -> impl Iterator<Item = (usize, &'a PairResult)> {
        let control = self.view.control.as_ref();
        let pairs = self.result.pairs.iter().enumerate();
        pairs.filter(move |(_, pair)| control.is_none_or(|name| [&pair.a, &pair.b].contains(&name)))
    }

    pub fn in_focus(self, group: &GroupResult) -> bool {
        self.pair().is_none_or(|pair| pair.a == group.name || pair.b == group.name)
    }

    fn ink(self, name: &str) -> Ink {
        let given = self.view.names.iter().position(|other| other == name);
        let compared = || self.result.groups.iter().position(|group| group.name == name);
        Ink::Series(given.or_else(compared).unwrap_or(0))
    }

    fn label(self) -> &'a str {
        if self.view.label.is_empty() { "Value" } else { &self.view.label }
    }

    /// The axis of the data, over the bulk of every group.
    fn value_axis(self) -> Axis {
        let log = self.result.settings.log;
        let title = format!("{}{}", self.label(), if log { " (log scale)" } else { "" });
        Axis { log, ..Axis::new(title, self.result.view) }
    }

    /// A density in data units, as a density along [`Self::value_axis`].
    fn heights(self, density: &[f64]) -> Vec<f64> {
        let log = self.result.settings.log;
        self.result.x.iter().zip(density).map(|(x, f)| if log { f * x } else { *f }).collect()
    }

    /// The range of the heights in view, and of zero. A density can rise without limit at a bound,
    /// so what lies at the very ends of the axis cannot flatten the rest.
    fn extent_in_view(self, heights: &[f64]) -> (f64, f64) {
        const END: f64 = 0.015;
        const MOST_RISE: f64 = 1.6;
        let axis = self.value_axis();
        let within = |margin: f64| {
            let is_within = |x: f64| (margin..=1.0 - margin).contains(&axis.fraction(x));
            let points = self.result.x.iter().zip(heights).filter(|(x, _)| is_within(**x));
            plot::extent(points.map(|(_, height)| *height).chain([0.0]))
        };
        let (all, inner) = (within(0.0), within(END));
        let reach = MOST_RISE * inner.1.max(-inner.0);
        if reach > 0.0 { (all.0.max(-reach), all.1.min(reach)) } else { all }
    }
}

pub fn pair_name(pair: &PairResult) -> String {
    format!("{} vs {}", pair.a, pair.b)
}
