//! One pair of a result.

use crate::effects::Effects;
use crate::floats::Floats;
use crate::interval::Interval;
use crate::pair::gaps::SampleGaps;
use crate::sampling::diagnostics::Diagnostics;
use serde::{Deserialize, Serialize};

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

/// Where a group has fewer than five values, there are no draws, and their intervals are zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PairResult {
    pub a: String,
    pub b: String,
    pub verdict: Verdict,
    /// That all of the tolerance holds.
    pub probability: f64,
    /// The Monte Carlo standard error of `probability`.
    pub mcse: f64,
    /// Why the verdict is what it is.
    pub reason: Reason,
    /// The parts of the tolerance that apply to this pair, and the strictest of them.
    pub criteria: Vec<Criterion>,
    pub decided_by: Gauge,
    /// The name of the group whose values are credibly higher, whatever the tolerance.
    #[cfg_attr(target_arch = "wasm32", serde(serialize_with = "or_null"))]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | null"))]
    pub higher: Option<String>,
    pub effects: Effects,
    /// The answer in a few words.
    pub headline: String,
    /// The verdict in plain words.
    pub sentence: String,
    /// M = ∫(f_a − f_b)², one value per draw, chain after chain.
    pub distance: Floats,
    /// The same draws as the gap, in SDs, between two normal curves that are as different.
    pub shift: Floats,
    /// In each draw, ∫|F_a − F_b| over the SD of the narrower group, of capped values.
    pub earth_mover: Floats,
    /// In each draw, by how many percent the greater capped mean exceeds the lesser; negative if it
    /// is that of b. Empty where a ratio has no meaning.
    pub mean_gap: Floats,
    /// Where each draw's difference of means lies among all, from 0 to 1.
    pub ranks: Floats,
    /// What the samples show by themselves.
    pub samples: SampleGaps,
    /// Whether both estimates follow their samples.
    pub resolved: bool,
    /// The coarser of the groups' steps, at which they are compared.
    pub step: Option<f64>,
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
    /// The estimator, or the rounding, hides what the samples show.
    Unresolved,
    /// A group has too few values for a density, and the tolerance needs one.
    TooFew,
    /// The tolerance is on a ratio or a statistic that these data do not have.
    NoRatio,
}

/// What a part of the tolerance is set on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Gauge {
    /// M, read as a shift.
    Shift,
    EarthMover,
    /// Absolute M.
    Distance,
    /// The ratio of the capped means.
    MeanGap,
    Percent,
    Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Criterion {
    pub measure: Gauge,
    pub limit: f64,
    /// That this part holds.
    pub probability: f64,
}

/// JavaScript gets `null`, and not `undefined`.
#[cfg(target_arch = "wasm32")]
fn or_null<S: serde::Serializer>(name: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let value = name.as_deref().map_or(wasm_bindgen::JsValue::NULL, Into::into);
    serde_wasm_bindgen::preserve::serialize(&value, serializer)
}
