//! What a chain sends to the record. Distances are measured where the densities are drawn, so that
//! this work is shared among the workers and most densities never travel.

use super::distance::{between, norm};
use super::mean::Mean;
use crate::sampling::chain::{BATCH, Chain};
use crate::sampling::plan::{Plan, pairs};
use crate::settings::MAX_GROUPS;

/// About the most numbers in one chunk: small enough to stay in the processor's cache.
const CHUNK: usize = 1 << 16;

/// The shape of a chunk: the whole rows of every `stride`-th draw, each draw's digest, the mean of
/// all the chain's rows so far, and the number of digests. A digest is every group's density at its
/// median and its first trace, then every pair's M in working units and R.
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

    /// A chunk's rows, digests and mean.
    pub fn split<'a>(&self, chunk: &'a [f32]) -> [&'a [f32]; 3] {
        let (rest, end) = chunk.split_at(chunk.len() - self.row - 1);
        let (rows, digests) = rest.split_at(rest.len() - end[self.row] as usize * self.digest());
        [rows, digests, &end[..self.row]]
    }
}

/// A chain whose draws come in chunks.
pub struct Feed {
    chain: Chain,
    format: Format,
    weights: Vec<f32>,
    medians: Vec<usize>,
    mean: Mean,
    /// Rows are drawn straight into it, after the `filled` numbers that are kept.
    chunk: Vec<f32>,
    filled: usize,
    digests: Vec<f32>,
}

impl Feed {
    pub fn new(plan: Plan, index: usize) -> Self {
        let format = Format::new(&plan);
        Self {
            weights: plan.weights(),
            medians: plan.medians.clone(),
            mean: Mean::new(plan.row()),
            chunk: vec![0.0; CHUNK + 2 * format.row + format.digest()],
            filled: 0,
            digests: Vec::new(),
            format,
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
        self.filled = 0;
        self.digests.clear();
        let mut goes_on = self.chain.warm_up(out_of_time);
        while goes_on && !self.chain.is_done() && self.filled + self.digests.len() < CHUNK {
            self.draw();
            goes_on = !(self.chain.drawn().is_multiple_of(BATCH) && out_of_time());
        }
        let count = self.digests.len() / self.format.digest();
        self.digests.extend(self.mean.values().map(|mean| mean as f32));
        self.digests.push(count as f32);
        let chunk = &mut self.chunk[..self.filled + self.digests.len()];
        chunk[self.filled..].copy_from_slice(&self.digests);
        Some(chunk)
    }

    fn draw(&mut self) {
        let Self { chain, format, weights, medians, mean, chunk, filled, digests } = self;
        let row = &mut chunk[*filled..][..format.row];
        if chain.drawn().is_multiple_of(format.stride) {
            *filled += format.row;
        }
        chain.draw(row);
        mean.add(row);
        let slot = format.row / format.groups;
        let density = |group: usize| &row[group * slot..];
        let mut norms = [0.0; MAX_GROUPS];
        for (group, &median) in medians.iter().enumerate() {
            norms[group] = norm(weights, density(group));
            let first_trace = density(group)[weights.len()];
            digests.extend([density(group)[median], first_trace]);
        }
        for &(a, b) in &format.pairs {
            let distance = between(weights, density(a), density(b));
            let relative = distance / (norms[a] + norms[b]).max(f64::MIN_POSITIVE);
            digests.extend([distance as f32, relative as f32]);
        }
    }
}
