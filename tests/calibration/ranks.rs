//! Simulation-based calibration (Talts and others 2018, arXiv:1804.06788): when data come from the
//! prior, the true value of any quantity is equally likely to take each rank among its posterior
//! draws.

use crate::run;
use howalike::data::Grid;
use howalike::estimator::Model;
use howalike::rng::{Purpose, Rng, stream};
use rand::RngExt;
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// For each quantity. The tests of this folder hold 20 to it.
pub const FALSE_ALARM: f64 = 1e-4;
const RANKS: usize = 10;

/// The model of one data set from the prior.
pub struct Trial {
    pub model: Model,
    pub grid: Grid,
    /// Each quantity's place in a draw, and its true value.
    pub truth: Vec<(usize, f64)>,
}

/// For each quantity, how often it took each rank among draws `spacing` steps apart.
fn ranks(data_sets: usize, spacing: usize, trial: impl Fn(&mut Rng) -> Trial) -> Vec<[f64; RANKS]> {
    let mut counts = Vec::new();
    for set in 0..data_sets {
        let mut rng = stream(2, Purpose::Simulation, set, 0);
        let Trial { model, grid, truth } = trial(&mut rng);
        let mut draws = Vec::new();
        run(&model, &grid, set, (RANKS - 1) * spacing, |draw| draws.push(draw.to_vec()));
        counts.resize(truth.len(), [0.0; RANKS]);
        for (counts, (place, truth)) in counts.iter_mut().zip(truth) {
            let drawn = || draws.iter().rev().step_by(spacing).map(|draw| f64::from(draw[place]));
            let (below, tied) = (drawn().filter(|&v| v < truth), drawn().filter(|&v| v == truth));
            counts[below.count() + rng.random_range(0..=tied.count())] += 1.0;
        }
    }
    counts
}

/// For each quantity, the p-value of χ² for uniform ranks.
pub fn p_values(data_sets: usize, spacing: usize, trial: impl Fn(&mut Rng) -> Trial) -> Vec<f64> {
    let expected = data_sets as f64 / RANKS as f64;
    let p_value = |counts: &[f64; RANKS]| {
        let misfit = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
        ChiSquared::new(RANKS as f64 - 1.0).unwrap().sf(misfit)
    };
    ranks(data_sets, spacing, trial).iter().map(p_value).collect()
}

/// For each quantity, how often the truth lay within the range of the draws: 80% under calibration.
pub fn coverages(data_sets: usize, spacing: usize, trial: impl Fn(&mut Rng) -> Trial) -> Vec<f64> {
    let coverage = |counts: &[f64; RANKS]| 1.0 - (counts[0] + counts[RANKS - 1]) / data_sets as f64;
    ranks(data_sets, spacing, trial).iter().map(coverage).collect()
}
