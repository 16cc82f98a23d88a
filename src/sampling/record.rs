//! The draws of a run, stored by chain and index, so that the order of their arrival is no matter.

use super::chunk::Chunk;
use super::plan::Plan;
use crate::estimator::Draws;

/// Fewer draws a chain than this are not worth showing.
const LEAST_SHOWN: usize = 10;

pub struct Record {
    plan: Plan,
    /// All that each chain has sent.
    chunks: Vec<Chunk>,
}

impl Record {
    pub fn new(plan: Plan) -> Self {
        Self { chunks: vec![Chunk::new(&plan); plan.chains], plan }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Takes a chain's next chunk.
    pub fn accept(&mut self, chain: usize, chunk: Chunk) {
        self.chunks[chain].append(chunk);
    }

    /// Forgets all draws.
    pub fn clear(&mut self) {
        self.chunks.fill(Chunk::new(&self.plan));
    }

    pub fn has_all_of(&self, chain: usize) -> bool {
        self.chunks[chain].drawn == self.plan.chain_length(chain)
    }

    fn arrived(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.drawn).sum()
    }

    /// The share of this round's draws that have come.
    pub fn progress(&self) -> f64 {
        self.arrived() as f64 / self.plan.draws as f64
    }

    /// How many of a chain's draws count. While chains run, that is what the slowest has.
    fn length(&self, chain: usize) -> usize {
        if self.progress() == 1.0 {
            self.chunks[chain].drawn
        } else {
            self.chunks.iter().map(|chunk| chunk.drawn).min().unwrap_or(0)
        }
    }

    /// Whether every chain has given enough draws for a summary.
    pub fn is_worth_showing(&self) -> bool {
        self.draws() >= LEAST_SHOWN * self.plan.chains
    }

    pub fn draws(&self) -> usize {
        (0..self.plan.chains).map(|chain| self.length(chain)).sum()
    }

    /// The draws of one quantity, chain after chain.
    pub fn draws_of(&self, quantity: impl Fn(&Chunk) -> &[f32]) -> Vec<f32> {
        let of_chain = |(chain, chunk)| &quantity(chunk)[..self.length(chain)];
        self.chunks.iter().enumerate().map(of_chain).collect::<Vec<_>>().concat()
    }

    /// A group's mean density at the nodes, over all draws that have come.
    pub fn mean(&self, group: usize) -> Vec<f64> {
        let mut mean = vec![0.0; self.plan.grid.size()];
        for chunk in &self.chunks {
            let share = chunk.drawn as f64 / self.arrived() as f64;
            let its = &chunk.groups[group].mean;
            mean.iter_mut().zip(its).for_each(|(mean, &its)| *mean += share * f64::from(its));
        }
        mean
    }

    /// A chain's stored draws of a group, and the index in the chain of each that counts.
    pub fn stored(
        &self,
        chain: usize,
        group: usize,
    ) -> (&Draws, impl Iterator<Item = usize> + use<>) {
        (
            &self.chunks[chain].groups[group].stored,
            (0..self.length(chain)).step_by(self.plan.stride()),
        )
    }
}
