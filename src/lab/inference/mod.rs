//! Experiments on what a test says: one study is repeated many times, on normal values of SD 1.

pub mod mice;
pub mod significance;

use super::state::State;
use crate::chart::plot::{Axis, Ink, Mark, Plot, Ticks, extent};
use crate::compare::{CompareError, verdicts};
use crate::data::Group;
use crate::interval::Interval;
use crate::number::{at_resolution, percent};
use crate::planner::without_densities;
use crate::result::Verdict;
use crate::settings::{Settings, Tolerance};
use serde::{Deserialize, Serialize};

const JOBS: usize = 8;
const STUDIES_PER_JOB: usize = 25;
const STUDIES: usize = JOBS * STUDIES_PER_JOB;
/// The first studies have their intervals drawn.
const SHOWN: usize = 25;
const LEVEL: f64 = 0.05;

/// What one study says of the second group's mean less the first's.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Reading {
    pub interval_90: Interval,
    pub interval_95: Interval,
    /// Of Welch's t test.
    pub p_value: f64,
    /// Under the state's margin.
    pub verdict: Verdict,
}

impl Reading {
    fn of([first, second]: [Group; 2], state: &State) -> Result<Self, CompareError> {
        let tolerance = Some(Tolerance { difference: Some(state.margin), ..Tolerance::default() });
        let settings = without_densities(Settings { tolerance, ..Settings::default() });
        let pair = verdicts(vec![second, first], &settings)?.remove(0);
        let gap = &pair.effects.posterior(None).expect("numbers have a mean").difference;
        let [lower, median, upper] =
            [LEVEL / 2.0, 0.5, 1.0 - LEVEL / 2.0].map(|it| gap.quantile(it));
        Ok(Self {
            interval_90: gap.interval(),
            interval_95: Interval { median, lower, upper },
            p_value: 2.0 * gap.cdf(0.0).min(1.0 - gap.cdf(0.0)),
            verdict: pair.verdict,
        })
    }

    pub fn is_significant(&self) -> bool {
        self.p_value < LEVEL
    }

    fn p_in_words(&self) -> String {
        match self.p_value {
            ..0.001 => "p < 0.001".into(),
            p => format!("p = {}", at_resolution(p, if p < 0.1 { 0.001 } else { 0.01 })),
        }
    }
}

/// The indices of a job's studies.
fn studies_of(job: usize) -> std::ops::Range<usize> {
    job * STUDIES_PER_JOB..(job + 1) * STUDIES_PER_JOB
}

/// All studies in their order, once every job is done.
fn all<T: Copy>(outcomes: &[Option<Vec<T>>]) -> Option<Vec<T>> {
    let jobs: Option<Vec<&Vec<T>>> = outcomes.iter().map(Option::as_ref).collect();
    Some(jobs?.into_iter().flatten().copied().collect())
}

fn share<T>(studies: &[T], holds: impl Fn(&T) -> bool) -> String {
    percent(studies.iter().filter(|it| holds(it)).count() as f64 / studies.len() as f64)
}

fn difference_in_words(state: &State) -> String {
    format!("true difference {} SD", state.difference)
}

/// An axis that holds zero, `reach` to each side of it, and these intervals.
fn difference_axis(intervals: impl Iterator<Item = Interval>, reach: f64) -> Axis {
    let ends = intervals.flat_map(|it| [it.lower, it.upper]).chain([-reach, reach]);
    Axis::new("Difference of the means (SD)", extent(ends)).padded(0.03, 0.03)
}

/// One study's interval in each row, and a line at zero.
fn forest(title: &str, x: Axis, rows: impl Iterator<Item = (Interval, Ink)>) -> Plot {
    let whisker = |(row, (x, ink))| Mark::Whisker { y: row as f64, x, radius: 2.6, ink };
    let zero = Mark::Upright { x: 0.0, label: String::new() };
    Plot {
        title: title.into(),
        description: format!("The intervals of the first {SHOWN} studies."),
        x,
        y: Axis { range: (SHOWN as f64, -1.0), ticks: Ticks::Rows(Vec::new()), ..Axis::default() },
        marks: rows.take(SHOWN).enumerate().map(whisker).chain([zero]).collect(),
        ..Plot::default()
    }
}
