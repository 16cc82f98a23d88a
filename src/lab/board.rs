//! Any experiment as a schedule of jobs, with its outcomes as bytes that can pass between threads.

use super::experiment::Experiment;
use super::report::Report;
use super::state::{Page, State};
use super::{explore, inference, studies};
use crate::compare::CompareError;
use crate::schedule::{Batch, Job, Outcome, Schedule, Seat, Task, decode, encode};
use serde::{Deserialize, Serialize};

type Outcomes<'a> = &'a [Option<Vec<u8>>];

/// An [`Experiment`] without the type of its outcome.
struct Erased {
    jobs: fn(&State) -> usize,
    run: fn(&State, usize) -> Result<Vec<u8>, CompareError>,
    report: fn(&State, Outcomes) -> Result<Report, CompareError>,
}

impl Erased {
    fn new<E: Experiment>() -> Self {
        Self {
            jobs: E::jobs,
            run: |state, job| Ok(encode(&E::run(state, job)?)?),
            report: |state, outcomes| {
                let decoded = outcomes.iter().map(|it| it.as_deref().map(decode).transpose());
                Ok(E::report(state, &decoded.collect::<Result<Vec<_>, _>>()?))
            },
        }
    }

    fn of(page: Page) -> Self {
        match page {
            Page::Learn => Self::new::<explore::learn::Learn>(),
            Page::Inside => Self::new::<explore::inside::Inside>(),
            Page::Frequentist => Self::new::<explore::frequentist::Frequentist>(),
            Page::Rivals => Self::new::<explore::rivals::Rivals>(),
            Page::Mice => Self::new::<inference::mice::Mice>(),
            Page::Significance => Self::new::<inference::significance::Significance>(),
            Page::Accuracy => Self::new::<studies::accuracy::Accuracy>(),
            Page::Similarity => Self::new::<studies::similarity::Similarity>(),
            Page::Mixture => Self::new::<studies::mixture::Mixture>(),
        }
    }
}

/// One job of the experiment that a settled state names.
#[derive(Serialize, Deserialize)]
pub struct Trial {
    state: State,
    job: usize,
}

impl Job for Trial {
    /// With its job.
    type Output = (usize, Vec<u8>);
    type Error = CompareError;

    fn run(self) -> Result<Self::Output, CompareError> {
        Ok((self.job, (Erased::of(self.state.page).run)(&self.state, self.job)?))
    }
}

/// The outcomes so far of the experiment that a settled state names.
pub struct Board {
    state: State,
    outcomes: Vec<Option<Vec<u8>>>,
    missing: Batch<Trial>,
}

impl Board {
    pub fn new(state: State) -> Self {
        let outcomes = vec![None; (Erased::of(state.page).jobs)(&state)];
        let mut board = Self { state, outcomes, missing: Batch::from_iter([]) };
        board.resume();
        board
    }

    /// After a stop: hands out again the jobs whose outcomes never came.
    pub fn resume(&mut self) {
        let jobs = (0..self.jobs()).filter(|&job| self.outcomes[job].is_none());
        self.missing = jobs.map(|job| Trial { state: self.state.clone(), job }).collect();
    }

    pub fn jobs(&self) -> usize {
        self.outcomes.len()
    }

    pub fn done(&self) -> usize {
        self.outcomes.iter().flatten().count()
    }

    pub fn report(&self) -> Result<Report, CompareError> {
        (Erased::of(self.state.page).report)(&self.state, &self.outcomes)
    }
}

impl Schedule for Board {
    type Executor = <Batch<Trial> as Schedule>::Executor;

    fn next(&mut self, seat: Seat) -> Option<Task<Self>> {
        self.missing.next(seat)
    }

    fn accept(&mut self, (_, (job, outcome)): Outcome<Self>) -> Result<(), CompareError> {
        self.outcomes[job] = Some(outcome);
        Ok(())
    }
}
