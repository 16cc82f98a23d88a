//! Directions among many pairs or columns.

use super::direction::LEVEL;
use super::result::Direction;
use crate::order::sorted_by;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FalseDirections {
    pub tested: usize,
    pub named: usize,
    /// How many would be named, without an adjustment, if nothing differed.
    pub by_chance: f64,
    /// How many of those named are expected to point the wrong way, if every pair differs a little.
    pub among_named: f64,
}

pub fn false_directions(directions: &[Direction]) -> FalseDirections {
    let named = || directions.iter().filter(|direction| direction.higher.is_some());
    FalseDirections {
        tested: directions.len(),
        named: named().count(),
        by_chance: LEVEL * directions.len() as f64,
        among_named: named().fold(0.0, |sum, direction| sum + direction.p_value / 2.0),
    }
}

/// Adjusts the directions so that the chance of any false one is that of a single pair (Holm 1979).
pub fn holm(directions: &mut [Direction]) {
    let adjusted = holm_p_values(directions.iter().map(|it| it.p_value).collect());
    directions.iter_mut().zip(adjusted).for_each(|(it, p_value)| *it = it.with_p_value(p_value));
}

pub fn holm_p_values(mut p_values: Vec<f64>) -> Vec<f64> {
    let indices: Vec<usize> = (0..p_values.len()).collect();
    let mut adjusted = 0.0_f64;
    for (rank, index) in sorted_by(&indices, |&i| p_values[i]).into_iter().enumerate() {
        adjusted = adjusted.max(p_values[index] * (indices.len() - rank) as f64);
        p_values[index] = adjusted.min(1.0);
    }
    p_values
}
