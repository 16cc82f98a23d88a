//! The Bayesian bootstrap. A kernel that stands for m values gets a Gamma(m) weight, so a draw's
//! cost does not grow with the sample.

use super::{Kernel, Model};
use crate::data::Grid;
use crate::estimator::raster::{Raster, WIDEST_CELL};
use crate::estimator::{Draw, Estimator, StepError};
use crate::rng::{FastRng, Rng, gamma};
use rand::SeedableRng;

/// A kernel, or the average of several, on the nodes from `first` on.
struct Footprint {
    first: usize,
    heights: Vec<f32>,
    count: f64,
}

pub struct Footprints(Vec<Footprint>);

impl Footprints {
    pub fn new(model: &Model, grid: &Grid) -> Self {
        let mut raster = Raster::new(grid, model.reflect_at, |at| at);
        let mut density = vec![0.0; grid.size()];
        let mut footprints: Vec<Footprint> = Vec::new();
        // The grid cannot tell apart the kernels in a cell that is much wider than they are.
        let weights: Vec<f64> = grid.weights().collect();
        let together = |a: &Kernel, b: &Kernel| {
            let cell = grid.cell(a.mean);
            cell == grid.cell(b.mean) && weights[cell] > WIDEST_CELL * a.sd
        };
        for kernels in model.kernels.chunk_by(together) {
            let count: f64 = kernels.iter().map(|kernel| f64::from(kernel.count)).sum();
            let (mut first, mut end) = (grid.size(), 0);
            for kernel in kernels {
                let touched = raster.add(
                    kernel.mean,
                    kernel.sd,
                    f64::from(kernel.count) / count,
                    &mut density,
                );
                (first, end) = (first.min(touched.start), end.max(touched.end));
            }
            let heights = &mut density[first.min(end)..end];
            footprints.push(Footprint { first: first.min(end), heights: heights.to_vec(), count });
            heights.fill(0.0);
        }
        Self(footprints)
    }

    /// The average of the kernels, each with the weight that `weigh` gives its count.
    pub fn sum<E>(
        &self,
        mut weigh: impl FnMut(f64) -> Result<f64, E>,
        density: &mut [f32],
    ) -> Result<(), E> {
        density.fill(0.0);
        let mut total = 0.0;
        for footprint in &self.0 {
            let weight = weigh(footprint.count)?;
            total += weight;
            for (sum, height) in density[footprint.first..].iter_mut().zip(&footprint.heights) {
                *sum += weight as f32 * height;
            }
        }
        density.iter_mut().for_each(|sum| *sum /= total as f32);
        Ok(())
    }
}

pub struct Bootstrap {
    footprints: Footprints,
    rng: FastRng,
}

impl Bootstrap {
    pub fn new(footprints: Footprints, mut rng: Rng) -> Self {
        Self { footprints, rng: FastRng::from_rng(&mut rng) }
    }
}

impl Estimator for Bootstrap {
    fn step(&mut self) -> Result<(), StepError> {
        Ok(())
    }

    fn draw(&mut self, draw: &mut Draw) -> Result<(), StepError> {
        Ok(self.footprints.sum(|count| gamma(count, &mut self.rng), &mut draw.density)?)
    }
}
