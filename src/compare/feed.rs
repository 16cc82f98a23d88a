//! What a chain sends to the record. Distances are measured where the densities are drawn, so that
//! this work is shared among the workers and most densities never travel.

use super::distance::{between, norm};
use super::mean::Mean;
use crate::sampling::chain::{BATCH, Chain};
use crate::sampling::plan::{Plan, pairs};
use crate::settings::MAX_GROUPS;

/// The most numbers in one chunk: small enough to stay in the processor's cache.
const CHUNK: usize = 1 << 17;

/// The shape of a chunk. Each draw gives a digest: every group's density at its median and first
/// trace, then every pair's M in working units and R. After every `stride`-th digest comes the
/// draw's whole row. The mean of all the chain's rows so far ends the chunk.
pub(super) struct Format {
    pub groups: usize,
    pub pairs: Vec<(usize, usize)>,
    pub row: usize,
    pub stride: usize,
}

impl Format {
    pub fn new(plan: &Plan) -> Self {
        Self {
            groups: plan.groups(),
            pairs: pairs(plan.groups()),
            row: plan.row(),
            stride: plan.stride(),
        }
    }

    pub fn digest(&self) -> usize {
        2 * (self.groups + self.pairs.len())
    }

    pub fn has_row(&self, draw: usize) -> bool {
        draw.is_multiple_of(self.stride)
    }
}

/// A chain whose draws come in chunks.
pub struct Feed {
    chain: Chain,
    format: Format,
    weights: Vec<f32>,
    medians: Vec<usize>,
    row: Vec<f32>,
    mean: Mean,
    chunk: Vec<f32>,
}

impl Feed {
    pub fn new(plan: Plan, index: usize) -> Self {
        Self {
            format: Format::new(&plan),
            weights: plan.weights(),
            medians: plan.medians.clone(),
            row: vec![0.0; plan.row()],
            mean: Mean::new(plan.row()),
            chunk: Vec::with_capacity(CHUNK + 3 * plan.row()),
            chain: Chain::new(plan, index),
        }
    }

    /// See [`Chain::extend`].
    pub fn extend(&mut self, thinning: Vec<usize>) {
        self.chain.extend(thinning);
        self.mean = Mean::new(self.format.row);
    }

    /// The draws that come before `out_of_time`, perhaps none; nothing once the chain is done.
    pub fn advance(&mut self, out_of_time: &mut dyn FnMut() -> bool) -> Option<&[f32]> {
        if self.chain.is_done() {
            return None;
        }
        self.chunk.clear();
        let mut goes_on = self.chain.warm_up(out_of_time);
        while goes_on && !self.chain.is_done() && self.chunk.len() < CHUNK {
            self.draw();
            goes_on = !(self.chain.drawn().is_multiple_of(BATCH) && out_of_time());
        }
        self.chunk.extend(self.mean.values().map(|mean| mean as f32));
        Some(&self.chunk)
    }

    fn draw(&mut self) {
        let Self { chain, format, weights, medians, row, mean, chunk } = self;
        let has_row = format.has_row(chain.drawn());
        chain.draw(row);
        mean.add(row);
        let slot = format.row / format.groups;
        let density = |group: usize| &row[group * slot..];
        let mut norms = [0.0; MAX_GROUPS];
        for (group, &median) in medians.iter().enumerate() {
            norms[group] = norm(weights, density(group));
            chunk.extend([density(group)[median], density(group)[weights.len()]]);
        }
        for &(a, b) in &format.pairs {
            let distance = between(weights, density(a), density(b));
            let relative = distance / (norms[a] + norms[b]).max(f64::MIN_POSITIVE);
            chunk.extend([distance as f32, relative as f32]);
        }
        if has_row {
            chunk.extend_from_slice(row);
        }
    }
}
