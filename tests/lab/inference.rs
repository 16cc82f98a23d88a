//! The repeated studies against the power formulas. Of 200 studies, a share has a standard error of
//! at most 0.035.

use crate::{assert_near, outcomes};
use howalike::lab::inference::{mice::Mice, significance::Significance};
use howalike::lab::state::State;
use howalike::normal::cdf;
use howalike::result::Verdict;

#[track_caller]
fn assert_share<T>(studies: &[T], holds: impl Fn(&T) -> bool, expected: f64) {
    let n = studies.len() as f64;
    let found = studies.iter().filter(|it| holds(it)).count() as f64 / n;
    assert_near(found, expected, 3.5 * (expected * (1.0 - expected) / n).sqrt());
}

#[test]
fn counting_cells_raises_false_alarms_and_counting_mice_does_not() {
    let state = State { mice: 6, cells: 20, intraclass: 0.3, ..State::default() };
    let studies: Vec<_> = outcomes::<Mice>(&state).into_iter().flatten().flatten().collect();
    // The variance of a mean is 1 + 19 × 0.3 times what the cells suggest.
    assert_share(&studies, |it| it[0].is_significant(), 2.0 * cdf(-1.96 / 6.7_f64.sqrt()));
    assert_share(&studies, |it| it[1].is_significant(), 0.05);
}

#[test]
fn significance_and_similarity_come_as_often_as_their_tests_say() {
    let state = State { n: 200, difference: 0.25, ..State::default() };
    let studies: Vec<_> =
        outcomes::<Significance>(&state).into_iter().flatten().flatten().collect();
    // The standard error of the difference is 0.1.
    assert_share(&studies, |it| it.is_significant(), cdf(2.5 - 1.96));
    assert_share(&studies, |it| it.verdict == Verdict::Similar, cdf(2.5 - 1.645));
}
