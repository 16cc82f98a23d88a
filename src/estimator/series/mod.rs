//! Log-linear series: f = f₀ · exp(Σ βᵢφᵢ) / Z with normal priors on β, averaged over candidate
//! models. The thesis model (`fourier`) and the adaptive series (`adaptive`) are presets.

pub mod adaptive;
pub mod basis;
mod expansion;
mod family;
pub mod fourier;
mod laplace;
pub mod reference;
pub mod sameness;
mod sampler;

use super::Estimator;
use crate::rng::{FastRng, Rng};
use expansion::{Curve, Expansion};
use laplace::Candidate;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The number of terms, I.
pub const TRACES: &[&str] = &["terms"];

/// The Laplace approximations of all candidates, from which chains sample exactly. They are large,
/// so the chains on one thread share them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    /// Each expansion with the same functions on the grid.
    expansions: Arc<Vec<(Expansion, Curve)>>,
    candidates: Arc<Vec<Candidate>>,
}

impl Model {
    pub fn start(&self, mut rng: Rng) -> Box<dyn Estimator> {
        Box::new(sampler::Sampler::new(self.clone(), FastRng::from_rng(&mut rng)))
    }

    pub fn warmup(&self) -> usize {
        sampler::WARMUP
    }
}

/// ln Σ exp(value).
fn log_sum_exp(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let greatest = values.clone().fold(f64::NEG_INFINITY, f64::max);
    greatest + values.map(|value| (value - greatest).exp()).sum::<f64>().ln()
}
