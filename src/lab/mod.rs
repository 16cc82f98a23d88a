//! The classroom lab: experiments on known populations, and the studies of both papers.
//!
//! A [`State`] names an experiment. That splits into jobs, which are seeded by the state and their
//! own index and may run anywhere in any order. A [`Board`] collects their outcomes, and reports
//! on those it has.

pub mod explore;
pub mod fit;
pub mod projection;
pub mod report;
pub mod state;
pub mod studies;
pub mod truth;

use crate::compare::CompareError;
use crate::settings::SettingsError;
use report::Report;
use serde::{Serialize, de::DeserializeOwned};
use state::{Page, State};
use thiserror::Error;

#[derive(Debug, Error)]
pub enum LabError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Compare(#[from] CompareError),
    #[error("The outcome of a job is damaged: {0}")]
    Outcome(#[from] postcard::Error),
}

pub trait Experiment {
    type Outcome: Serialize + DeserializeOwned;

    fn jobs(_state: &State) -> usize {
        1
    }

    fn run(state: &State, job: usize) -> Result<Self::Outcome, CompareError>;

    /// `outcomes` has a place for each job.
    fn report(state: &State, outcomes: &[Option<Self::Outcome>]) -> Report;
}

/// Any experiment in progress, with its outcomes as bytes that can pass between threads.
pub trait Board {
    fn jobs(&self) -> usize;
    fn run(&self, job: usize) -> Result<Vec<u8>, LabError>;
    fn accept(&mut self, job: usize, outcome: &[u8]) -> Result<(), LabError>;
    fn report(&self) -> Report;
}

struct Progress<E: Experiment> {
    state: State,
    outcomes: Vec<Option<E::Outcome>>,
}

impl<E: Experiment> Board for Progress<E> {
    fn jobs(&self) -> usize {
        self.outcomes.len()
    }

    fn run(&self, job: usize) -> Result<Vec<u8>, LabError> {
        Ok(postcard::to_allocvec(&E::run(&self.state, job % self.jobs())?)?)
    }

    fn accept(&mut self, job: usize, outcome: &[u8]) -> Result<(), LabError> {
        if let Some(place) = self.outcomes.get_mut(job) {
            *place = Some(postcard::from_bytes(outcome)?);
        }
        Ok(())
    }

    fn report(&self) -> Report {
        E::report(&self.state, &self.outcomes)
    }
}

/// The experiment that `state` names, with no job done.
pub fn board(state: State) -> Result<Box<dyn Board>, LabError> {
    fn start<E: Experiment + 'static>(state: State) -> Box<dyn Board> {
        let outcomes = (0..E::jobs(&state)).map(|_| None).collect();
        Box::new(Progress::<E> { state, outcomes })
    }
    let state = state.settled()?;
    Ok(match state.page {
        Page::Learn => start::<explore::learn::Learn>(state),
        Page::Inside => start::<explore::inside::Inside>(state),
        Page::Frequentist => start::<explore::frequentist::Frequentist>(state),
        Page::Rivals => start::<explore::rivals::Rivals>(state),
        Page::Accuracy => start::<studies::accuracy::Accuracy>(state),
        Page::Similarity => start::<studies::similarity::Similarity>(state),
        Page::Mixture => start::<studies::mixture::Mixture>(state),
    })
}
