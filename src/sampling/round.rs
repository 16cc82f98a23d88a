//! The chains' part of a run: rounds of draws, until the chains agree.

use super::chunk::Chunk;
use super::convergence::Checks;
use super::measured::MeasuredChain;
use super::plan::Plan;
use super::record::Record;
use crate::estimator::StepError;
use crate::schedule::{Executor, OutOfTime, Schedule, Seat};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub struct Rounds {
    pub record: Record,
    /// Steps per draw in this round, by group.
    thinning: Vec<usize>,
    /// The seats that have the plan.
    briefed: Vec<usize>,
    /// Set when the last round is over.
    pub checks: Option<Checks>,
}

/// Asks an executor for more draws of its chains.
#[derive(Serialize, Deserialize)]
pub struct Advance {
    /// The first time: the plan, and which chains are the executor's.
    brief: Option<(Arc<Plan>, Vec<usize>)>,
    thinning: Vec<usize>,
}

impl Rounds {
    pub fn new(plan: Plan) -> Self {
        let thinning = vec![1; plan.groups.len()];
        Self { record: Record::new(plan.into()), thinning, briefed: Vec::new(), checks: None }
    }
}

impl Schedule for Rounds {
    type Executor = Chains;

    /// The chains are dealt out in turn, and each stays with its executor.
    fn next(&mut self, seat: Seat) -> Option<Advance> {
        let plan = self.record.plan();
        let chains = (seat.index..plan.chains).step_by(seat.count);
        if chains.clone().all(|chain| self.record.has_all_of(chain)) {
            return None;
        }
        let is_new = !self.briefed.contains(&seat.index);
        self.briefed.extend(is_new.then_some(seat.index));
        let brief = is_new.then(|| (plan.clone(), chains.collect()));
        Some(Advance { brief, thinning: self.thinning.clone() })
    }

    fn accept(&mut self, outcome: Option<(usize, Chunk)>) -> Result<(), StepError> {
        let Some((chain, chunk)) = outcome else { return Ok(()) };
        self.record.accept(chain, chunk);
        if self.record.progress() == 1.0 {
            let checks = Checks::of(&self.record, &self.thinning);
            if checks.thinning == self.thinning {
                self.checks = Some(checks);
            } else {
                self.thinning = checks.thinning;
                self.record.clear();
            }
        }
        Ok(())
    }
}

/// One executor's chains, each with its index.
#[derive(Default)]
pub struct Chains {
    chains: Vec<(usize, MeasuredChain)>,
    thinning: Vec<usize>,
}

impl Executor for Chains {
    type Task = Advance;
    /// Draws of the chain that was furthest behind; nothing if all were done.
    type Outcome = Option<(usize, Chunk)>;
    type Error = StepError;

    fn perform(
        &mut self,
        task: Advance,
        out_of_time: OutOfTime,
    ) -> Result<Self::Outcome, StepError> {
        if let Some((plan, indices)) = task.brief {
            for index in indices {
                self.chains.push((index, MeasuredChain::new(plan.clone(), index)?));
            }
        }
        if task.thinning != self.thinning {
            self.chains.iter_mut().for_each(|(_, chain)| chain.extend(&task.thinning));
            self.thinning = task.thinning;
        }
        let running = self.chains.iter_mut().filter(|(_, it)| !it.chain().is_done());
        let behind = running.min_by_key(|(_, it)| it.chain().drawn());
        behind.map(|(index, chain)| Ok((*index, chain.advance(out_of_time)?))).transpose()
    }
}
