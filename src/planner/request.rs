//! What a plan is asked for, with its defaults and limits.

use crate::compare::CompareError;
use crate::result::Verdict;
use crate::settings::SettingsError;
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// The most values in one group of a simulated study, unless the pilot is itself nearly as large.
pub const MAX_SIMULATED: usize = 100_000;
/// The same for levels, which are simulated as counts.
pub const MAX_SIMULATED_COUNT: usize = 100_000_000;
pub const MAX_VALUES_PER_UNIT: usize = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Similar,
    Different,
    /// Any verdict but "undecided".
    #[default]
    Either,
    /// That `higher` names the group with the higher mean. It takes no tolerance.
    Higher,
}

/// How a simulated study ends.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ending {
    pub verdict: Verdict,
    pub names_the_higher: bool,
}

impl Goal {
    pub fn is_met_by(self, Ending { verdict, names_the_higher }: Ending) -> bool {
        match self {
            Self::Similar => verdict == Verdict::Similar,
            Self::Different => verdict == Verdict::Different,
            Self::Either => verdict != Verdict::Undecided,
            Self::Higher => names_the_higher,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Aim {
    /// What the study is to show.
    pub goal: Goal,
    /// The chance with which to reach it.
    pub power: f64,
    /// Keep the pilot's values, and count those to be added.
    pub more: bool,
    /// For nested values; by default as many as the pilot has.
    pub values_per_unit: Option<usize>,
}

impl Default for Aim {
    fn default() -> Self {
        Self { goal: Goal::Either, power: 0.8, more: false, values_per_unit: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum AssumedShape {
    #[default]
    Normal,
    /// Log-normal.
    Skewed,
    /// Student's t with four degrees of freedom.
    HeavyTailed,
    TwoModes,
    /// The mean is the rate.
    YesNo,
}

/// Two populations, described in place of pilot data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Assumptions {
    pub shape: AssumedShape,
    /// Of the first population. By default 0, or 1 if it is skewed.
    pub mean: Option<f64>,
    /// By default 1, or half the mean if it is skewed.
    pub sd: Option<f64>,
    /// The second population's mean less the first's.
    pub difference: f64,
    /// Of the second population; by default as the first.
    pub shape_b: Option<AssumedShape>,
    pub sd_b: Option<f64>,
    /// Makes the groups paired: the correlation of a unit's two values, as normal scores.
    pub correlation: Option<f64>,
    /// Makes the values nested: the share of the normal scores' variance that lies between units.
    pub intraclass: Option<f64>,
}

#[derive(Clone, Debug, Error, PartialEq)]
pub enum PlanError {
    #[error(transparent)]
    Compare(#[from] CompareError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(
        "A plan is for one pair: give two groups of at least two values each, or one group and the option against."
    )]
    NotAPair,
}

pub(super) fn require(holds: bool, name: &'static str, rule: &str) -> Result<(), SettingsError> {
    if holds { Ok(()) } else { Err(SettingsError { name, rule: rule.to_owned() }) }
}

impl Aim {
    pub fn validate(&self) -> Result<(), SettingsError> {
        let rule = format!("from 0.5 to 0.99, not {}", self.power);
        require((0.5..=0.99).contains(&self.power), "power", &rule)?;
        let is_allowed =
            self.values_per_unit.is_none_or(|it| (1..=MAX_VALUES_PER_UNIT).contains(&it));
        require(is_allowed, "valuesPerUnit", &format!("from 1 to {MAX_VALUES_PER_UNIT}"))
    }
}
