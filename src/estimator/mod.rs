//! Density estimators. Each has a model, which is built once from a sample and can be sent to a
//! worker, and a sampler that starts from it.

pub mod auto;
pub mod dpm;
mod draw;
mod fit;
pub mod kde;
mod model;
pub mod pilot;
pub mod planner;
mod raster;
pub mod series;

use crate::rng::BadShape;
use crate::schedule::MessageError;
use crate::settings::Method;
pub use draw::{Draw, Draws};
pub use model::{MAX_TRACES, Model};
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Why a sampler cannot go on.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum StepError {
    #[error("The sampler failed: {0}. Try another method.")]
    Parameter(#[from] BadShape),
    #[error(
        "The sampler failed: its density left the range of floating point. Try another method."
    )]
    NotFinite,
    #[error(transparent)]
    Message(#[from] MessageError),
}

/// One chain of one estimator for one sample. It owns its random numbers.
pub trait Estimator: Send {
    /// One transition, of bounded cost.
    fn step(&mut self) -> Result<(), StepError>;

    /// Writes the traces and a random density: finite, non-negative, and of mass one but for what
    /// lies beyond the grid.
    fn draw(&mut self, draw: &mut Draw) -> Result<(), StepError>;
}

/// An estimator's share of the draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Share {
    pub method: Method,
    /// Whether it fits each group as a departure from its pair pooled, rather than alone.
    pub pooled: bool,
    pub weight: f64,
}

/// One estimator of a group, with its share of the group's own draws.
#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub method: Method,
    pub weight: f64,
    pub model: Model,
}
