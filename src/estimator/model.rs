//! The one place that dispatches on the kind of estimator.

use super::{Draw, Draws, Estimator, StepError, dpm, kde, series};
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
    pub fn start(&self, grid: &Grid, rng: Rng) -> Result<Box<dyn Estimator>, StepError> {
        match self {
            Self::Series(model) => Ok(model.start(rng)),
            Self::Dpm(model) => model.start(grid, rng),
            Self::Kde(model) => Ok(model.start(grid, rng)),
        }
    }

    /// One short chain: the warm-up, and then `count` draws that lie `thinning` steps apart.
    pub fn draws(
        &self,
        grid: &Grid,
        rng: Rng,
        count: usize,
        thinning: usize,
    ) -> Result<Draws, StepError> {
        let mut estimator = self.start(grid, rng)?;
        (0..self.warmup()).try_for_each(|_| estimator.step())?;
        let (mut draw, mut draws) = (Draw::new(grid.size(), 0), Draws::default());
        for _ in 0..count {
            (0..thinning).try_for_each(|_| estimator.step())?;
            estimator.draw(&mut draw)?;
            draws.push(&draw);
        }
        Ok(draws)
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
