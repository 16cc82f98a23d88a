//! A blocked Gibbs sampler whose state is the random mixing measure itself.

use super::allocation::{Allocation, Cluster};
use super::bins::Bins;
use super::likelihood::Likelihood;
use super::newton::Newton;
use super::prior::Process;
use super::split_merge::split_or_merge;
use super::{Component, FastRng, Model};
use crate::data::{Grid, Support};
use crate::estimator::raster::Raster;
use crate::estimator::{Draw, Estimator, StepError};
use crate::rng::{BadShape, Rng, gamma};
use rand::{RngExt, SeedableRng};
use rand_distr::Exp1;

/// The stick is broken until what is left would get this many values; one component takes that.
const LAST_PIECE: f64 = 0.05;
/// Splits and merges concern the components that would get this many values.
const LEAST_SPLIT: f64 = 0.5;
/// Up to this many values Gibbs steps mix well, and other moves repay little of their cost. Warm-up
/// starts from as many.
const MODERATE: f64 = 1500.0;
const MOST_EMPTY_COMPONENTS: usize = 64;

pub struct Sampler {
    cells: Bins,
    likelihood: Likelihood,
    allocation: Allocation,
    newton: Newton,
    warmup_left: usize,
    process: Process,
    components: Vec<Component>,
    raster: Raster,
    /// The share of the values in play. A large sample is taken in by degrees during warm-up,
    /// since components form and dissolve far more easily among few values.
    share: f64,
    growth: f64,
    rng: FastRng,
}

impl Sampler {
    pub fn new(model: &Model, grid: &Grid, mut rng: Rng) -> Result<Self, BadShape> {
        let map = |at| model.warp.map(at);
        let share = (MODERATE / model.cells.total()).min(1.0);
        let mut sampler = Self {
            cells: model.cells.clone(),
            likelihood: Likelihood::new(&model.cells, share),
            newton: Newton::new(),
            warmup_left: model.warmup(),
            allocation: Allocation::default(),
            process: Process::new(model.prior),
            components: Vec::new(),
            raster: if grid.is_rounded() {
                Raster::new(grid, Support::default(), map).with_open_ends()
            } else if model.warp.has_poles() {
                Raster::new(grid, grid.support(), map).averaged()
            } else {
                Raster::new(grid, grid.support(), map)
            },
            share,
            growth: share.powf(-1.0 / (0.6 * model.warmup() as f64)),
            rng: FastRng::from_rng(&mut rng),
        };
        sampler.scatter();
        sampler.draw_measure()?;
        Ok(sampler)
    }

    /// Starts from a random number of clusters, cut at random places.
    fn scatter(&mut self) {
        let sites = self.cells.places();
        let chance = self.rng.random_range(4.0..16.0) / sites.len() as f64;
        let mut rest = &sites[..];
        while !rest.is_empty() {
            let length = (1..rest.len()).find(|_| self.rng.random::<f64>() < chance);
            let (run, later) = rest.split_at(length.unwrap_or(rest.len()));
            rest = later;
            let (first, last) = (f64::from(run[0].at), f64::from(run[run.len() - 1].at));
            let mean = first.midpoint(last);
            let variance = (last - first).powi(2) / 8.0 + f64::from(run[0].variance) + 1e-4;
            let count =
                (self.cells.total() * self.share * run.len() as f64 / sites.len() as f64).ceil();
            let component = Component { weight: count, mean, variance };
            self.allocation.clusters.push(Cluster {
                component,
                count,
                mean,
                squares: count * variance,
            });
        }
    }

    /// Given the clusters, the measure is a Dirichlet mix of their atoms and a fresh draw from
    /// the process.
    fn draw_measure(&mut self) -> Result<(), BadShape> {
        let Self { process, components, rng, .. } = self;
        process.update(&self.allocation.clusters, components, rng)?;
        // Weights are as yet on the scale of counts. With the heavy ones first, allocation ends early.
        for next in 1..components.len() {
            let place =
                components[..next].partition_point(|other| other.weight > components[next].weight);
            components[place..=next].rotate_right(1);
        }
        let mut stick = gamma(process.concentration, rng)?;
        let total = stick + Component::total_weight(components);
        for _ in 1..MOST_EMPTY_COMPONENTS {
            if stick < LAST_PIECE {
                break;
            }
            let kept = (-rng.sample::<f64, _>(Exp1) / process.concentration).exp();
            components.push(process.draw(stick * (1.0 - kept), rng)?);
            stick *= kept;
        }
        components.push(process.draw(stick, rng)?);
        components.iter_mut().for_each(|component| component.weight /= total);
        Ok(())
    }
}

impl Estimator for Sampler {
    fn step(&mut self) -> Result<(), StepError> {
        if self.share < 1.0 {
            self.share = (self.share * self.growth).min(1.0);
            self.likelihood = Likelihood::new(&self.cells, self.share);
        }
        let Self { likelihood, process, components, rng, .. } = self;
        let least_weight = LEAST_SPLIT / likelihood.n;
        let large = likelihood.n > MODERATE;
        likelihood.set(components);
        for _ in 0..if large { 12 } else { 6 } {
            split_or_merge(components, least_weight, likelihood, process, rng);
        }
        if large {
            let accepted = self.newton.step(components, likelihood, process, rng);
            if let Some(accepted) = accepted.filter(|_| self.warmup_left > 0) {
                self.newton.adapt(accepted);
            }
        }
        self.warmup_left = self.warmup_left.saturating_sub(1);
        self.allocation.draw(components, likelihood, rng);
        Ok(self.draw_measure()?)
    }

    fn draw(&mut self, draw: &mut Draw) -> Result<(), StepError> {
        draw.density.fill(0.0);
        for Component { weight, mean, variance } in &self.components {
            self.raster.add(*mean, variance.sqrt(), *weight, &mut draw.density);
        }
        let [alpha, m1, k0, psi1] = self.process.traces();
        draw.traces = [self.allocation.clusters.len() as f64, alpha, m1, k0, psi1]
            .map(|value| (value as f32).clamp(f32::MIN, f32::MAX));
        Ok(())
    }
}
