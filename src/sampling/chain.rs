//! One chain over all groups. Its draws depend on the plan and its index, not on how they are
//! cut into chunks.

use super::plan::{Plan, Selector};
use crate::estimator::{Draw, Estimator, Model, StepError};
use crate::rng::{FastRng, Purpose, Rng, gamma, stream};
use crate::schedule::OutOfTime;
use rand::SeedableRng;
use std::sync::Arc;

/// Steps or draws between looks at the clock.
pub const BATCH: usize = 16;

struct Sampler {
    estimator: Box<dyn Estimator>,
    warmup_left: usize,
}

/// One group's state in a chain.
struct GroupState {
    /// One for each part.
    samplers: Vec<Sampler>,
    /// The present shares of the point masses and, last, of the rest.
    shares: Vec<f32>,
    rng: FastRng,
    /// Steps per draw.
    thinning: usize,
    /// See `Dependence::draw`.
    target: f64,
}

impl GroupState {
    /// From the Dirichlet posterior under Jeffreys' prior.
    fn draw_shares(&mut self, tallies: &[f64]) -> Result<(), StepError> {
        if tallies.len() > 1 {
            for (share, tally) in self.shares.iter_mut().zip(tallies) {
                *share = gamma(tally + 0.5, &mut self.rng)? as f32;
            }
            let total: f32 = self.shares.iter().sum();
            self.shares.iter_mut().for_each(|share| *share /= total);
        }
        Ok(())
    }
}

pub struct Chain {
    plan: Arc<Plan>,
    selectors: Vec<Selector>,
    drawn: usize,
    groups: Vec<GroupState>,
    /// For each pair, its two samplers around the pooled density, or none.
    pooled: Vec<Vec<Sampler>>,
    rng: Rng,
}

impl Chain {
    pub fn new(plan: Arc<Plan>, index: usize) -> Result<Self, StepError> {
        let start = |model: &Model, purpose: Purpose, group: usize| {
            let grid = plan.groups[group].grid.as_ref().expect("a model is fitted on a grid");
            let estimator = model.start(grid, stream(plan.seed, purpose, group, index))?;
            Ok(Sampler { estimator, warmup_left: model.warmup() })
        };
        let mut groups = Vec::new();
        for (group, its) in plan.groups.iter().enumerate() {
            let samplers = its
                .parts
                .iter()
                .map(|part| start(&part.model, Purpose::Estimator(part.method as usize), group));
            groups.push(GroupState {
                samplers: samplers.collect::<Result<_, StepError>>()?,
                shares: vec![1.0; its.tallies.len()],
                rng: FastRng::from_rng(&mut stream(plan.seed, Purpose::Shares, group, index)),
                thinning: 1,
                target: 0.0,
            });
        }
        let mut pooled = Vec::new();
        for pair in &plan.pairs {
            let models =
                pair.iter().flat_map(|it| it.pooled.iter().map(|pooled| (it.members, &pooled.1)));
            let samplers = models.flat_map(|([a, b], models)| {
                [
                    start(&models[0], Purpose::PooledWith(b), a),
                    start(&models[1], Purpose::PooledWith(a), b),
                ]
            });
            pooled.push(samplers.collect::<Result<_, StepError>>()?);
        }
        let mut selectors = plan.selectors();
        selectors.truncate(plan.chain_length(index));
        let rng = stream(plan.seed, Purpose::Units, 0, index);
        Ok(Self { plan, selectors, drawn: 0, groups, pooled, rng })
    }

    pub fn drawn(&self) -> usize {
        self.drawn
    }

    pub fn is_done(&self) -> bool {
        self.drawn == self.selectors.len()
    }

    /// Goes on from where it is to a new set of draws, with these steps per draw for each group.
    pub fn extend(&mut self, thinning: &[usize]) {
        self.drawn = 0;
        self.groups.iter_mut().zip(thinning).for_each(|(group, &steps)| group.thinning = steps);
    }

    /// Takes warm-up steps until `out_of_time`, and returns whether all are taken.
    pub fn warm_up(&mut self, out_of_time: OutOfTime) -> Result<bool, StepError> {
        let alone = self.groups.iter_mut().flat_map(|group| &mut group.samplers);
        for sampler in alone.chain(self.pooled.iter_mut().flatten()) {
            while sampler.warmup_left > 0 {
                sampler.estimator.step()?;
                sampler.warmup_left -= 1;
                if sampler.warmup_left.is_multiple_of(BATCH) && out_of_time() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Writes each group's next draw, and returns what chose their estimators.
    pub fn draw(&mut self, draws: &mut [Draw]) -> Result<Selector, StepError> {
        let selector = self.selectors[self.drawn];
        self.drawn += 1;
        if let Some(dependence) = &self.plan.dependence {
            let targets = dependence.draw(&mut self.rng)?;
            self.groups.iter_mut().zip(targets).for_each(|(group, target)| group.target = target);
        }
        let shown = self
            .plan
            .pairs
            .first()
            .and_then(Option::as_ref)
            .filter(|_| self.plan.shows_pooled(selector));
        let members = shown.map(|pair| pair.members);
        for (group, draw) in draws.iter_mut().enumerate() {
            self.groups[group].draw_shares(&self.plan.groups[group].tallies)?;
            let source =
                match members.and_then(|members| members.iter().position(|&it| it == group)) {
                    Some(side) => Source::Pooled { pair: 0, side },
                    None => Source::Alone { part: self.plan.groups[group].part(selector) },
                };
            self.draw_from(source, group, draw)?;
        }
        Ok(selector)
    }

    /// Writes the present draw of `group` from another source.
    pub fn draw_from(
        &mut self,
        source: Source,
        group: usize,
        draw: &mut Draw,
    ) -> Result<(), StepError> {
        let GroupState { samplers, shares, thinning, target, .. } = &mut self.groups[group];
        let sampler = match source {
            Source::Alone { part } => samplers.get_mut(part),
            Source::Pooled { pair, side } => self.pooled[pair].get_mut(side),
        };
        if let Some(Sampler { estimator, .. }) = sampler {
            (0..*thinning).try_for_each(|_| estimator.step())?;
            estimator.draw(draw)?;
        }
        if let [point_masses @ .., rest] = &shares[..]
            && !point_masses.is_empty()
        {
            draw.point_masses.copy_from_slice(point_masses);
            draw.rest = *rest;
            draw.density.iter_mut().for_each(|height| *height *= rest);
        }
        if let Some(dependence) = &self.plan.dependence {
            dependence.groups[group].apply(*target, draw);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub enum Source {
    Alone { part: usize },
    Pooled { pair: usize, side: usize },
}
