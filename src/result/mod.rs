//! What a comparison returns. The TypeScript types are generated from these.

pub use crate::estimator::Share;
use crate::floats::Floats;
pub use crate::interval::Interval;
use crate::note::Note;
pub use crate::sampling::diagnostics::Diagnostics;
use crate::sampling::span;
use crate::settings::{Method, Settings};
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
    /// Each group against each later one.
    pub pairs: Vec<PairResult>,
    /// Groups that are constant or too small.
    pub skipped: Vec<Skipped>,
    pub notes: Vec<Note<NoteCode>>,
    /// The units in which `distance` is measured.
    pub scale: DistanceScale,
    /// Where the bands and intervals come from.
    pub uncertainty: Uncertainty,
    /// Which estimators gave the draws.
    pub estimators: Vec<Share>,
    /// The step of rounded data. Each value then stands for an interval this wide.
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

/// A density on `x`, in data units, with its 95% pointwise band.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Density {
    pub mean: Floats,
    pub lower: Floats,
    pub upper: Floats,
    /// With `keepDraws`: one array per draw, chain after chain.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub draws: Option<Vec<Floats>>,
}

/// A single value that holds a share of a group, such as many exact zeros.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PointMass {
    pub value: f64,
    pub count: usize,
    pub share: Interval,
}

/// Plain statistics of the values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Statistics {
    pub mean: f64,
    pub sd: f64,
    pub min: f64,
    pub q1: f64,
    pub median: f64,
    pub q3: f64,
    pub max: f64,
}

/// A quantity of the sampler's state: `terms` (I), `clusters`, `alpha` and so on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Trace {
    pub name: String,
    pub mean: f64,
    /// For a count, each value that was drawn with its posterior probability; else empty.
    pub distribution: Vec<(f64, f64)>,
    /// One array per chain.
    pub chains: Vec<Floats>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct GroupResult {
    pub name: String,
    pub n: usize,
    /// Its area and the shares of the point masses add up to one.
    pub density: Density,
    pub point_masses: Vec<PointMass>,
    pub statistics: Statistics,
    /// The values, ascending; of a large group, 500 evenly spaced ranks.
    pub points: Floats,
    /// How many values lie below and above `view`.
    pub beyond: (usize, usize),
    /// With `overlay`: the kernel estimate on `x`.
    pub overlay: Option<Floats>,
    /// Of the kernel estimate, where there is one.
    pub bandwidth: Option<f64>,
    pub traces: Vec<Trace>,
    /// Of the density at the group's median.
    pub diagnostics: Diagnostics,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Similar,
    Different,
    #[default]
    Undecided,
}

/// The distances that one population would give at these sample sizes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NoiseFloor {
    pub distance: Floats,
    pub shift: Floats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct QuantileDifference {
    pub level: f64,
    /// a − b, in data units.
    pub difference: Interval,
    /// Whether it lies in a tail, is large, and credibly exceeds the difference of the medians.
    pub notable: bool,
}

/// f_a − f_b on `x`, in data units, with a band that holds 95% of the drawn curves whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Difference {
    pub mean: Floats,
    pub lower: Floats,
    pub upper: Floats,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PairResult {
    pub a: String,
    pub b: String,
    pub verdict: Verdict,
    /// P(the distance is within the tolerance).
    pub probability: f64,
    /// The Monte Carlo standard error of `probability`.
    pub mcse: f64,
    /// Why the verdict is what it is.
    pub reason: Reason,
    /// The verdict in plain words.
    pub sentence: String,
    /// M = ∫(f_a − f_b)², one value per draw, chain after chain.
    pub distance: Floats,
    /// The same draws as the gap, in SDs, between two normal curves that are as different.
    pub shift: Floats,
    pub distance_interval: Interval,
    pub shift_interval: Interval,
    pub floor: NoiseFloor,
    /// The probability that both samples come from one population, from even prior odds.
    pub same_probability: f64,
    /// ∫min(f_a, f_b).
    pub overlap: Interval,
    pub hellinger: Interval,
    /// The Kolmogorov–Smirnov distance.
    pub ks: Interval,
    /// P(a value of a exceeds a value of b), ties counting half.
    pub superiority: Interval,
    pub quantiles: Vec<QuantileDifference>,
    pub difference: Difference,
    /// Of `distance`.
    pub diagnostics: Diagnostics,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    WithinTolerance,
    BeyondTolerance,
    /// The distance passes the tolerance, but one population could give it.
    WithinNoise,
    NearTolerance,
    #[default]
    SmallSamples,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Skipped {
    pub name: String,
    pub n: usize,
    pub reason: String,
}
