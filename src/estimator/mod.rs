//! Density estimators. Each has a model, which is built once from a sample and can be sent to a
//! worker, and a sampler that starts from it.

mod auto;
pub mod dpm;
pub mod job;
pub mod kde;
mod model;
pub mod planner;
mod raster;
pub mod series;

use crate::settings::Method;
pub use model::{MAX_TRACES, Model};
use serde::{Deserialize, Serialize};

/// One chain of one estimator for one sample. It owns its random numbers.
pub trait Estimator {
    /// One transition, of bounded cost.
    fn step(&mut self);

    /// A random density at the nodes of the grid, in working units: finite, non-negative, and of
    /// mass one but for what lies beyond the grid.
    fn draw_density(&mut self, out: &mut [f32]);

    /// The current values of the quantities that `Model::trace_names` lists.
    fn traces(&self, out: &mut [f32]);
}

/// An estimator's share of the draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Share {
    pub method: Method,
    /// Whether it fits each group as a departure from all groups pooled, rather than alone.
    pub pooled: bool,
    pub weight: f64,
}

/// One estimator of a run, with a model for each group.
#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub share: Share,
    pub models: Vec<Model>,
}

impl Part {
    pub fn new(method: Method, pooled: bool, weight: f64, models: Vec<Model>) -> Self {
        Self { share: Share { method, pooled, weight }, models }
    }
}
