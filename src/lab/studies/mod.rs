//! The simulation studies of both papers. Each job is one data set.

pub mod accuracy;
pub mod mixture;
pub mod similarity;

use super::state::State;
use crate::data::Sample;
use crate::number::count;

/// The size of every simulated sample in the thesis.
const THESIS_N: usize = 50;

/// A mean over data sets.
#[derive(Clone, Copy, Debug)]
pub struct Average {
    pub mean: f64,
    /// Of one data set.
    pub sd: f64,
    pub count: usize,
}

impl Average {
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let sample = Sample::new(values.collect());
        (!sample.is_empty()).then(|| Self {
            mean: sample.mean(),
            sd: sample.sd(),
            count: sample.len(),
        })
    }

    pub fn standard_error(self) -> f64 {
        self.sd / (self.count as f64).sqrt()
    }

    fn in_words(self) -> String {
        format!("{:.3} ± {:.3}", self.mean, self.standard_error())
    }
}

/// A cell of a table whose value has not come yet.
fn or_pending(text: Option<String>) -> String {
    text.unwrap_or_else(|| "…".into())
}

/// The outcomes so far of one of `kinds` kinds of job that take turns.
fn of_kind<T>(
    outcomes: &[Option<T>],
    kind: usize,
    kinds: usize,
) -> impl Iterator<Item = &T> + Clone {
    outcomes.iter().skip(kind).step_by(kinds).flatten()
}

/// The outcomes so far, each with its job.
fn done<T>(outcomes: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> {
    outcomes.iter().enumerate().filter_map(|(job, outcome)| Some((job, outcome.as_ref()?)))
}

/// `design` is that of the whole study, which may not have come yet.
fn summary<T>(state: &State, outcomes: &[Option<T>], design: String) -> Vec<String> {
    let design = match done(outcomes).count() {
        all if all == outcomes.len() => design,
        some => {
            format!("{} of {} done so far, out of {design}", count(some), count(outcomes.len()))
        }
    };
    vec![design, format!("seed {}", state.seed)]
}
