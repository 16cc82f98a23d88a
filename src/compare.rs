//! A comparison as one state machine: it checks the input, hands out the pilot fits, and then the
//! chains' draws.

use crate::data::Group;
use crate::data::groups::{DataError, Groups};
use crate::estimator::pilot::Pilot;
use crate::estimator::{StepError, planner};
use crate::result::Comparison;
use crate::sampling::plan::{Plan, pairs};
use crate::sampling::round::Rounds;
use crate::schedule::{Batch, Executor, OutOfTime, Outcome, Schedule, Seat, Task, drive};
use crate::settings::{MAX_DISTANCES, MAX_KEPT_VALUES, Method, Settings, SettingsError};
use crate::summary::{setup::Setup, summarise};
use serde::{Deserialize, Serialize};
use thiserror::Error;

const SKETCH_DRAWS: usize = 200;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum CompareError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("{0} groups allow at most {1} draws.")]
    TooManyDraws(usize, usize),
    #[error("With keepDraws, these groups allow at most {0} draws.")]
    TooManyKept(usize),
    #[error(transparent)]
    Step(#[from] StepError),
}

impl From<postcard::Error> for CompareError {
    fn from(error: postcard::Error) -> Self {
        Self::Step(error.into())
    }
}

/// A whole comparison on this thread.
pub fn compare(groups: Vec<Group>, settings: &Settings) -> Result<Comparison, CompareError> {
    let mut run = Run::new(groups, settings.clone())?;
    drive(&mut run)?;
    Ok(run.summary().expect("a finished run has all its draws"))
}

/// What belongs to the one stage of a run or to the other.
#[derive(Serialize, Deserialize)]
pub enum Stage<Fitting, Sampling> {
    Fitting(Fitting),
    Sampling(Sampling),
}

pub struct Run {
    setup: Setup,
    stage: Stage<Batch<Pilot>, Box<Rounds>>,
}

impl Run {
    pub fn new(groups: Vec<Group>, settings: Settings) -> Result<Self, CompareError> {
        settings.validate()?;
        let groups = Groups::new(groups, &settings)?;
        let count = groups.names.len();
        let most_draws = MAX_DISTANCES / pairs(count).len().max(1);
        if settings.draws > most_draws {
            return Err(CompareError::TooManyDraws(count, most_draws));
        }
        let mut setup = Setup::new(groups, settings);
        Ok(Self { stage: next_stage(&mut setup)?, setup })
    }

    /// A rough first estimate, for the methods whose own first draws take a while.
    pub fn sketch(&self) -> Result<Option<Comparison>, CompareError> {
        let Setup { frame, planner, settings, .. } = &self.setup;
        if matches!(settings.method, Method::Fourier | Method::Kde) {
            return Ok(None);
        }
        let settings = Settings { draws: SKETCH_DRAWS, chains: 1, ..settings.clone() };
        let part = planner::sketch(frame, &planner.grid);
        let mut rounds = Rounds::new(Plan::new(frame, &planner.grid, vec![part], &settings));
        drive(&mut rounds)?;
        Ok(Some(Comparison { progress: 0.0, ..summarise(&self.setup, &rounds.record, None) }))
    }

    /// The result so far, once every chain has given some draws.
    pub fn summary(&self) -> Option<Comparison> {
        let Stage::Sampling(rounds) = &self.stage else { return None };
        let Rounds { record, checks, .. } = &**rounds;
        record.is_worth_showing().then(|| summarise(&self.setup, record, checks.as_ref()))
    }
}

/// The planner's next fits or, when it needs no more, the chains.
fn next_stage(setup: &mut Setup) -> Result<Stage<Batch<Pilot>, Box<Rounds>>, CompareError> {
    let Setup { frame, planner, settings, .. } = setup;
    let pilots = planner.jobs(frame, settings);
    if !pilots.is_empty() {
        return Ok(Stage::Fitting(pilots.into_iter().collect()));
    }
    let parts = planner.take_parts();
    let plan = Plan::new(frame, &planner.grid, parts, settings);
    let most_kept = MAX_KEPT_VALUES / plan.draw_size();
    if settings.keep_draws && plan.draws > most_kept {
        return Err(CompareError::TooManyKept(most_kept));
    }
    Ok(Stage::Sampling(Box::new(Rounds::new(plan))))
}

impl Schedule for Run {
    type Executor = RunExecutor;

    fn next(&mut self, seat: Seat) -> Option<Task<Self>> {
        match &mut self.stage {
            Stage::Fitting(batch) => batch.next(seat).map(Stage::Fitting),
            Stage::Sampling(rounds) => rounds.next(seat).map(Stage::Sampling),
        }
    }

    fn accept(&mut self, outcome: Outcome<Self>) -> Result<(), CompareError> {
        match (&mut self.stage, outcome) {
            (Stage::Fitting(batch), Stage::Fitting(fit)) => {
                batch.accept(fit)?;
                if let Some(fits) = batch.take_outputs() {
                    self.setup.planner.accept(&self.setup.frame, fits);
                    self.stage = next_stage(&mut self.setup)?;
                }
            }
            (Stage::Sampling(rounds), Stage::Sampling(chunk)) => rounds.accept(chunk)?,
            _ => unreachable!("a stage ends only when all its tasks are done"),
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct RunExecutor {
    fitting: <Batch<Pilot> as Schedule>::Executor,
    sampling: <Rounds as Schedule>::Executor,
}

impl Executor for RunExecutor {
    type Task = Stage<Task<Batch<Pilot>>, Task<Rounds>>;
    type Outcome = Stage<Outcome<Batch<Pilot>>, Outcome<Rounds>>;
    type Error = CompareError;

    fn perform(
        &mut self,
        task: Self::Task,
        out_of_time: OutOfTime,
    ) -> Result<Self::Outcome, CompareError> {
        Ok(match task {
            Stage::Fitting(pilot) => Stage::Fitting(self.fitting.perform(pilot, out_of_time)?),
            Stage::Sampling(advance) => {
                Stage::Sampling(self.sampling.perform(advance, out_of_time)?)
            }
        })
    }
}
