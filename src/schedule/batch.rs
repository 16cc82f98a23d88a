//! The simplest schedule: jobs that any executor can do, in any order.

use super::{Executor, MessageError, OutOfTime, Schedule, Seat};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::VecDeque;
use std::marker::PhantomData;

/// A pure function of its own fields.
pub trait Job: Serialize + DeserializeOwned + Send {
    type Output: Serialize + DeserializeOwned + Send;
    type Error: std::error::Error + From<MessageError>;

    fn run(self) -> Result<Self::Output, Self::Error>;
}

pub struct Batch<J: Job> {
    waiting: VecDeque<(usize, J)>,
    outputs: Vec<Option<J::Output>>,
}

impl<J: Job> Batch<J> {
    /// By job; missing where it is not done.
    pub fn outputs(&self) -> &[Option<J::Output>] {
        &self.outputs
    }

    /// The outputs in the order of the jobs, once all are done. They leave the batch.
    pub fn take_outputs(&mut self) -> Option<Vec<J::Output>> {
        let done = self.outputs.iter().all(Option::is_some);
        done.then(|| self.outputs.drain(..).flatten().collect())
    }
}

impl<J: Job> FromIterator<J> for Batch<J> {
    fn from_iter<I: IntoIterator<Item = J>>(jobs: I) -> Self {
        let waiting: VecDeque<_> = jobs.into_iter().enumerate().collect();
        Self { outputs: waiting.iter().map(|_| None).collect(), waiting }
    }
}

impl<J: Job> Schedule for Batch<J> {
    type Executor = PhantomData<J>;

    fn next(&mut self, _: Seat) -> Option<(usize, J)> {
        self.waiting.pop_front()
    }

    fn accept(&mut self, (index, output): (usize, J::Output)) -> Result<(), J::Error> {
        self.outputs[index] = Some(output);
        Ok(())
    }
}

/// Jobs need no state.
impl<J: Job> Executor for PhantomData<J> {
    type Task = (usize, J);
    type Outcome = (usize, J::Output);
    type Error = J::Error;

    fn perform(
        &mut self,
        (index, job): Self::Task,
        _: OutOfTime,
    ) -> Result<Self::Outcome, J::Error> {
        Ok((index, job.run()?))
    }
}
