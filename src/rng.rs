//! All seeding, and the draws that several estimators take. Streams are keyed by what they serve,
//! never by worker or by clock.

use rand::{RngExt, SeedableRng};
use rand_distr::{Gamma, StandardNormal};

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
    /// The order in which the estimators take turns.
    Turns,
    /// The shares of point masses.
    Shares,
    /// Simulated data.
    Simulation,
}

pub fn stream(seed: u32, purpose: Purpose, group: usize, chain: usize) -> Rng {
    let purpose = match purpose {
        Purpose::Pilot => 0,
        Purpose::Turns => 1,
        Purpose::Shares => 2,
        Purpose::Simulation => 3,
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

/// A positive draw from the gamma distribution of rate one.
pub fn gamma(shape: f64, rng: &mut impl rand::Rng) -> f64 {
    Gamma::new(shape, 1.0).map_or(0.0, |gamma| rng.sample(gamma)).max(1e-100)
}
