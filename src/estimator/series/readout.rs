//! How a draw of the coefficients becomes a density at the nodes of a grid.

use super::centred::{Centred, Point};
use crate::data::Grid;
use crate::simd::{single, vectors};
use serde::{Deserialize, Serialize};
use wide::f32x4;

#[derive(Serialize, Deserialize)]
pub enum Readout {
    /// The quadrature points are the nodes, so the likelihood has done the work. This is one over
    /// each cell's width.
    Cells(Vec<f32x4>),
    /// ln f₀ and the basis functions at the nodes.
    Curve { log_base: Vec<f32>, columns: Vec<f32> },
}

impl Readout {
    pub fn cells(grid: &Grid) -> Self {
        Self::Cells(vectors(grid.weights().map(|width| width.max(1e-30).recip())))
    }

    pub fn curve(log_base: impl Iterator<Item = f64>, columns: &[f64]) -> Self {
        Self::Curve {
            log_base: log_base.map(|value| value as f32).collect(),
            columns: columns.iter().map(|&value| value as f32).collect(),
        }
    }

    pub fn density(&self, candidate: &Centred, point: &Point, out: &mut [f32]) {
        match self {
            Self::Cells(per_width) => candidate.scaled_shares(point, per_width, out),
            Self::Curve { log_base, columns } => {
                let (beta, log_z) = candidate.coefficients(point);
                single::combine(out, log_base, columns, &beta);
                single::exponentiate(out, log_z as f32);
            }
        }
    }
}
