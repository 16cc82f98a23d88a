//! One group of a result.

use crate::data::group::Side;
use crate::effects::GroupEffects;
use crate::floats::Floats;
use crate::interval::Interval;
use crate::sampling::diagnostics::Diagnostics;
use serde::{Deserialize, Serialize};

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
    /// Where the value is a limit of detection, the side on which the true values lie.
    pub side: Option<Side>,
    pub share: Interval,
    /// With `keepDraws`: the share in each draw.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub draws: Option<Floats>,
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
    /// Levels, categories and fewer than five values have no density. It is then zero.
    pub has_density: bool,
    /// Its area, the shares of the point masses and `outside` add up to one.
    pub density: Density,
    pub point_masses: Vec<PointMass>,
    /// The share of the estimate that lies beyond `x`, as where kernels spill over a bound.
    pub outside: f64,
    /// The step that its values were rounded to.
    pub step: Option<f64>,
    pub statistics: Statistics,
    pub effects: GroupEffects,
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
