//! The options of a comparison, with all their defaults and limits.

use serde::{Deserialize, Serialize};
use thiserror::Error;

pub const MAX_GROUPS: usize = 100;
/// More groups than this are compared with a control alone.
pub const MAX_ALL_PAIRS: usize = 12;
/// Of one group's counts.
pub const MAX_COUNT: usize = 4_000_000_000;
pub const MAX_VALUES: usize = 5_000_000;
/// A smaller group has effects, but no density.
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
/// Bands are only shown. Drawn from 1,000 of the default 4,000 draws, their edges err by about 2% of
/// their width.
pub const LEAST_STORING_STRIDE: usize = 4;
/// The measures that decide nothing, and the noise floor, use at most this many evenly spaced draws.
pub const MEASURED_DRAWS: usize = 1000;
/// Draws times pairs.
pub const MAX_DISTANCES: usize = 8_000_000;
/// A run that has not converged goes on, up to this many times its first length.
pub const MAX_THINNING: usize = 8;
/// With more values than this in a pair, steps cost more and the posterior is narrow, so a run stops sooner.
pub const LARGE_DATA: f64 = 1e5;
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

/// How far apart two populations may be and still count as alike. All that is given must hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Tolerance {
    /// As different as two normal curves this many standard deviations apart, by M and by the earth
    /// mover's distance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shift: Option<f64>,
    /// An absolute M, on the result's `scale`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub epsilon: Option<f64>,
    /// By how many percent the greater statistic may exceed the lesser. Beside `shift`, means are
    /// capped as the values are there, and are judged only where no value is negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percent: Option<f64>,
    /// How far apart the statistics may lie, in data units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<f64>,
    /// The statistic that `percent` and `difference` judge; by default the mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "\"mean\" | \"median\" | number"))]
    pub of: Option<Statistic>,
    /// Makes `percent` and `difference` one-sided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<ToleranceSide>,
    /// Lets M alone judge `shift`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape_only: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    rename_all = "lowercase",
    expecting = "`of` must be \"mean\", \"median\" or a quantile such as 0.99"
)]
pub enum Statistic {
    Mean,
    Median,
    #[serde(untagged)]
    Quantile(f64),
}

/// Which way the later group of a pair, `b`, must not pass the tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ToleranceSide {
    #[serde(alias = "upper", alias = "above", alias = "greater")]
    Higher,
    #[serde(alias = "below", alias = "less")]
    Lower,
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
    /// By default `{ shift: 0.5, percent: 25 }`.
    pub tolerance: Option<Tolerance>,
    /// The step that the values were rounded to, or 0 for none. By default it is found for each group.
    pub step: Option<f64>,
    /// Each group's values are a series in time, in the order given.
    pub serial: bool,
    /// A fixed value to compare the groups with.
    pub against: Option<f64>,
    /// Compare only the pairs that hold the group of this name. Past 12 groups it is by default the first.
    pub control: Option<String>,
    /// Name a `higher` group only where it holds after Holm's adjustment for the number of pairs.
    pub adjust: bool,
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
            tolerance: None,
            step: None,
            serial: false,
            against: None,
            control: None,
            adjust: false,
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
    /// Half a standard deviation, and the ratio of 1.25 that is the convention of bioequivalence.
    pub const DEFAULT: Self = Self { percent: Some(25.0), ..Self::shift(0.5) };
    const NONE: Self = Self {
        shift: None,
        epsilon: None,
        percent: None,
        difference: None,
        of: None,
        side: None,
        shape_only: None,
    };

    pub const fn shift(shift: f64) -> Self {
        Self { shift: Some(shift), ..Self::NONE }
    }

    pub const fn epsilon(epsilon: f64) -> Self {
        Self { epsilon: Some(epsilon), ..Self::NONE }
    }

    /// The level of the quantile that is judged; none for the mean.
    pub fn level(&self) -> Option<f64> {
        match self.of? {
            Statistic::Mean => None,
            Statistic::Median => Some(0.5),
            Statistic::Quantile(level) => Some(level),
        }
    }

    pub fn validate(self) -> Result<(), SettingsError> {
        let limits = [
            (self.shift, "tolerance.shift"),
            (self.epsilon, "tolerance.epsilon"),
            (self.percent, "tolerance.percent"),
            (self.difference, "tolerance.difference"),
        ];
        require(
            limits.iter().any(|limit| limit.0.is_some()),
            "tolerance",
            "an object with shift, epsilon, percent or difference",
        )?;
        for (limit, name) in limits {
            limit.map_or(Ok(()), |limit| positive(limit, name))?;
        }
        let on_effect = self.percent.or(self.difference).is_some();
        let beside_effect = "given only beside percent or difference";
        require(self.of.is_none() || on_effect, "tolerance.of", beside_effect)?;
        require(self.side.is_none() || on_effect, "tolerance.side", beside_effect)?;
        require(
            self.shape_only != Some(true) || self.shift.is_some(),
            "tolerance.shapeOnly",
            "given only beside shift",
        )?;
        let is_level = self.level().is_none_or(|level| 0.0 < level && level < 1.0);
        require(is_level, "tolerance.of", "\"mean\", \"median\" or a quantile between 0 and 1")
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
        self.tolerance.map_or(Ok(()), Tolerance::validate)?;
        require(
            self.step.is_none_or(|step| step >= 0.0 && step.is_finite()),
            "step",
            "a positive number, or 0 for none",
        )?;
        require(
            self.against.is_none_or(|value| value.abs() <= 1e150),
            "against",
            "a finite number",
        )?;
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
