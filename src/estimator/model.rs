//! The one place that dispatches on the kind of estimator.

use super::{Estimator, dpm, kde, series};
use crate::data::Grid;
use crate::rng::Rng;
use serde::{Deserialize, Serialize};

/// The most traces that any estimator has.
pub const MAX_TRACES: usize = dpm::TRACES.len();

/// All that a worker needs to sample one group's density.
#[derive(Clone, Serialize, Deserialize)]
pub enum Model {
    Series(series::Model),
    Dpm(dpm::Model),
    Kde(kde::Model),
}

impl Model {
    pub fn start(&self, grid: &Grid, rng: Rng) -> Box<dyn Estimator> {
        match self {
            Self::Series(model) => model.start(rng),
            Self::Dpm(model) => model.start(grid, rng),
            Self::Kde(model) => model.start(grid, rng),
        }
    }

    /// Steps to discard.
    pub fn warmup(&self) -> usize {
        match self {
            Self::Series(model) => model.warmup(),
            Self::Dpm(model) => model.warmup(),
            // Its draws are independent.
            Self::Kde(_) => 0,
        }
    }

    pub fn trace_names(&self) -> &'static [&'static str] {
        match self {
            Self::Series(_) => series::TRACES,
            Self::Dpm(_) => dpm::TRACES,
            Self::Kde(_) => kde::TRACES,
        }
    }
}
