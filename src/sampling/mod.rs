//! Chains that turn models into draws of densities, and the checks of those draws.

pub mod chain;
pub mod chunk;
pub mod convergence;
pub mod diagnostics;
pub mod mean;
mod measured;
pub mod plan;
pub mod record;
pub mod round;
pub mod tilt;

use std::ops::Range;

/// Where a chain lies among `draws` that run chain after chain. The first chains may be one draw
/// longer than the rest.
pub fn span(draws: usize, chains: usize, chain: usize) -> Range<usize> {
    let start = |chain: usize| chain * (draws / chains) + chain.min(draws % chains);
    start(chain)..start(chain + 1)
}
