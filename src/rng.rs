//! All seeding. Streams are keyed by what they serve, never by worker or by clock.

use rand::SeedableRng;

pub type Rng = rand::rngs::ChaCha8Rng;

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
