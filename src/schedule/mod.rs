//! Work as state machines that hand out tasks and take their outcomes.
//!
//! A [`Schedule`] knows what is to be done, and an [`Executor`] does it. [`drive`] joins the two on
//! one thread; a [`Dispatcher`] joins one schedule to executors on several. Outcomes depend on
//! their tasks alone, so both give the same bits.

mod batch;
mod dispatch;
mod message;

pub use batch::{Batch, Job};
pub use dispatch::{Dispatcher, Order, perform};
pub use message::{MessageError, decode, encode};
use serde::{Serialize, de::DeserializeOwned};

/// Says whether an executor should pause and report.
pub type OutOfTime<'a> = &'a mut dyn FnMut() -> bool;

/// Performs the tasks of one schedule, in the order given. It may keep state between them.
pub trait Executor: Default + Send {
    type Task: Serialize + DeserializeOwned + Send;
    type Outcome: Serialize + DeserializeOwned;
    type Error: std::error::Error + From<MessageError>;

    fn perform(
        &mut self,
        task: Self::Task,
        out_of_time: OutOfTime,
    ) -> Result<Self::Outcome, Self::Error>;
}

pub type Task<S> = <<S as Schedule>::Executor as Executor>::Task;
pub type Outcome<S> = <<S as Schedule>::Executor as Executor>::Outcome;
pub type Error<S> = <<S as Schedule>::Executor as Executor>::Error;

/// One of a schedule's `count` executors.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub index: usize,
    pub count: usize,
}

pub trait Schedule: Send {
    type Executor: Executor;

    /// A task for that executor, which may still be at an earlier one. The work is over when no
    /// executor has a task or gets one.
    fn next(&mut self, seat: Seat) -> Option<Task<Self>>;

    fn accept(&mut self, outcome: Outcome<Self>) -> Result<(), Error<Self>>;
}

/// Runs a schedule to its end on this thread.
pub fn drive<S: Schedule>(schedule: &mut S) -> Result<(), Error<S>> {
    let mut executor = S::Executor::default();
    while let Some(task) = schedule.next(Seat { index: 0, count: 1 }) {
        schedule.accept(executor.perform(task, &mut || false)?)?;
    }
    Ok(())
}
