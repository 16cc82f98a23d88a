//! What the measures need to know of a pair's cells.

use crate::data::Scale;
use serde::{Deserialize, Serialize};

/// Keeps products of these numbers within single precision.
const GREATEST: f64 = 1e15;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Geometry {
    /// One over each cell's width, in working units.
    pub(super) per_width: Vec<f32>,
    /// From each cell's place to the next one's. Places are capped, and in working units.
    pub(super) gaps: Vec<f32>,
    /// For each group, the places less its median.
    pub(super) offsets: [Vec<f32>; 2],
    /// The amounts whose means have a ratio, in any unit; empty where a ratio has no meaning.
    pub(super) amounts: Vec<f32>,
    /// Whether the amounts count the noes of yes/no data, and so fall as the values rise.
    pub(super) reversed: bool,
    /// Whether the cells are categories, all equally far apart.
    pub(super) nominal: bool,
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
        let single = |value: f64| value.clamp(-GREATEST, GREATEST) as f32;
        let places: Vec<f64> = values.iter().map(|&value| scale.to_working(value)).collect();
        let offsets = |median: f64| {
            places.iter().map(|place| single(place - scale.to_working(median))).collect()
        };
        let greatest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let amount = |reversed: bool, value: f64| {
            if reversed { 1.0 - value } else { value.max(0.0) / greatest }
        };
        Self {
            per_width: per_width.into_iter().map(single).collect(),
            gaps: places.windows(2).map(|ends| single((ends[1] - ends[0]).max(0.0))).collect(),
            offsets: medians.map(offsets),
            amounts: reversed
                .iter()
                .flat_map(|&it| values.iter().map(move |&value| amount(it, value) as f32))
                .collect(),
            reversed: reversed == Some(true),
            nominal,
        }
    }

    pub fn has_ratio(&self) -> bool {
        !self.amounts.is_empty()
    }
}
