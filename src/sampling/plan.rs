//! What every chain of a run is given.

use super::span;
use super::tilt::Dependence;
use crate::data::Grid;
use crate::estimator::{Draw, MAX_TRACES, Model, Part};
use crate::measure::Geometry;
use crate::pair::cells::Placement;
use crate::rng::{Purpose, stream};
use crate::settings::{LEAST_STORING_STRIDE, MEASURED_DRAWS, STORED_VALUES};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub groups: Vec<GroupPlan>,
    /// Missing where a group has too few values for a distribution.
    pub pairs: Vec<Option<PairPlan>>,
    /// Where values are paired, nested or serial.
    pub dependence: Option<Dependence>,
    pub detail: Detail,
    pub seed: u32,
    pub draws: usize,
    pub chains: usize,
}

/// How much a run keeps of its draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// What the verdicts need.
    Verdicts,
    /// Also enough densities for bands, and the measures that only describe.
    Summary,
    EveryDraw,
}

#[derive(Default, Serialize, Deserialize)]
pub struct GroupPlan {
    /// With `parts`, there where the group has a density.
    pub grid: Option<Grid>,
    pub parts: Vec<Part>,
    /// As in `Frame`.
    pub tallies: Vec<f64>,
    /// The node at the group's median.
    pub median: usize,
}

#[derive(Serialize, Deserialize)]
pub struct PairPlan {
    pub members: [usize; 2],
    pub geometry: Geometry,
    pub placements: [Placement; 2],
    /// The share of the draws that fit each member around the two pooled, and the models for that.
    pub pooled: Option<(f64, [Model; 2])>,
}

/// Two numbers from 0 to 1 that choose a draw's estimators. All groups and pairs share them, so
/// that draws which are compared come from one estimator as often as the weights allow.
#[derive(Clone, Copy)]
pub struct Selector {
    pooling: f64,
    part: f64,
}

impl GroupPlan {
    pub fn empty_draw(&self) -> Draw {
        Draw::new(self.grid.as_ref().map_or(0, Grid::size), self.tallies.len().saturating_sub(1))
    }

    /// The index of the part that gives a draw.
    pub fn part(&self, selector: Selector) -> usize {
        let mut left = selector.part;
        let passed = self.parts.iter().take_while(|part| {
            left -= part.weight;
            left >= 0.0
        });
        passed.count().min(self.parts.len().saturating_sub(1))
    }
}

impl PairPlan {
    pub fn is_pooled(&self, selector: Selector) -> bool {
        self.pooled.as_ref().is_some_and(|(share, _)| selector.pooling < *share)
    }
}

impl Plan {
    /// The numbers in one draw of all groups.
    pub fn draw_size(&self) -> usize {
        let size =
            |group: &GroupPlan| group.grid.as_ref().map_or(0, Grid::size) + group.tallies.len();
        self.groups.iter().map(|group| size(group) + MAX_TRACES).sum()
    }

    /// One draw in so many is described by all the measures.
    pub fn measuring_stride(&self) -> usize {
        1 << (self.draws / MEASURED_DRAWS).max(1).ilog2()
    }

    /// One draw in so many is stored.
    pub fn storing_stride(&self) -> usize {
        let fitting = self.draws.div_ceil((STORED_VALUES / self.draw_size()).max(1));
        let wanted = fitting.next_power_of_two().max(LEAST_STORING_STRIDE);
        if self.detail == Detail::EveryDraw { 1 } else { wanted.min(self.measuring_stride()) }
    }

    pub fn chain_length(&self, chain: usize) -> usize {
        span(self.draws, self.chains, chain).len()
    }

    /// For each draw of a chain. They are a golden-ratio lattice in a random order, so every choice
    /// of estimators gets its share whatever the seed.
    pub fn selectors(&self) -> Vec<Selector> {
        let length = self.chain_length(0);
        let selector = |i: usize| {
            let i = i as f64 + 0.5;
            Selector { pooling: i / length as f64, part: (i * (5_f64.sqrt() - 1.0) / 2.0).fract() }
        };
        let mut selectors: Vec<Selector> = (0..length).map(selector).collect();
        selectors.shuffle(&mut stream(self.seed, Purpose::Selectors, 0, 0));
        selectors
    }

    /// Of two groups, the draws that are shown are those that are compared, the pooled ones among
    /// them. Among more, each pair has pooled draws of its own, and the groups are shown alone.
    pub fn shows_pooled(&self, selector: Selector) -> bool {
        matches!(&self.pairs[..], [Some(only)] if only.is_pooled(selector))
    }
}
