//! A chain whose draws are measured and gathered in chunks.

use super::chain::{BATCH, Chain, Source};
use super::chunk::{Chunk, PairChunk};
use super::mean::Mean;
use super::plan::{Detail, Plan};
use crate::estimator::{Draw, StepError};
use crate::measure::squared::noise;
use crate::measure::{Distribution, Geometry};
use crate::schedule::OutOfTime;
use std::collections::VecDeque;
use std::sync::Arc;
use wide::f32x4;

/// The noise floor sets a draw against the one from the same estimators this many described draws
/// earlier, which is as good as independent of it.
const FLOOR_LAG: usize = 8;

/// Each group's part, or nothing for a pooled draw.
type Estimators = Option<[usize; 2]>;

/// A pair's latest differences a − b, apart for each choice of estimators.
#[derive(Clone, Default)]
struct Earlier(Vec<(Estimators, VecDeque<Vec<f32x4>>)>);

impl Earlier {
    fn add_floor(
        &mut self,
        from: Estimators,
        [a, b]: &[Distribution; 2],
        cells: &Geometry,
        chunk: &mut PairChunk,
    ) {
        let index = self.0.iter().position(|kept| kept.0 == from).unwrap_or_else(|| {
            self.0.push((from, VecDeque::new()));
            self.0.len() - 1
        });
        let kept = &mut self.0[index].1;
        if let Some(earlier) = kept.front() {
            let (squared, shift) = noise(earlier, [a, b], cells);
            chunk.floor_squared.push(squared as f32);
            chunk.floor_shift.push(shift as f32);
        }
        let oldest = if kept.len() == FLOOR_LAG { kept.pop_front() } else { None };
        let mut difference = oldest.unwrap_or_default();
        difference.clear();
        difference.extend(a.masses.iter().zip(&b.masses).map(|(&a, &b)| a - b));
        kept.push_back(difference);
    }
}

pub struct MeasuredChain {
    plan: Arc<Plan>,
    chain: Chain,
    /// Of storing and of measuring.
    strides: [usize; 2],
    /// By group.
    means: Vec<Mean>,
    draws: Vec<Draw>,
    pooled_draws: Vec<Draw>,
    /// By pair.
    earlier: Vec<Earlier>,
    placed: [Distribution; 2],
}

impl MeasuredChain {
    pub fn new(plan: Arc<Plan>, index: usize) -> Result<Self, StepError> {
        let draws: Vec<Draw> = plan.groups.iter().map(|group| group.empty_draw()).collect();
        Ok(Self {
            chain: Chain::new(plan.clone(), index)?,
            strides: [plan.storing_stride(), plan.measuring_stride()],
            means: Vec::new(),
            pooled_draws: draws.clone(),
            draws,
            earlier: vec![Earlier::default(); plan.pairs.len()],
            placed: Default::default(),
            plan,
        })
    }

    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// Starts a round: see [`Chain::extend`].
    pub fn extend(&mut self, thinning: &[usize]) {
        self.chain.extend(thinning);
        self.means = self.draws.iter().map(|draw| Mean::new(draw.density.len())).collect();
    }

    /// The draws that come before `out_of_time`, perhaps none.
    pub fn advance(&mut self, out_of_time: OutOfTime) -> Result<Chunk, StepError> {
        let mut chunk = Chunk::new(&self.plan);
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

    #[inline(never)]
    fn draw(&mut self, chunk: &mut Chunk) -> Result<(), StepError> {
        let Self { plan, chain, draws, pooled_draws, placed, .. } = self;
        let is_due =
            |stride| plan.detail != Detail::Verdicts && chain.drawn().is_multiple_of(stride);
        let [is_stored, is_described] = self.strides.map(is_due);
        let selector = chain.draw(draws)?;
        chunk.drawn += 1;
        for (index, (draw, group)) in draws.iter().zip(&mut chunk.groups).enumerate() {
            if is_stored {
                group.stored.push(draw);
            }
            self.means[index].add(&draw.density);
            let monitor = draw.density.get(plan.groups[index].median).or(draw.point_masses.first());
            group.monitor.push(monitor.copied().unwrap_or(0.0));
            group.first_trace.push(draw.traces[0]);
        }
        for (index, (pair, chunk)) in plan.pairs.iter().zip(&mut chunk.pairs).enumerate() {
            let Some(pair) = pair else { continue };
            let is_pooled = pair.is_pooled(selector);
            for (side, group) in pair.members.into_iter().enumerate() {
                let mut draw = &mut draws[group];
                if is_pooled && !plan.shows_pooled(selector) {
                    draw = &mut pooled_draws[group];
                    chain.draw_from(Source::Pooled { pair: index, side }, group, draw)?;
                }
                pair.placements[side].place(draw, &mut placed[side]);
            }
            let [a, b] = &*placed;
            if !(a.is_finite() && b.is_finite()) {
                return Err(StepError::NotFinite);
            }
            chunk.deciding.measure(a, b, &pair.geometry);
            if is_described {
                chunk.describing.measure(a, b, &pair.geometry);
                let from =
                    (!is_pooled).then(|| pair.members.map(|it| plan.groups[it].part(selector)));
                self.earlier[index].add_floor(from, placed, &pair.geometry, chunk);
            }
        }
        Ok(())
    }
}
