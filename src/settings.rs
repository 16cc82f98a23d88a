//! The options of a comparison, with all their defaults and limits.

use serde::{Deserialize, Serialize};
use thiserror::Error;

pub const MAX_GROUPS: usize = 12;
pub const MAX_VALUES: usize = 5_000_000;
/// A smaller group is named and left out.
pub const MIN_GROUP_SIZE: usize = 5;
pub const MIN_DRAWS_PER_CHAIN: usize = 10;
pub const MAX_DRAWS: usize = 1_000_000;
pub const MAX_CHAINS: usize = 16;
pub const MAX_TERMS: usize = 64;
/// Density values returned with `keepDraws`.
pub const MAX_KEPT_VALUES: usize = 24_000_000;
/// Bands and traces come from draws that are thinned to fit in this many density values, but not
/// to fewer than `MEASURED_DRAWS`.
pub const STORED_VALUES: usize = 3_000_000;
/// The measures other than M, and the noise floor, use at most this many evenly spaced draws.
pub const MEASURED_DRAWS: usize = 1000;
/// Draws times pairs.
pub const MAX_DISTANCES: usize = 8_000_000;
/// A run that has not converged goes on, up to this many times its first length.
pub const MAX_THINNING: usize = 8;
/// With more values than this, steps cost more and the posterior is narrow, so a run stops sooner.
pub const LARGE_DATA: usize = 100_000;
pub const MAX_LARGE_THINNING: usize = 2;
/// The probability from which a verdict is given.
pub const CERTAINTY: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Auto,
    Series,
    Fourier,
    Dpm,
    Kde,
}

/// How far apart two populations may be and still count as alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Tolerance {
    /// As different as two normal curves this many standard deviations apart.
    Shift(f64),
    /// An absolute M, on the result's `scale`.
    Epsilon(f64),
}

/// The prior of the thesis model (Inacio 2017, section 2.2).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct FourierSettings {
    /// Smoothness: a coefficient of order m has variance m^(−2p−1).
    pub p: f64,
    /// P(I = k) is proportional to exp(−γk).
    pub gamma: f64,
    /// The largest I.
    pub max_terms: usize,
    /// A fixed I, in place of the average over 1 to `maxTerms`.
    pub terms: Option<usize>,
}

impl Default for FourierSettings {
    fn default() -> Self {
        Self { p: 1.0, gamma: 0.1, max_terms: 10, terms: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum DpmPrior {
    /// Free of the data's units.
    #[default]
    Default,
    /// That of Gong, Chan and Liu, in the data's units.
    Paper,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct DpmSettings {
    pub prior: DpmPrior,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum BandwidthRule {
    /// Sheather–Jones, solve-the-equation.
    Sj,
    Silverman,
    Scott,
    /// Unbiased cross-validation.
    Cv,
}

/// A rule, or the kernel's standard deviation in data units (in log units with `log`).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(
    untagged,
    expecting = "the bandwidth must be \"sj\", \"silverman\", \"scott\", \"cv\" or a number"
)]
pub enum Bandwidth {
    Rule(BandwidthRule),
    Manual(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct KdeSettings {
    pub bandwidth: Bandwidth,
    /// Reflect the kernels at declared bounds.
    pub reflect: bool,
}

impl Default for KdeSettings {
    fn default() -> Self {
        Self { bandwidth: Bandwidth::Rule(BandwidthRule::Sj), reflect: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub method: Method,
    /// The least and the greatest possible value.
    #[cfg_attr(
        target_arch = "wasm32",
        tsify(type = "[number | null | undefined, number | null | undefined]")
    )]
    pub bounds: (Option<f64>, Option<f64>),
    /// Estimate and compare the densities of the logarithms.
    pub log: bool,
    pub tolerance: Tolerance,
    /// Draws kept per group, over all chains.
    pub draws: usize,
    pub chains: usize,
    pub seed: u32,
    /// Return each density draw.
    pub keep_draws: bool,
    /// Add each group's kernel estimate, to lay over the Bayesian one.
    pub overlay: bool,
    /// Multiplies the number of grid points.
    pub resolution: f64,
    pub fourier: FourierSettings,
    pub dpm: DpmSettings,
    pub kde: KdeSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            bounds: (None, None),
            log: false,
            tolerance: Tolerance::Shift(0.5),
            draws: 4000,
            chains: 4,
            seed: 1,
            keep_draws: false,
            overlay: false,
            resolution: 1.0,
            fourier: FourierSettings::default(),
            dpm: DpmSettings::default(),
            kde: KdeSettings::default(),
        }
    }
}

#[derive(Clone, Debug, Error, PartialEq)]
#[error("The option {name} must be {rule}.")]
pub struct SettingsError {
    pub name: &'static str,
    pub rule: String,
}

fn require(holds: bool, name: &'static str, rule: &str) -> Result<(), SettingsError> {
    if holds { Ok(()) } else { Err(SettingsError { name, rule: rule.to_owned() }) }
}

fn within(value: f64, name: &'static str, least: f64, most: f64) -> Result<(), SettingsError> {
    require((least..=most).contains(&value), name, &format!("from {least} to {most}, not {value}"))
}

fn positive(value: f64, name: &'static str) -> Result<(), SettingsError> {
    require(value > 0.0 && value.is_finite(), name, &format!("a positive number, not {value}"))
}

impl Tolerance {
    pub fn validate(self) -> Result<(), SettingsError> {
        match self {
            Self::Shift(shift) => positive(shift, "tolerance.shift"),
            Self::Epsilon(epsilon) => positive(epsilon, "tolerance.epsilon"),
        }
    }
}

impl Settings {
    pub fn validate(&self) -> Result<(), SettingsError> {
        let (lower, upper) = self.bounds;
        require(
            lower.iter().chain(&upper).all(|b| b.is_finite()),
            "bounds",
            "finite numbers or null",
        )?;
        if let (Some(lower), Some(upper)) = (lower, upper) {
            let rule =
                format!("a lower bound and then a greater upper one, not {lower} and {upper}");
            require(lower < upper, "bounds", &rule)?;
        }
        self.tolerance.validate()?;
        within(self.chains as f64, "chains", 1.0, MAX_CHAINS as f64)?;
        within(
            self.draws as f64,
            "draws",
            (MIN_DRAWS_PER_CHAIN * self.chains) as f64,
            MAX_DRAWS as f64,
        )?;
        within(self.resolution, "resolution", 0.5, 4.0)?;
        within(self.fourier.p, "fourier.p", 0.0, 8.0)?;
        within(self.fourier.gamma, "fourier.gamma", 0.0, 10.0)?;
        within(self.fourier.max_terms as f64, "fourier.maxTerms", 1.0, MAX_TERMS as f64)?;
        if let Some(terms) = self.fourier.terms {
            within(terms as f64, "fourier.terms", 1.0, MAX_TERMS as f64)?;
        }
        if let Bandwidth::Manual(bandwidth) = self.kde.bandwidth {
            positive(bandwidth, "kde.bandwidth")?;
        }
        Ok(())
    }
}
