//! What a chain sends to the record. Distances are measured where the densities are drawn, so that
//! this work is shared among the workers and most densities never travel.

use super::chain::{BATCH, Chain};
use super::mean::Mean;
use super::plan::{Plan, pairs};
use crate::estimator::{Draw, Draws, StepError};
use crate::measure::{Distribution, MEASURES, PerMeasure};
use crate::schedule::OutOfTime;
use serde::{Deserialize, Serialize};

/// A group's part of some consecutive draws of a chain.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GroupChunk {
    /// Every `stride`-th draw.
    pub stored: Draws,
    /// In every draw, the density at the group's median and the first trace.
    pub monitor: Vec<f32>,
    pub first_trace: Vec<f32>,
    /// Of all the chain's densities so far.
    pub mean: Vec<f32>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chunk {
    pub drawn: usize,
    pub groups: Vec<GroupChunk>,
    pub pairs: Vec<PerMeasure<Vec<f32>>>,
}

impl Chunk {
    pub fn new(plan: &Plan) -> Self {
        let (groups, pairs) = (plan.groups(), pairs(plan.groups()).len());
        Self {
            drawn: 0,
            groups: vec![Default::default(); groups],
            pairs: vec![Default::default(); pairs],
        }
    }

    pub fn append(&mut self, later: Self) {
        self.drawn += later.drawn;
        for (group, later) in self.groups.iter_mut().zip(later.groups) {
            group.stored.append(later.stored);
            group.monitor.extend(later.monitor);
            group.first_trace.extend(later.first_trace);
            group.mean = later.mean;
        }
        for (pair, later) in self.pairs.iter_mut().zip(&later.pairs) {
            pair.each_mut()
                .into_iter()
                .zip(later.each())
                .for_each(|(all, later)| all.extend(later));
        }
    }
}

/// A chain whose draws are measured and gathered in chunks.
pub struct MeasuredChain {
    chain: Chain,
    empty: Chunk,
    stride: usize,
    widths: Vec<f32>,
    medians: Vec<usize>,
    means: Vec<Mean>,
    draws: Vec<Draw>,
    cells: Vec<Vec<f32>>,
}

impl MeasuredChain {
    pub fn new(plan: Plan, index: usize) -> Result<Self, StepError> {
        let (groups, nodes) = (plan.groups(), plan.grid.size());
        Ok(Self {
            empty: Chunk::new(&plan),
            stride: plan.stride(),
            widths: plan.weights(),
            medians: plan.medians.clone(),
            means: (0..groups).map(|_| Mean::new(nodes)).collect(),
            draws: vec![Draw::new(nodes, plan.cells() - nodes); groups],
            cells: vec![Vec::new(); groups],
            chain: Chain::new(plan, index)?,
        })
    }

    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// See [`Chain::extend`].
    pub fn extend(&mut self, thinning: Vec<usize>) {
        self.chain.extend(thinning);
        self.means = self.draws.iter().map(|draw| Mean::new(draw.density.len())).collect();
    }

    /// The draws that come before `out_of_time`, perhaps none.
    pub fn advance(&mut self, out_of_time: OutOfTime) -> Result<Chunk, StepError> {
        let mut chunk = self.empty.clone();
        let mut goes_on = self.chain.warm_up(out_of_time)?;
        while goes_on && !self.chain.is_done() {
            self.draw(&mut chunk)?;
            goes_on = !(self.chain.drawn().is_multiple_of(BATCH) && out_of_time());
        }
        for (group, mean) in chunk.groups.iter_mut().zip(&self.means) {
            group.mean = mean.values().map(|mean| mean as f32).collect();
        }
        Ok(chunk)
    }

    fn draw(&mut self, chunk: &mut Chunk) -> Result<(), StepError> {
        let is_stored = self.chain.drawn().is_multiple_of(self.stride);
        self.chain.draw(&mut self.draws)?;
        chunk.drawn += 1;
        for (index, (draw, group)) in self.draws.iter().zip(&mut chunk.groups).enumerate() {
            if is_stored {
                group.stored.push(draw);
            }
            self.means[index].add(&draw.density);
            group.monitor.push(draw.density[self.medians[index]]);
            group.first_trace.push(draw.traces[0]);
            self.cells[index].clone_from(&draw.density);
            self.cells[index].extend(&draw.point_masses);
        }
        for ((a, b), pair) in pairs(self.draws.len()).into_iter().zip(&mut chunk.pairs) {
            let [a, b] = [a, b]
                .map(|group| Distribution { density: &self.cells[group], widths: &self.widths });
            for (draws, measure) in pair.each_mut().into_iter().zip(MEASURES.each()) {
                draws.push(measure.between(a, b) as f32);
            }
        }
        Ok(())
    }
}
