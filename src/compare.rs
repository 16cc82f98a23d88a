//! A comparison as one state machine: it checks the input, hands out the pilot fits, and then the
//! chains' draws.

use crate::data::Group;
use crate::data::check::DataError;
use crate::estimator::StepError;
use crate::estimator::pilot::Pilot;
use crate::result::{Comparison, PairResult};
pub use crate::sampling::plan::Detail;
use crate::sampling::round::Rounds;
use crate::schedule::{
    Batch, Executor, MessageError, OutOfTime, Outcome, Schedule, Seat, Task, drive,
};
use crate::settings::{MAX_DISTANCES, MAX_KEPT_VALUES, Method, Settings, SettingsError};
use crate::setup::Setup;
use crate::setup::planning::{self, Planning};
use crate::summary::Summariser;
use crate::summary::layout::Layout;
use serde::{Deserialize, Serialize};
use thiserror::Error;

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

impl From<MessageError> for CompareError {
    fn from(error: MessageError) -> Self {
        Self::Step(error.into())
    }
}

/// A whole comparison on this thread.
pub fn compare(groups: Vec<Group>, settings: &Settings) -> Result<Comparison, CompareError> {
    let mut run = Run::new(groups, settings.clone())?;
    drive(&mut run)?;
    Ok(run.summary().expect("a finished run has all its draws"))
}

/// The pairs alone, sooner: with their verdicts, effects and deciding draws, but no words, no
/// bands and no measure that only describes.
pub fn verdicts(groups: Vec<Group>, settings: &Settings) -> Result<Vec<PairResult>, CompareError> {
    let mut run = Run::with_detail(groups, settings.clone(), Detail::Verdicts)?;
    drive(&mut run)?;
    Ok(run.summariser().expect("a finished run has all its draws").verdicts())
}

/// What belongs to the one stage of a run or to the other.
#[derive(Serialize, Deserialize)]
pub enum Stage<Fitting, Sampling> {
    Fitting(Fitting),
    Sampling(Sampling),
}

pub struct Run {
    setup: Setup,
    layout: Layout,
    detail: Detail,
    planning: Planning,
    stage: Stage<Batch<Pilot>, Rounds>,
}

impl Run {
    pub fn new(groups: Vec<Group>, settings: Settings) -> Result<Self, CompareError> {
        let detail = if settings.keep_draws { Detail::EveryDraw } else { Detail::Summary };
        Self::with_detail(groups, settings, detail)
    }

    fn with_detail(
        groups: Vec<Group>,
        settings: Settings,
        detail: Detail,
    ) -> Result<Self, CompareError> {
        settings.validate()?;
        let setup = Setup::new(groups, settings)?;
        let most_draws = MAX_DISTANCES / setup.pairs.len().max(1);
        if setup.settings.draws > most_draws {
            return Err(CompareError::TooManyDraws(setup.groups.len(), most_draws));
        }
        let layout = Layout::new(&setup);
        let most_kept = MAX_KEPT_VALUES / (setup.groups.len() * layout.x.len());
        if detail == Detail::EveryDraw && setup.settings.draws > most_kept {
            return Err(CompareError::TooManyKept(most_kept));
        }
        let (mut planning, pilots) = Planning::new(&setup);
        let stage = next_stage(&setup, &mut planning, pilots, detail);
        Ok(Self { setup, layout, detail, planning, stage })
    }

    /// A rough first estimate, for the methods whose own first draws take a while.
    pub fn sketch(&self) -> Result<Option<Comparison>, CompareError> {
        if matches!(self.setup.settings.method, Method::Fourier | Method::Kde) {
            return Ok(None);
        }
        let mut rounds = Rounds::new(planning::sketch(&self.setup));
        drive(&mut rounds)?;
        let summariser = Summariser::new(&self.setup, &self.layout, &rounds.record, None);
        Ok(Some(Comparison { progress: 0.0, ..summariser.comparison() }))
    }

    /// The result so far, once every chain has given some draws.
    pub fn summary(&self) -> Option<Comparison> {
        Some(self.summariser()?.comparison())
    }

    fn summariser(&self) -> Option<Summariser<'_>> {
        let Stage::Sampling(Rounds { record, checks, .. }) = &self.stage else { return None };
        record
            .is_worth_showing()
            .then(|| Summariser::new(&self.setup, &self.layout, record, checks.as_ref()))
    }
}

/// The pilot fits or, when there are no more, the chains.
fn next_stage(
    setup: &Setup,
    planning: &mut Planning,
    pilots: Vec<Pilot>,
    detail: Detail,
) -> Stage<Batch<Pilot>, Rounds> {
    if pilots.is_empty() {
        Stage::Sampling(Rounds::new(std::mem::take(planning).into_plan(setup, detail)))
    } else {
        Stage::Fitting(pilots.into_iter().collect())
    }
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
                    let pilots = self.planning.accept(&self.setup, fits);
                    self.stage = next_stage(&self.setup, &mut self.planning, pilots, self.detail);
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
