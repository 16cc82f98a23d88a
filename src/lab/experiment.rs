//! What every page of the lab is made of.

use super::report::Report;
use super::state::State;
use crate::compare::CompareError;
use serde::{Serialize, de::DeserializeOwned};

pub trait Experiment {
    type Outcome: Serialize + DeserializeOwned;

    fn jobs(_state: &State) -> usize {
        1
    }

    fn run(state: &State, job: usize) -> Result<Self::Outcome, CompareError>;

    /// `outcomes` has a place for each job.
    fn report(state: &State, outcomes: &[Option<Self::Outcome>]) -> Report;
}
