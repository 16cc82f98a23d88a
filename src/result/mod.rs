//! What a comparison returns. The TypeScript types are generated from these.

mod group;
mod pair;

use crate::effects::{Design, DesignFacts, FalseDirections};
pub use crate::estimator::Share;
use crate::floats::Floats;
pub use crate::interval::Interval;
use crate::note::Note;
pub use crate::sampling::diagnostics::Diagnostics;
use crate::sampling::span;
use crate::settings::{Method, Settings, Tolerance};
pub use group::*;
pub use pair::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// The shared grid, ascending, in data units. It reaches far into the tails.
    pub x: Floats,
    /// The groups that were compared, in the order given.
    pub groups: Vec<GroupResult>,
    /// Each group against each later one; with a control, only the pairs that hold it.
    pub pairs: Vec<PairResult>,
    /// Groups with one value or none.
    pub skipped: Vec<Skipped>,
    pub notes: Vec<Note<NoteCode>>,
    pub design: Design,
    /// What was sampled.
    pub units: DesignFacts,
    /// How many of the pairs' directions to expect by chance.
    pub false_directions: FalseDirections,
    /// The units in which `distance` is measured.
    pub scale: DistanceScale,
    /// Where the bands and intervals come from.
    pub uncertainty: Uncertainty,
    /// Which estimators gave the draws.
    pub estimators: Vec<Share>,
    /// The coarsest step of rounded data. Each value then stands for an interval this wide.
    pub step: Option<f64>,
    /// The range of `x` that holds the bulk of every group.
    pub view: (f64, f64),
    /// The settings used, with the defaults filled in.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Required<Settings>"))]
    pub settings: Settings,
    /// Draws so far, per group.
    pub draws: usize,
    /// How many chains gave them.
    pub chains: usize,
    /// From 0 to 1.
    pub progress: f64,
    /// False for the estimates that `onUpdate` gets on the way.
    pub done: bool,
    /// Whether the chains agree and gave enough effective draws.
    pub converged: bool,
    pub version: String,
}

impl Comparison {
    pub fn tolerance(&self) -> Tolerance {
        self.settings.tolerance.unwrap_or(Tolerance::DEFAULT)
    }

    /// Where each chain lies in a vector that has one value a draw.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.chains).map(|chain| span(self.draws, self.chains, chain))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum DistanceScale {
    /// After mapping the two declared bounds to 0 and 1.
    Unit,
    Data,
    /// Natural logarithms of the data.
    Log,
}

impl DistanceScale {
    pub fn of(settings: &Settings) -> Self {
        match settings.bounds {
            (Some(lower), Some(_)) if !settings.log || lower > 0.0 => Self::Unit,
            _ if settings.log => Self::Log,
            _ => Self::Data,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Uncertainty {
    Posterior,
    /// The Bayesian bootstrap.
    Bootstrap,
}

impl Uncertainty {
    pub fn of(method: Method) -> Self {
        if method == Method::Kde { Self::Bootstrap } else { Self::Posterior }
    }

    /// The word for the bands and intervals.
    pub fn word(self) -> &'static str {
        match self {
            Self::Posterior => "credible",
            Self::Bootstrap => "Bayesian-bootstrap",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum NoteCode {
    Skipped,
    Positive,
    Rounded,
    PointMass,
    OneGroup,
    NotConverged,
    NoDensity,
    Censored,
    UnlikeLosses,
    Outside,
    Control,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Skipped {
    pub name: String,
    pub n: usize,
    pub reason: String,
}
