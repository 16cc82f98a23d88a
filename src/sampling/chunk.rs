//! What a chain sends to the record. Distances are measured where the densities are drawn, so that
//! this work is shared among the workers and most densities never travel.

use super::plan::Plan;
use crate::estimator::Draws;
use crate::measure::{Deciding, Describing};
use serde::{Deserialize, Serialize};

/// Some consecutive draws of a chain.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chunk {
    pub drawn: usize,
    pub groups: Vec<GroupChunk>,
    pub pairs: Vec<PairChunk>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GroupChunk {
    /// At the plan's storing stride.
    pub stored: Draws,
    /// In every draw: the density at the group's median, or else the share of its first level.
    pub monitor: Vec<f32>,
    pub first_trace: Vec<f32>,
    /// Of all the chain's densities so far.
    pub mean: Vec<f32>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PairChunk {
    pub deciding: Deciding,
    /// At the plan's measuring stride, as is the noise floor.
    pub describing: Describing,
    pub floor_squared: Vec<f32>,
    pub floor_shift: Vec<f32>,
}

impl Chunk {
    pub fn new(plan: &Plan) -> Self {
        let groups = vec![GroupChunk::default(); plan.groups.len()];
        Self { drawn: 0, groups, pairs: vec![PairChunk::default(); plan.pairs.len()] }
    }

    pub fn append(&mut self, later: Self) {
        self.drawn += later.drawn;
        for (group, later) in self.groups.iter_mut().zip(later.groups) {
            group.stored.append(later.stored);
            group.monitor.extend(later.monitor);
            group.first_trace.extend(later.first_trace);
            group.mean = later.mean;
        }
        for (pair, later) in self.pairs.iter_mut().zip(later.pairs) {
            pair.deciding.append(later.deciding);
            pair.describing.append(later.describing);
            pair.floor_squared.extend(later.floor_squared);
            pair.floor_shift.extend(later.floor_shift);
        }
    }
}
