//! The Bayesian bootstrap. A kernel that stands for m values gets a Gamma(m) weight, so a draw's
//! cost does not grow with the sample.

use super::Model;
use crate::data::Grid;
use crate::estimator::Estimator;
use crate::estimator::raster::Raster;
use crate::rng::{FastRng, Rng, gamma};
use rand::SeedableRng;

/// A kernel of mass one on the nodes from `first` on.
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
        for kernel in &model.kernels {
            let touched = raster.add(kernel.mean, kernel.sd, 1.0, &mut density);
            let (first, count) = (touched.start, f64::from(kernel.count));
            let heights = &mut density[touched];
            match footprints.last_mut() {
                // Far in a tail, many kernels lie within one cell.
                Some(last) if last.first == first && last.heights == heights => last.count += count,
                _ => footprints.push(Footprint { first, heights: heights.to_vec(), count }),
            }
            heights.fill(0.0);
        }
        Self(footprints)
    }

    /// The average of the kernels, each with the weight that `weigh` gives its count.
    pub fn sum(&self, mut weigh: impl FnMut(f64) -> f64, density: &mut [f32]) {
        density.fill(0.0);
        let mut total = 0.0;
        for footprint in &self.0 {
            let weight = weigh(footprint.count);
            total += weight;
            for (sum, height) in density[footprint.first..].iter_mut().zip(&footprint.heights) {
                *sum += weight as f32 * height;
            }
        }
        density.iter_mut().for_each(|sum| *sum /= total as f32);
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
    fn step(&mut self) {}

    fn draw_density(&mut self, out: &mut [f32]) {
        self.footprints.sum(|count| gamma(count, &mut self.rng), out);
    }

    fn traces(&self, _: &mut [f32]) {}
}
