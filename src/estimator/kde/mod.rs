//! The Gaussian kernel density estimate. Its draws come from the Bayesian bootstrap, which gives
//! the values Dirichlet(1, …, 1) weights.

mod anchors;
mod bandwidth;
mod bootstrap;
mod pairs;

pub use anchors::anchors;
pub use bandwidth::bandwidth;

use super::Estimator;
use crate::data::sample::moments;
use crate::data::{Grid, Sample, Support};
use crate::rng::Rng;
use bootstrap::{Bootstrap, Footprints};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;

pub const TRACES: &[&str] = &[];

/// Values within this many bandwidths share a kernel. As it keeps their mean and variance, it
/// errs by at most 0.04% of its own height.
const MERGED_WIDTH: f64 = 0.25;
/// Only a manual bandwidth far too small for a huge sample meets this limit.
const MOST_KERNELS: usize = 100_000;

/// The summed kernels of neighbouring values.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Kernel {
    mean: f64,
    sd: f64,
    count: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    kernels: Vec<Kernel>,
    reflect_at: Support,
}

impl Model {
    pub fn new(sample: &Sample, bandwidth: f64, reflect_at: Support) -> Self {
        Self { kernels: kernels(sample, bandwidth, moments), reflect_at }
    }

    /// The estimate at the nodes; where cells are too wide for a kernel, its average over them.
    pub fn estimate(&self, grid: &Grid) -> Vec<f64> {
        let mut density = vec![0.0; grid.size()];
        let Ok(()) = Footprints::new(self, grid).sum(Ok::<_, Infallible>, &mut density);
        density.into_iter().map(f64::from).collect()
    }

    pub fn start(&self, grid: &Grid, rng: Rng) -> Box<dyn Estimator> {
        Box::new(Bootstrap::new(Footprints::new(self, grid), rng))
    }
}

fn kernels(sample: &Sample, bandwidth: f64, moments: fn(&[f64]) -> (f64, f64)) -> Vec<Kernel> {
    let bandwidth = bandwidth.clamp(1e-15, 1e15);
    let mut width = MERGED_WIDTH * bandwidth;
    while runs(sample.values(), width).nth(MOST_KERNELS).is_some() {
        width *= 4.0;
    }
    let kernel = |run: &[f64]| {
        let (mean, variance) = moments(run);
        Kernel { mean, sd: (bandwidth.powi(2) + variance).sqrt(), count: run.len() as u32 }
    };
    runs(sample.values(), width).map(kernel).collect()
}

/// Cuts ascending values into runs that span at most `width`.
fn runs(mut values: &[f64], width: f64) -> impl Iterator<Item = &[f64]> {
    std::iter::from_fn(move || {
        let first = *values.first()?;
        values.split_off(..leading(values, |value| value - first <= width))
    })
}

/// `partition_point` for a point near the start of a long slice, which it finds without leaving
/// the cache.
fn leading(values: &[f64], holds: impl Fn(f64) -> bool) -> usize {
    let mut end = 1;
    while end < values.len() && holds(values[end]) {
        end *= 2;
    }
    values[..end.min(values.len())].partition_point(|&value| holds(value))
}
