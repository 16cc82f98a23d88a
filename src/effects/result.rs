//! What is reported of a group and of a pair. Differences are a − b, and ratios a ÷ b.

use super::design::Design;
use super::posterior::EffectPosterior;
use crate::floats::Floats;
use crate::interval::Interval;
use serde::{Deserialize, Serialize};

/// One group, with its values weighted as the design asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct GroupEffects {
    pub n: f64,
    pub units: f64,
    /// Whether the group is one value, which is taken as known exactly.
    pub fixed: bool,
    pub mean: Interval,
    pub sd: f64,
    pub median: Interval,
    pub quantiles: Vec<GroupQuantile>,
    /// For nested values, each unit's mean, ascending; of many units, 500 evenly spaced ranks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit_means: Option<Floats>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupQuantile {
    pub level: f64,
    pub value: Interval,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Effects {
    pub outcome: Outcome,
    /// The design of these two groups alone.
    pub design: Design,
    pub direction: Direction,
    /// The effect for the headline. Its sign never contradicts `direction.higher`.
    pub lead: Lead,
    /// Whether a few values dominate the mean.
    pub dominated: bool,
    /// For yes/no data, the rate. Categories have no mean or median.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean: Option<Effect>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub median: Option<Effect>,
    /// The difference of the means in pooled standard deviations of the values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cohens_d: Option<Interval>,
    pub quantiles: Vec<QuantileEffect>,
    /// The share of yes, of each level, or of the amounts that are not zero.
    pub shares: Vec<Share>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Amount>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
    pub posteriors: Vec<EffectPosterior>,
}

impl Effects {
    /// The posteriors for the quantile at `level`, or for the mean.
    pub fn posterior(&self, level: Option<f64>) -> Option<&EffectPosterior> {
        self.posteriors.iter().find(|posterior| posterior.level == level)
    }

    /// The effect that `lead` names. Categories have none.
    pub fn leading(&self) -> Option<Effect> {
        self.effect(self.lead)
    }

    pub(super) fn effect(&self, lead: Lead) -> Option<Effect> {
        match (lead, &self.shares[..]) {
            (Lead::Mean, _) => self.mean,
            (Lead::Median, _) => self.median,
            (Lead::MedianChange, _) => self
                .changes
                .as_ref()
                .map(|changes| Effect { difference: changes.median, ratio: None }),
            (Lead::Shares, &[Share { difference, ratio, .. }]) => {
                Some(Effect { difference, ratio })
            }
            (Lead::Shares, _) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Numbers,
    YesNo,
    Ordered,
    Categories,
    MostlyZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Lead {
    Mean,
    Median,
    /// The median of the differences within pairs.
    MedianChange,
    /// The shares of categories, or the share of amounts that are not zero.
    Shares,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Which {
    A,
    B,
}

/// The statistic that a direction rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Basis {
    Mean,
    Ranks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Direction {
    /// The group that is credibly higher: `leaning`, if its probability passes 97.5%.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub higher: Option<Which>,
    /// The group that is more likely the higher.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaning: Option<Which>,
    /// The probability of `leaning`, which is 1 − `pValue` / 2.
    pub probability: f64,
    /// Two-sided, and adjusted for looking at both the mean and the ranks.
    pub p_value: f64,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Effect {
    pub difference: Interval,
    /// Absent if a value is negative, or if a statistic is or may well be zero.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratio: Option<Interval>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct QuantileEffect {
    pub level: f64,
    pub difference: Interval,
    /// Whether both samples are large enough to bound this quantile without extrapolation.
    pub reached: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Share {
    /// The level; absent for the amounts that are not zero.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub a: Interval,
    pub b: Interval,
    pub difference: Interval,
    /// Absent if both shares are zero. If one is, only the bound nearer to 1 rests on the data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratio: Option<Interval>,
}

/// The mean of the amounts that are not zero, where a group has at least two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Amount {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub a: Option<Interval>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub b: Option<Interval>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
}

/// The differences a − b within complete pairs. A unit with several values counts with its mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    pub pairs: usize,
    pub mean: Interval,
    pub median: Interval,
    pub sd: f64,
    /// Shares of the pairs.
    pub a_higher: f64,
    pub b_higher: f64,
    pub tied: f64,
    /// The lower and the upper limit of agreement: the mean ∓ 1.96 SD.
    pub agreement: [Interval; 2],
    /// At most 200 pairs to draw, evenly spaced in the order of their differences.
    pub a: Floats,
    pub b: Floats,
    /// A kernel density of the differences; empty if they are constant or fewer than five.
    pub x: Floats,
    pub density: Floats,
}
