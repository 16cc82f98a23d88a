//! Charts. Each is a function from a result to a [`plot::Plot`], and estimates nothing.

pub mod checks;
pub mod conversion;
pub mod density;
pub mod difference;
pub mod dots;
pub mod estimation;
pub mod paired;
pub mod plot;
pub mod ridgeline;
pub mod shares;
pub mod thumbnail;
pub mod tolerance;

use crate::effects::{Design, Outcome};
use crate::number::count;
use crate::result::{Comparison, GroupResult, PairResult};
use crate::settings::Tolerance;
use crate::words::contrast::Contrast;
use crate::words::design::unit_name;
use crate::words::terms::unit_of;
use plot::{Axis, COLOURS, Ink, Key, Plot};
use serde::{Deserialize, Serialize};

/// The charts of a result, but for those of the tolerance and of the sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    /// The populations: as densities, or else as shares or dots.
    Densities,
    /// Each unit: a line for a pair, or its mean among the nested values.
    Units,
    /// The differences within pairs.
    Changes,
    /// The estimation plot.
    Quantiles,
    /// One density minus the other.
    Difference,
}

impl ChartKind {
    pub const ALL: [Self; 5] =
        [Self::Densities, Self::Units, Self::Changes, Self::Quantiles, Self::Difference];

    /// The question that the chart answers, if this result has the chart.
    pub fn question(self, subject: Subject) -> Option<String> {
        let (pair, unit) = (subject.pair(), unit_name(&subject.result.units));
        let changes = pair.and_then(|pair| pair.effects.changes.as_ref());
        let changes = changes.filter(|_| subject.outcome() != Outcome::YesNo);
        let is_nested = subject.result.design == Design::Nested;
        match self {
            Self::Densities => Some("What do they look like?".into()),
            Self::Units if is_nested && subject.outcome() != Outcome::Categories => {
                Some(format!("Where does each {unit} lie?"))
            }
            Self::Units => changes.map(|_| format!("How did each {unit} change?")),
            Self::Changes => changes.map(|_| "How large are the changes?".into()),
            Self::Quantiles => pair.map(|_| "By how much?".into()),
            Self::Difference => pair
                .filter(|pair| !pair.difference.mean.is_empty() && !subject.has_levels())
                .map(|_| "Where do they differ?".into()),
        }
    }

    pub fn plot(self, subject: Subject) -> Option<Plot> {
        self.question(subject)?;
        let has_density = subject.result.groups.iter().any(|group| group.has_density);
        if self == Self::Densities
            && subject.is_crowded()
            && let Some(ridges) = ridgeline::plot(subject)
        {
            return Some(ridges);
        }
        match self {
            Self::Densities if subject.has_levels() => shares::plot(subject),
            Self::Densities if has_density => Some(density::plot(subject)),
            Self::Densities => shares::of_values(subject).or_else(|| Some(dots::plot(subject))),
            Self::Units if subject.result.design == Design::Nested => Some(dots::plot(subject)),
            Self::Units => paired::lines(subject),
            Self::Changes => paired::changes(subject),
            Self::Quantiles => estimation::plot(subject),
            Self::Difference => difference::plot(subject),
        }
    }
}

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
    /// The tolerance before a drag began. The axes reach past it, and so stay still during the drag.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub resting: Option<Tolerance>,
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

    /// The group that all pairs shown are held against: the reader's choice, or the run's.
    pub fn control(self) -> Option<&'a String> {
        self.view.control.as_ref().or(self.result.settings.control.as_ref())
    }

    /// A pair as it is shown: a group against the control, or else the later against the earlier.
    pub fn contrast_of(self, pair: &'a PairResult) -> Contrast<'a> {
        let contrast = Contrast::new(self.result, pair, unit_of(&self.view.label));
        let is_control = self.control() == Some(&contrast.groups()[0].name);
        if is_control && !contrast.has_fixed_value() { contrast.reversed() } else { contrast }
    }

    /// Of the pair in focus.
    pub fn contrast(self) -> Option<Contrast<'a>> {
        self.pair().map(|pair| self.contrast_of(pair))
    }

    pub fn pair_name(self, pair: &PairResult) -> String {
        [&pair.a, &pair.b].map(|name| self.result.short_name(name)).join(" vs ")
    }

    pub fn outcome(self) -> Outcome {
        self.pair().map_or(Outcome::Numbers, |pair| pair.effects.outcome)
    }

    /// Whether the values stand for words or for yes and no.
    pub fn has_levels(self) -> bool {
        matches!(self.outcome(), Outcome::YesNo | Outcome::Ordered | Outcome::Categories)
    }

    /// The groups that were sampled, which a fixed value was not.
    pub fn samples(self) -> impl Iterator<Item = &'a GroupResult> + Clone {
        self.result.groups.iter().filter(|group| !group.effects.fixed)
    }

    fn fixed_value(self) -> Option<f64> {
        let mut groups = self.result.groups.iter();
        groups.find(|group| group.effects.fixed).map(|group| group.effects.mean.median)
    }

    /// A group's entry in a legend.
    fn key(self, group: &GroupResult) -> Key {
        let name = self.result.short_name(&group.name);
        Key::new(format!("{name} (n = {})", count(group.n)), self.ink(&group.name))
    }

    pub fn in_focus(self, group: &GroupResult) -> bool {
        self.pair().is_none_or(|pair| pair.a == group.name || pair.b == group.name)
    }

    /// With more groups than colours, only the pair in focus has colours, rows and keys.
    fn is_crowded(self) -> bool {
        self.result.groups.len() > COLOURS
    }

    /// The samples that get a row of their own.
    pub fn listed(self) -> impl Iterator<Item = &'a GroupResult> + Clone {
        self.samples().filter(move |group| !self.is_crowded() || self.in_focus(group))
    }

    fn ink(self, name: &str) -> Ink {
        if self.is_crowded() {
            let mut pair = self.pair().map(|pair| [&pair.a, &pair.b]).into_iter().flatten();
            return pair.position(|it| it == name).map_or(Ink::Muted, Ink::Series);
        }
        let given = self.view.names.iter().position(|other| other == name);
        let given = given.filter(|_| self.view.names.len() <= COLOURS);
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

    /// A density in data units, as a density along the axis of the data.
    pub fn heights(self, density: &[f64]) -> Vec<f64> {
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
