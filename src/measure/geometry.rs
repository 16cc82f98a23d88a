//! What the measures need to know of a pair's cells.

use crate::data::Scale;
use crate::simd::vectors;
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// Keeps products of these numbers within single precision.
const GREATEST: f64 = 1e15;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Geometry {
    pub(super) cells: Vec<FourCells>,
    /// Missing where a ratio has no meaning. It is true if the amounts count the noes of yes/no
    /// data, and so fall as the values rise.
    pub(super) reversed: Option<bool>,
    /// Whether the cells are categories, all equally far apart.
    pub(super) nominal: bool,
}

/// All is zero past the last cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FourCells {
    /// One over each cell's width, in working units.
    pub(super) per_width: f32x4,
    /// From each cell's place to the next one's. Places are capped, and in working units.
    pub(super) gap: f32x4,
    /// For each group, the places less its median.
    pub(super) offsets: [f32x4; 2],
    /// The amounts whose means have a ratio, in any unit.
    pub(super) amount: f32x4,
}

impl Geometry {
    /// `values` and `medians` are capped, in data units. `reversed` is missing if there is no ratio.
    pub fn new(
        per_width: Vec<f64>,
        values: &[f64],
        scale: &Scale,
        medians: [f64; 2],
        reversed: Option<bool>,
        nominal: bool,
    ) -> Self {
        let places: Vec<f64> = values.iter().map(|&value| scale.to_working(value)).collect();
        let greatest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let column = |of: &dyn Fn(usize) -> f64| {
            vectors((0..places.len()).map(|cell| of(cell).clamp(-GREATEST, GREATEST)))
        };
        let per_width = column(&|cell| per_width[cell]);
        let gaps = column(&|cell| places.get(cell + 1).map_or(0.0, |next| next - places[cell]));
        let [of_a, of_b] = medians.map(|median| {
            let median = scale.to_working(median);
            column(&|cell| places[cell] - median)
        });
        let amounts = column(&|cell| match reversed {
            Some(true) => 1.0 - values[cell],
            _ => values[cell].max(0.0) / greatest,
        });
        let four = |i: usize| FourCells {
            per_width: per_width[i],
            gap: gaps[i].max(f32x4::ZERO),
            offsets: [of_a[i], of_b[i]],
            amount: amounts[i],
        };
        Self { cells: (0..gaps.len()).map(four).collect(), reversed, nominal }
    }

    pub fn has_ratio(&self) -> bool {
        self.reversed.is_some()
    }
}
