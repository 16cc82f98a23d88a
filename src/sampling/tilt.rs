//! Carries the dependence among values to the densities, whatever estimator drew them.
//!
//! Let φ be the orthonormal functions of a group's ranks that shift and stretch its density. Their
//! means θ = ∫φf are what pairing, nesting and time make more or less certain. Over the units, the
//! samples' θ̂ of all groups have a sandwich covariance V (Liang and Zeger 1986,
//! doi:10.1093/biomet/73.1.13). Each draw takes θ* from a t distribution about θ̂ with that
//! covariance, and its density becomes f · exp((θ* − θ) · φ) / Z, whose means are θ* to first order.
//! That is the sandwich posterior of Müller (2013), doi:10.3982/ECTA9097, without a refit.

use crate::estimator::{Draw, StepError};
use crate::rng::{Rng, gamma, normal};
use crate::simd::single::{combine, dot, exponentiate};
use serde::{Deserialize, Serialize};

/// With few units θ* can lie very far out. Past these limits on the shift's coefficient and on the
/// stretch's, a tilt would only move mass to where φ stops growing.
const MOST_TILT: [f64; 2] = [4.0, 0.5];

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
    /// φ at the same places, one function after another.
    pub functions: Vec<f32>,
    /// θ̂.
    pub centre: Vec<f64>,
    pub df: f64,
}

impl Dependence {
    /// Each group's θ*.
    pub fn draw(&self, rng: &mut Rng) -> Result<Vec<Vec<f64>>, StepError> {
        let noise: Vec<f64> = self.factor.iter().map(|_| normal(rng)).collect();
        let mut errors = self.factor.iter().map(|row| crate::simd::double::dot(row, &noise));
        let mut widening = |df: f64| gamma(df / 2.0, rng).map(|half| (df / 2.0 / half).sqrt());
        let least_df = self.groups.iter().map(|group| group.df).fold(f64::MAX, f64::min);
        let shared = self.shared.then(|| widening(least_df)).transpose()?;
        let target = |group: &Tilt| {
            let widening = shared.map_or_else(|| widening(group.df), Ok)?;
            Ok(group
                .centre
                .iter()
                .zip(&mut errors)
                .map(|(centre, error)| centre + widening * error)
                .collect())
        };
        self.groups.iter().map(target).collect()
    }
}

impl Tilt {
    pub fn apply(&self, target: &[f64], draw: &mut Draw) {
        if target.is_empty() {
            return;
        }
        let heights = draw.density.iter().chain(&draw.point_masses);
        let masses: Vec<f32> =
            heights.zip(&self.widths).map(|(height, width)| height * width).collect();
        let total = f64::from(masses.iter().sum::<f32>()).max(f64::MIN_POSITIVE);
        let coefficient = |(index, (function, target)): (usize, (&[f32], &f64))| {
            let most = MOST_TILT[index.min(1)];
            (target - dot(function, &masses) / total).clamp(-most, most)
        };
        let coefficients: Vec<f64> =
            self.functions.chunks(masses.len()).zip(target).enumerate().map(coefficient).collect();
        let mut factors = vec![0.0; masses.len()];
        combine(&mut factors, &vec![0.0; masses.len()], &self.functions, &coefficients);
        exponentiate(&mut factors, 0.0);
        let per_z = (total / dot(&factors, &masses).max(f64::MIN_POSITIVE)) as f32;
        let heights = draw.density.iter_mut().chain(&mut draw.point_masses);
        heights.zip(factors).for_each(|(height, factor)| *height *= factor * per_z);
    }
}
