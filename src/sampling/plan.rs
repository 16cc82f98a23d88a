//! What every chain of a run is given.

use super::span;
use crate::data::Grid;
use crate::data::frame::Frame;
use crate::estimator::{MAX_TRACES, Part};
use crate::rng::{Purpose, stream};
use crate::settings::{MEASURED_DRAWS, STORED_VALUES, Settings};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub grid: Grid,
    pub parts: Vec<Part>,
    /// For each group, how many values each point mass holds and, last, how many are left.
    pub tallies: Vec<Vec<usize>>,
    pub atom_width: f64,
    /// The node at each group's median.
    pub medians: Vec<usize>,
    /// Whether every row is to be stored.
    keep_draws: bool,
    pub seed: u32,
    pub draws: usize,
    pub chains: usize,
}

impl Plan {
    pub fn new(frame: &Frame, grid: &Grid, parts: Vec<Part>, settings: &Settings) -> Self {
        let tally = |group: usize| {
            frame
                .recording
                .atoms
                .iter()
                .map(|atom| atom.counts[group])
                .chain([frame.samples[group].len()])
                .collect()
        };
        Self {
            grid: grid.clone(),
            parts,
            tallies: (0..frame.samples.len()).map(tally).collect(),
            atom_width: frame.atom_width(),
            medians: frame.fitted().map(|sample| grid.cell(sample.quantile(0.5))).collect(),
            keep_draws: settings.keep_draws,
            seed: settings.seed,
            draws: settings.draws,
            chains: settings.chains,
        }
    }

    pub fn groups(&self) -> usize {
        self.tallies.len()
    }

    /// The nodes and the point masses.
    pub fn cells(&self) -> usize {
        self.grid.size() + self.tallies[0].len() - 1
    }

    /// The numbers in one draw of all groups.
    pub fn draw_size(&self) -> usize {
        self.groups() * (self.cells() + MAX_TRACES)
    }

    /// The width of each cell, by which it counts in an integral.
    pub fn weights(&self) -> Vec<f32> {
        let widths = self.grid.weights().chain(std::iter::repeat(self.atom_width));
        widths.take(self.cells()).map(|width| width as f32).collect()
    }

    /// One row in so many is stored.
    pub fn stride(&self) -> usize {
        let wanted = self.draws.div_ceil(STORED_VALUES / self.draw_size()).next_power_of_two();
        let widest = 1 << (self.draws / MEASURED_DRAWS).max(1).ilog2();
        if self.keep_draws { 1 } else { wanted.min(widest) }
    }

    pub fn chain_length(&self, chain: usize) -> usize {
        span(self.draws, self.chains, chain).len()
    }

    /// The part that gives each draw of a chain: its exact share, in a random order. It is the same
    /// for all groups and chains, so draws that are compared come from one estimator.
    pub fn turns(&self) -> Vec<usize> {
        let length = self.chain_length(0);
        let (mut turns, mut weight) = (Vec::new(), 0.0);
        for (index, part) in self.parts.iter().enumerate() {
            weight += part.share.weight;
            turns.resize((weight * length as f64).round() as usize, index);
        }
        if self.parts.len() > 1 {
            turns.shuffle(&mut stream(self.seed, Purpose::Turns, 0, 0));
        }
        turns
    }
}

/// Each group against each later one.
pub fn pairs(groups: usize) -> Vec<(usize, usize)> {
    (0..groups).flat_map(|a| (a + 1..groups).map(move |b| (a, b))).collect()
}
