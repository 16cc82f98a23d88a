//! All seeding, and the draws that several estimators take. Streams are keyed by what they serve,
//! never by worker or by clock.

use rand::{RngExt, SeedableRng};
use rand_distr::{Gamma, StandardNormal};
use thiserror::Error;

pub type Rng = rand::rngs::ChaCha8Rng;
/// For the samplers, which spend much of their time on random numbers. It is seeded from a [`stream`].
pub type FastRng = rand::rngs::Xoshiro256PlusPlus;

/// What a stream of random numbers is for.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// Transitions of the run's estimator with this index.
    Estimator(usize),
    /// The short run that scores an estimator.
    Pilot,
    /// Transitions of a group's fit around its density pooled with that of this other group.
    PooledWith(usize),
    /// Which estimator gives which draw.
    Selectors,
    /// The errors that dependent values share.
    Units,
    /// The shares of point masses.
    Shares,
    /// Simulated data.
    Simulation,
}

pub fn stream(seed: u32, purpose: Purpose, group: usize, chain: usize) -> Rng {
    let purpose = match purpose {
        Purpose::Pilot => 0,
        Purpose::Selectors => 1,
        Purpose::Shares => 2,
        Purpose::Simulation => 3,
        Purpose::Units => 4,
        Purpose::PooledWith(other) => 256 + other as u64,
        Purpose::Estimator(index) => 16 + index as u64,
    };
    let mut key = [0; 32];
    for (bytes, word) in key.chunks_mut(8).zip([seed.into(), purpose, group as u64, chain as u64]) {
        bytes.copy_from_slice(&word.to_le_bytes());
    }
    Rng::from_seed(key)
}

/// A standard normal draw.
pub fn normal(rng: &mut impl rand::Rng) -> f64 {
    rng.sample(StandardNormal)
}

/// A distribution's parameter was not positive and finite.
#[derive(Clone, Copy, Debug, Error, PartialEq)]
#[error("a gamma distribution got the shape {0}")]
pub struct BadShape(pub f64);

/// A draw from the gamma distribution of rate one. A small shape can give a draw that underflows;
/// it stops at 1e-100, so that it has a logarithm and an inverse.
pub fn gamma(shape: f64, rng: &mut impl rand::Rng) -> Result<f64, BadShape> {
    let gamma = Gamma::new(shape, 1.0).ok().filter(|_| shape.is_finite());
    Ok(rng.sample(gamma.ok_or(BadShape(shape))?).max(1e-100))
}
