//! A schedule with executors on several threads, between which tasks and outcomes pass as bytes.

use super::{Error, Executor, OutOfTime, Schedule, Seat, Task, decode, encode};

/// An executor on another thread has its next task waiting, so that it works on while its last
/// outcome travels.
const REMOTE_TASKS: usize = 2;

/// Work for the driver to pass on.
pub enum Order {
    /// Call [`Dispatcher::work`].
    Work,
    /// Let that remote executor [`perform`] the task, and [`Dispatcher::accept`] what it gives.
    Send { executor: usize, task: Vec<u8> },
}

/// Every call returns the orders that follow from it. When none is open, the work is over.
pub struct Dispatcher<S: Schedule> {
    pub schedule: S,
    /// How many tasks each remote executor has.
    pending: Vec<usize>,
    /// The executor on the schedule's own thread, whose data need not travel, with its next task.
    local: Option<(S::Executor, Option<Task<S>>)>,
}

impl<S: Schedule> Dispatcher<S> {
    pub fn new(schedule: S) -> Self {
        Self { schedule, pending: Vec::new(), local: None }
    }

    pub fn begin(&mut self, remote: usize, local: bool) -> Result<Vec<Order>, Error<S>> {
        self.pending = vec![0; remote];
        self.local = local.then(Default::default);
        self.orders()
    }

    pub fn work(&mut self, out_of_time: OutOfTime) -> Result<Vec<Order>, Error<S>> {
        if let Some((executor, task)) = &mut self.local
            && let Some(task) = task.take()
        {
            self.schedule.accept(executor.perform(task, out_of_time)?)?;
        }
        self.orders()
    }

    pub fn accept(&mut self, executor: usize, outcome: &[u8]) -> Result<Vec<Order>, Error<S>> {
        self.pending[executor] -= 1;
        self.schedule.accept(decode(outcome)?)?;
        self.orders()
    }

    /// Gives every executor one task before any gets a second. The local one has the last seat,
    /// and so the smallest share of whatever is dealt out in turn.
    fn orders(&mut self) -> Result<Vec<Order>, Error<S>> {
        let count = self.pending.len() + usize::from(self.local.is_some());
        let mut orders = Vec::new();
        for most in 1..=REMOTE_TASKS {
            for (index, pending) in self.pending.iter_mut().enumerate() {
                if *pending < most
                    && let Some(task) = self.schedule.next(Seat { index, count })
                {
                    *pending += 1;
                    orders.push(Order::Send { executor: index, task: encode(&task)? });
                }
            }
            if let Some((_, task @ None)) = &mut self.local {
                *task = self.schedule.next(Seat { index: count - 1, count });
                orders.extend(task.is_some().then_some(Order::Work));
            }
        }
        Ok(orders)
    }
}

/// What a remote executor does with a task's bytes.
pub fn perform<E: Executor>(
    executor: &mut E,
    task: &[u8],
    out_of_time: OutOfTime,
) -> Result<Vec<u8>, E::Error> {
    Ok(encode(&executor.perform(decode(task)?, out_of_time)?)?)
}
