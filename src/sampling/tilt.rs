//! Carries the dependence among values to the densities, whatever estimator drew them.
//!
//! Let φ be the normal scores of a group's ranks. Their mean θ = ∫φf is the group's centre, which
//! pairing, nesting and time make more or less certain. Over the units, the samples' θ̂ of all groups
//! have a sandwich covariance V (Liang and Zeger 1986, doi:10.1093/biomet/73.1.13). Each draw takes
//! θ* from a t distribution about θ̂ with that covariance, and its density becomes
//! f · exp((θ* − θ) φ) / Z. That moves a normal density by exactly θ* − θ, and any other to first
//! order: the sandwich posterior of Müller (2013), doi:10.3982/ECTA9097, without a refit.

use crate::estimator::{Draw, StepError};
use crate::rng::{Rng, gamma, normal};
use crate::simd::single::{dot, exponentiate};
use serde::{Deserialize, Serialize};

/// With few units θ* can lie very far out. Past this, a tilt would only move mass to where φ stops
/// growing.
const MOST_TILT: f64 = 4.0;

#[derive(Serialize, Deserialize)]
pub struct Dependence {
    pub groups: Vec<Tilt>,
    /// The rows of V's Cholesky factor, each up to its diagonal.
    pub factor: Vec<Vec<f64>>,
    /// Whether the groups share units, and so the error of V.
    pub shared: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tilt {
    /// The width of each node's cell, and then 1 for each point mass.
    pub widths: Vec<f32>,
    /// φ at the same places; empty for a constant, which has no row in V.
    pub scores: Vec<f32>,
    /// θ̂.
    pub centre: f64,
    pub df: f64,
}

impl Dependence {
    /// Each group's θ*.
    pub fn draw(&self, rng: &mut Rng) -> Result<Vec<f64>, StepError> {
        let noise: Vec<f64> = self.factor.iter().map(|_| normal(rng)).collect();
        let mut errors = self.factor.iter().map(|row| crate::simd::double::dot(row, &noise));
        let mut widening = |df: f64| gamma(df / 2.0, rng).map(|half| (df / 2.0 / half).sqrt());
        let least_df = self.groups.iter().map(|group| group.df).fold(f64::MAX, f64::min);
        let shared = self.shared.then(|| widening(least_df)).transpose()?;
        let target = |group: &Tilt| {
            let error = if group.scores.is_empty() { None } else { errors.next() };
            Ok(group.centre
                + error.unwrap_or(0.0) * shared.map_or_else(|| widening(group.df), Ok)?)
        };
        self.groups.iter().map(target).collect()
    }
}

impl Tilt {
    pub fn apply(&self, target: f64, draw: &mut Draw) {
        if self.scores.is_empty() {
            return;
        }
        let heights = draw.density.iter().chain(&draw.point_masses);
        let masses: Vec<f32> =
            heights.zip(&self.widths).map(|(height, width)| height * width).collect();
        let total = f64::from(masses.iter().sum::<f32>()).max(f64::MIN_POSITIVE);
        let tilt =
            (target - dot(&self.scores, &masses) / total).clamp(-MOST_TILT, MOST_TILT) as f32;
        let mut factors: Vec<f32> = self.scores.iter().map(|score| tilt * score).collect();
        exponentiate(&mut factors, 0.0);
        let per_z = (total / dot(&factors, &masses).max(f64::MIN_POSITIVE)) as f32;
        let heights = draw.density.iter_mut().chain(&mut draw.point_masses);
        heights.zip(factors).for_each(|(height, factor)| *height *= factor * per_z);
    }
}
