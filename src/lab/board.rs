//! Any experiment as a batch of jobs, with its outcomes as bytes that can pass between threads.

use super::experiment::Experiment;
use super::report::Report;
use super::state::{Page, State};
use super::{explore, studies};
use crate::compare::CompareError;
use crate::schedule::{Batch, Job};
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
            run: |state, job| Ok(postcard::to_allocvec(&E::run(state, job)?)?),
            report: |state, outcomes| {
                let decoded =
                    outcomes.iter().map(|it| it.as_deref().map(postcard::from_bytes).transpose());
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
    type Output = Vec<u8>;
    type Error = CompareError;

    fn run(self) -> Result<Vec<u8>, CompareError> {
        (Erased::of(self.state.page).run)(&self.state, self.job)
    }
}

pub fn trials(state: &State) -> Batch<Trial> {
    (0..(Erased::of(state.page).jobs)(state))
        .map(|job| Trial { state: state.clone(), job })
        .collect()
}

/// On those outcomes of the state's [`trials`] that have come.
pub fn report(state: &State, outcomes: Outcomes) -> Result<Report, CompareError> {
    (Erased::of(state.page).report)(state, outcomes)
}
