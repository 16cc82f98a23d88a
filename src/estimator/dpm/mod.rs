//! The Dirichlet process mixture of normals. See `docs/estimators.md`.
//!
//! The sample is carried to a standard coordinate (`warp`) and summarised in a few hundred `cells`.
//! The `sampler` alternates between the mixing measure and the `allocation` of the cells' counts to
//! its components, with `split_merge` and `newton` moves in between.

mod allocation;
mod binomial;
mod bins;
mod likelihood;
mod newton;
mod prior;
mod sampler;
mod split_merge;
mod warp;

use super::{Estimator, StepError};
use crate::data::{Grid, Sample, Scale, Support};
use crate::rng::{FastRng, Rng};
use crate::settings::DpmPrior;
use bins::Bins;
use prior::Prior;
use sampler::Sampler;
use serde::{Deserialize, Serialize};
use warp::Warp;

pub const TRACES: &[&str] = &["clusters", "alpha", "m1", "k0", "psi1"];

/// One normal curve of the mixture.
#[derive(Clone, Copy, Debug)]
struct Component {
    weight: f64,
    mean: f64,
    variance: f64,
}

impl Component {
    fn total_weight(components: &[Self]) -> f64 {
        components.iter().map(|component| component.weight).sum()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    warp: Warp,
    cells: Bins,
    prior: Prior,
}

impl Model {
    pub fn new(sample: &Sample, grid: &Grid, prior: DpmPrior, scale: &Scale) -> Self {
        Self::with_cells(sample, grid, prior, scale, bins::budget(sample.len()))
    }

    /// As `new`, with the number of cells given. As many as there are values means no binning.
    pub fn with_cells(
        sample: &Sample,
        grid: &Grid,
        prior: DpmPrior,
        scale: &Scale,
        most_cells: usize,
    ) -> Self {
        let dense_bounds =
            if grid.is_rounded() { Support::default() } else { warp::dense_bounds(sample, grid) };
        let warp = match prior {
            DpmPrior::Default => Warp::fitted(sample, grid, dense_bounds),
            DpmPrior::Paper => Warp::linear(sample, grid),
        };
        let prior = match prior {
            DpmPrior::Default => Prior::unit_free(),
            DpmPrior::Paper => {
                Prior::paper(scale.centre + scale.spread * warp.centre, scale.spread * warp.spread)
            }
        };
        let cells = if grid.is_rounded() {
            Bins::rounded(sample, grid, &warp)
        } else {
            Bins::binned(sample, &warp, most_cells).mirrored(dense_bounds, &warp)
        };
        Self { warp, cells, prior }
    }

    pub fn start(&self, grid: &Grid, rng: Rng) -> Result<Box<dyn Estimator>, StepError> {
        Ok(Box::new(Sampler::new(self, grid, rng)?))
    }

    pub fn warmup(&self) -> usize {
        (12.0 * self.cells.total().powf(0.3)).clamp(60.0, 800.0) as usize
    }
}
