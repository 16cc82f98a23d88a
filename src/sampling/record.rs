//! The draws of a run, stored by chain and index, so that the order of their arrival is no matter.

use super::chunk::Chunk;
use super::plan::Plan;
use crate::estimator::Draws;
use crate::rows::Rows;
use std::sync::Arc;

/// Fewer draws a chain than this are not worth showing.
const LEAST_SHOWN: usize = 10;

pub struct Record {
    plan: Arc<Plan>,
    /// All that each chain has sent.
    chunks: Vec<Chunk>,
}

impl Record {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self { chunks: vec![Chunk::new(&plan); plan.chains], plan }
    }

    pub fn plan(&self) -> &Arc<Plan> {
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

    /// The draws of a quantity that every draw has, chain after chain; none if no draw has it.
    pub fn draws_of(&self, quantity: impl Fn(&Chunk) -> &[f32]) -> Vec<f32> {
        let of_chain =
            |(chain, chunk)| quantity(chunk).get(..self.length(chain)).unwrap_or_default();
        self.chunks.iter().enumerate().map(of_chain).collect::<Vec<_>>().concat()
    }

    /// All that has come of a quantity that only some draws have.
    pub fn all_of(&self, quantity: impl Fn(&Chunk) -> &[f32]) -> Vec<f32> {
        self.chunks.iter().map(quantity).collect::<Vec<_>>().concat()
    }

    /// A group's mean density at the nodes, over all draws that have come.
    pub fn mean(&self, group: usize) -> Vec<f64> {
        let mut mean = vec![0.0; self.plan.groups[group].empty_draw().density.len()];
        for chunk in &self.chunks {
            let share = chunk.drawn as f64 / self.arrived() as f64;
            let its = &chunk.groups[group].mean;
            mean.iter_mut().zip(its).for_each(|(mean, &its)| *mean += share * f64::from(its));
        }
        mean
    }

    /// One part of a group's stored draws in one chain, each with the index of its draw.
    pub fn stored_in(
        &self,
        chain: usize,
        group: usize,
        part: fn(&Draws) -> &Rows,
    ) -> impl Iterator<Item = (usize, &[f32])> {
        let draws = (0..self.length(chain)).step_by(self.plan.storing_stride());
        draws.zip(part(&self.chunks[chain].groups[group].stored).iter())
    }

    /// The same, chain after chain.
    pub fn stored(&self, group: usize, part: fn(&Draws) -> &Rows) -> Vec<&[f32]> {
        (0..self.plan.chains)
            .flat_map(|chain| self.stored_in(chain, group, part))
            .map(|it| it.1)
            .collect()
    }
}
