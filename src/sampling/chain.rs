//! One chain over all groups. Its draws depend on the plan and its index, not on how they are
//! cut into chunks.

use super::plan::Plan;
use crate::estimator::{Draw, Estimator, StepError};
use crate::rng::{Purpose, Rng, stream};
use crate::schedule::OutOfTime;
use rand::RngExt;
use rand_distr::Gamma;

/// Steps or draws between looks at the clock.
pub const BATCH: usize = 16;

struct Sampler {
    estimator: Box<dyn Estimator>,
    warmup_left: usize,
}

/// The Dirichlet posterior, under Jeffreys' prior, of one group's point masses and its rest.
struct Shares {
    gammas: Vec<Gamma<f64>>,
    rng: Rng,
}

impl Shares {
    /// Fills in the point masses and scales the density down to its share.
    fn draw(&mut self, Draw { density, point_masses: atoms, .. }: &mut Draw, atom_width: f64) {
        let parts: Vec<f64> = self.gammas.iter().map(|gamma| self.rng.sample(gamma)).collect();
        let total: f64 = parts.iter().sum();
        let rest = (parts[atoms.len()] / total) as f32;
        density.iter_mut().for_each(|value| *value *= rest);
        atoms
            .iter_mut()
            .zip(parts)
            .for_each(|(atom, part)| *atom = (part / total / atom_width) as f32);
    }
}

pub struct Chain {
    plan: Plan,
    /// By part, then by group.
    samplers: Vec<Vec<Sampler>>,
    shares: Vec<Shares>,
    turns: Vec<usize>,
    drawn: usize,
    /// Steps per draw, by group.
    thinning: Vec<usize>,
}

impl Chain {
    pub fn new(mut plan: Plan, index: usize) -> Result<Self, StepError> {
        let mut turns = plan.turns();
        turns.truncate(plan.chain_length(index));
        let samplers =
            std::mem::take(&mut plan.parts).into_iter().enumerate().map(|(part, its)| {
                let samplers = its.models.iter().enumerate().map(|(group, model)| {
                    Ok(Sampler {
                        estimator: model.start(
                            &plan.grid,
                            stream(plan.seed, Purpose::Estimator(part), group, index),
                        )?,
                        warmup_left: model.warmup(),
                    })
                });
                samplers.collect()
            });
        let shares = plan.tallies.iter().enumerate().map(|(group, tally)| Shares {
            gammas: tally.iter().flat_map(|&count| Gamma::new(count as f64 + 0.5, 1.0)).collect(),
            rng: stream(plan.seed, Purpose::Shares, group, index),
        });
        Ok(Self {
            samplers: samplers.collect::<Result<_, StepError>>()?,
            shares: shares.collect(),
            turns,
            drawn: 0,
            thinning: vec![1; plan.groups()],
            plan,
        })
    }

    pub fn drawn(&self) -> usize {
        self.drawn
    }

    pub fn is_done(&self) -> bool {
        self.drawn == self.turns.len()
    }

    /// Goes on from where it is to a new set of draws, with these steps per draw for each group.
    pub fn extend(&mut self, thinning: Vec<usize>) {
        (self.drawn, self.thinning) = (0, thinning);
    }

    /// Takes warm-up steps until `out_of_time`, and returns whether all are taken.
    pub fn warm_up(&mut self, out_of_time: OutOfTime) -> Result<bool, StepError> {
        for sampler in self.samplers.iter_mut().flatten() {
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

    /// Writes each group's next draw.
    pub fn draw(&mut self, draws: &mut [Draw]) -> Result<(), StepError> {
        let samplers = &mut self.samplers[self.turns[self.drawn]];
        for (group, draw) in draws.iter_mut().enumerate() {
            let estimator = &mut samplers[group].estimator;
            (0..self.thinning[group]).try_for_each(|_| estimator.step())?;
            estimator.draw(draw)?;
            if !draw.point_masses.is_empty() {
                self.shares[group].draw(draw, self.plan.atom_width);
            }
        }
        self.drawn += 1;
        Ok(())
    }
}
