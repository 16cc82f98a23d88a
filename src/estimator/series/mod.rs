//! Log-linear series: f = f₀ · exp(Σ βᵢφᵢ) / Z with normal priors on β, averaged over candidate
//! models. The thesis model (`fourier`) and the adaptive series (`adaptive`) are presets.

pub mod adaptive;
pub mod basis;
mod centred;
mod expansion;
mod family;
pub mod fourier;
mod laplace;
mod readout;
pub mod reference;
pub mod sameness;
mod sampler;

use super::Estimator;
use crate::rng::{FastRng, Rng};
use centred::{Centred, Columns};
use expansion::Expansion;
use laplace::Candidate;
use rand::SeedableRng;
use readout::Readout;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The number of terms, I.
pub const TRACES: &[&str] = &["terms"];

/// The Laplace approximations of all candidates, from which chains sample exactly. They are large,
/// so the chains on one thread share them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    bases: Arc<Vec<Basis>>,
    candidates: Arc<Vec<Centred>>,
}

/// What the candidates of one expansion share.
#[derive(Serialize, Deserialize)]
struct Basis {
    columns: Columns,
    /// As in [`Expansion`].
    leading: usize,
    readout: Readout,
}

impl Model {
    fn new(expansions: Vec<(Expansion, Readout)>, candidates: &[Candidate]) -> Self {
        let centred = |fit: &Candidate| Centred::new(fit, &expansions[fit.expansion].0);
        let all = candidates.iter().map(centred).collect::<Vec<_>>();
        let basis = |(index, (expansion, readout)): (usize, (Expansion, Readout))| {
            let sizes = candidates.iter().filter(|fit| fit.expansion == index).map(Candidate::size);
            let columns = Columns::new(&expansion, sizes.max().unwrap_or(0));
            Basis { columns, leading: expansion.leading, readout }
        };
        let bases = expansions.into_iter().enumerate().map(basis).collect::<Vec<_>>();
        Self { bases: bases.into(), candidates: all.into() }
    }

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
