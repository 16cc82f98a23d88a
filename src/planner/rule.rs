//! The settings that bear on a verdict, in a form that passes between threads. Those of `Settings`
//! are made for JavaScript, and leave out what is absent.

use super::Goal;
use crate::settings::{
    Bandwidth, BandwidthRule, DpmSettings, FourierSettings, KdeSettings, MIN_DRAWS_PER_CHAIN,
    Method, Settings, Statistic, Tolerance, ToleranceSide,
};
use serde::{Deserialize, Serialize};

/// A probability near 95% then has a Monte Carlo error of about 0.01, which is small beside how
/// much it varies between studies.
const DRAWS: usize = 600;

#[derive(Serialize, Deserialize)]
pub struct Rule {
    method: Method,
    bounds: (Option<f64>, Option<f64>),
    log: bool,
    step: Option<f64>,
    against: Option<f64>,
    /// Shift, epsilon, percent and difference.
    limits: [Option<f64>; 4],
    level: Option<f64>,
    side: Option<ToleranceSide>,
    shape_only: Option<bool>,
    fourier: FourierSettings,
    dpm: DpmSettings,
    bandwidth: Result<BandwidthRule, f64>,
    reflect: bool,
    pub needs_densities: bool,
    pub seed: u32,
}

impl Rule {
    pub fn new(settings: &Settings, goal: Goal) -> Self {
        let &Settings { method, bounds, log, step, against, fourier, dpm, kde, seed, .. } =
            settings;
        let tolerance = settings.tolerance.unwrap_or(Tolerance::DEFAULT);
        let Tolerance { shift, epsilon, percent, difference, side, shape_only, .. } = tolerance;
        let bandwidth = match kde.bandwidth {
            Bandwidth::Rule(rule) => Ok(rule),
            Bandwidth::Manual(bandwidth) => Err(bandwidth),
        };
        let (limits, level, reflect) =
            ([shift, epsilon, percent, difference], tolerance.level(), kde.reflect);
        Self {
            method,
            bounds,
            log,
            step,
            against,
            limits,
            level,
            side,
            shape_only,
            fourier,
            dpm,
            bandwidth,
            reflect,
            needs_densities: shift.or(epsilon).is_some()
                && against.is_none()
                && goal != Goal::Higher,
            seed,
        }
    }

    pub fn settings(&self, seed: u32) -> Settings {
        let &Self {
            method,
            bounds,
            log,
            step,
            against,
            side,
            shape_only,
            fourier,
            dpm,
            reflect,
            ..
        } = self;
        let [shift, epsilon, percent, difference] = self.limits;
        let of = self.level.map(Statistic::Quantile);
        let tolerance =
            Some(Tolerance { shift, epsilon, percent, difference, of, side, shape_only });
        let settings = Settings {
            bounds,
            log,
            step,
            against,
            tolerance,
            seed,
            chains: 1,
            ..Settings::default()
        };
        if !self.needs_densities {
            return without_densities(settings);
        }
        let bandwidth = self.bandwidth.map_or_else(Bandwidth::Manual, Bandwidth::Rule);
        let kde = KdeSettings { bandwidth, reflect };
        Settings { method, fourier, dpm, kde, draws: DRAWS, ..settings }
    }
}

/// For a verdict that reads no density, the cheapest estimate will do.
pub fn without_densities(settings: Settings) -> Settings {
    let kde = KdeSettings { bandwidth: Bandwidth::Rule(BandwidthRule::Silverman), reflect: false };
    let draws = MIN_DRAWS_PER_CHAIN;
    Settings { method: Method::Kde, kde, draws, chains: 1, resolution: 0.5, ..settings }
}
