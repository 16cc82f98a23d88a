//! How many values it would take: studies of many sizes are simulated, and each is judged by the
//! real decision rule. See `docs/planning.md`.

mod assumed;
pub mod chart;
mod copula;
mod curve;
mod marginal;
mod posterior;
mod replicate;
mod request;
mod result;
mod rule;
mod scenario;
mod search;
mod words;

pub use request::*;
pub use result::*;
pub use rule::without_densities;

use crate::data::Group;
use crate::schedule::{Batch, Outcome, Schedule, Seat, Task, drive};
use crate::settings::Settings;
use replicate::{Protocol, Replicate};
use scenario::Prospect;
use search::Search;
use std::sync::Arc;

/// What is known of the populations.
pub enum Basis {
    /// Two groups, or one to compare with a fixed value.
    Pilot(Vec<Group>),
    Assumed(Assumptions),
}

/// A whole plan on this thread.
pub fn sample_size(basis: Basis, aim: Aim, settings: &Settings) -> Result<SampleSize, PlanError> {
    let mut planner = Planner::new(basis, aim, settings)?;
    drive(&mut planner)?;
    Ok(planner.advice())
}

/// Hands out rounds of simulated studies. A round is placed by all earlier ones, and so the answer
/// does not depend on the order in which its studies end.
pub struct Planner {
    aim: Aim,
    settings: Settings,
    prospect: Prospect,
    protocol: Arc<Protocol>,
    search: Search,
    round: Batch<Replicate>,
}

impl Planner {
    pub fn new(basis: Basis, aim: Aim, settings: &Settings) -> Result<Self, PlanError> {
        aim.validate()?;
        settings.validate()?;
        let prospect = match basis {
            Basis::Pilot(groups) => posterior::prospect(groups, &aim, settings)?,
            Basis::Assumed(assumptions) => assumed::prospect(&assumptions, &aim, settings)?,
        };
        let protocol = Arc::new(Protocol::new(&prospect, &aim, settings));
        let search = Search::new(aim, protocol.effort(&prospect));
        let round = Batch::from_iter([]);
        let mut planner =
            Self { aim, settings: settings.clone(), prospect, protocol, search, round };
        if planner.prospect.obstacle.is_none() {
            planner.begin_round();
        }
        Ok(planner)
    }

    fn begin_round(&mut self) {
        let (first, scenarios) = (self.search.studies(), &self.prospect.scenarios);
        let replicate = |(&size, index): (&usize, usize)| Replicate {
            protocol: self.protocol.clone(),
            scenario: scenarios[index % scenarios.len()].clone(),
            size,
            index,
        };
        self.round = self.search.next_round().iter().zip(first..).map(replicate).collect();
    }

    /// Those of the rounds that are over.
    pub fn studies(&self) -> usize {
        self.search.studies()
    }

    /// From the rounds that are over.
    pub fn advice(&self) -> SampleSize {
        let (prospect, finding) = (&self.prospect, self.search.finding());
        let mut advice = SampleSize {
            n: finding.n,
            interval: finding.interval,
            chance: finding.chance,
            obstacle: prospect.obstacle.or(finding.obstacle),
            goal: self.aim.goal,
            power: self.aim.power,
            more: self.aim.more,
            plausibility: prospect.plausibility,
            design: prospect.layout.design,
            values_per_unit: prospect.layout.values_per_unit,
            curve: finding.curve,
            studies: self.search.studies(),
            progress: self.search.progress(),
            done: self.round.outputs().is_empty(),
            ..SampleSize::default()
        };
        words::describe(&mut advice, prospect, &self.settings);
        advice
    }
}

impl Schedule for Planner {
    type Executor = <Batch<Replicate> as Schedule>::Executor;

    fn next(&mut self, seat: Seat) -> Option<Task<Self>> {
        self.round.next(seat)
    }

    fn accept(&mut self, outcome: Outcome<Self>) -> Result<(), crate::compare::CompareError> {
        self.round.accept(outcome)?;
        if let Some(endings) = self.round.take_outputs() {
            self.search.accept(endings);
            self.begin_round();
        }
        Ok(())
    }
}
