//! Which group is higher, and which effect says so.

use super::result::{Basis, Direction, Effects, Lead, Outcome, Which};
use crate::interval::Interval;

/// The two-sided level at which a group is named.
pub const LEVEL: f64 = 0.05;

impl Direction {
    /// `statistic` is positive if the first group is higher.
    pub(super) fn new(basis: Basis, statistic: f64, p_value: f64) -> Self {
        let leaning = side(statistic);
        let unnamed = Self { higher: None, leaning, probability: 0.5, p_value: 1.0, basis };
        if leaning.is_some() { unnamed.with_p_value(p_value) } else { unnamed }
    }

    pub(super) fn unknown() -> Self {
        Self::new(Basis::Mean, 0.0, 1.0)
    }

    pub(super) fn with_p_value(self, p_value: f64) -> Self {
        let p_value = p_value.min(1.0);
        let higher = self.leaning.filter(|_| p_value < LEVEL);
        Self { higher, probability: 1.0 - p_value / 2.0, p_value, ..self }
    }
}

fn side(difference: f64) -> Option<Which> {
    (difference != 0.0).then_some(if difference > 0.0 { Which::A } else { Which::B })
}

/// Chooses between the two tests, and finds an effect that points the same way.
pub fn decide(effects: &Effects, [mean, ranks]: [Direction; 2]) -> (Direction, Lead) {
    let robust = match effects.outcome {
        Outcome::Categories => return (mean, Lead::Shares),
        Outcome::YesNo => Lead::Mean,
        Outcome::MostlyZero => Lead::Shares,
        _ if effects.changes.is_some() => Lead::MedianChange,
        _ => Lead::Median,
    };
    let leads = if effects.dominated { [robust, Lead::Mean] } else { [Lead::Mean, robust] };
    // The typical value and the mean can credibly differ in opposite ways.
    let opposed = mean.higher.is_some() && ranks.higher.is_some() && mean.higher != ranks.higher;
    let by_ranks = if opposed { effects.dominated } else { ranks.p_value < mean.p_value };
    let find = |direction: Direction, end: fn(Interval, Which) -> f64| {
        let way = direction.leaning?;
        let agrees = |&lead: &Lead| {
            effects
                .effect(lead)
                .is_some_and(|effect| side(end(effect.difference, way)) == Some(way))
        };
        leads.into_iter().find(agrees).map(|lead| (direction, lead))
    };
    let nearer_end = |interval: Interval, way| match way {
        Which::A => interval.lower,
        Which::B => interval.upper,
    };
    let supported =
        |direction| find(direction, nearer_end).or(find(direction, |interval, _| interval.median));
    match by_ranks.then(|| supported(ranks)).flatten().or_else(|| supported(mean)) {
        Some((direction, lead)) if direction.higher.is_some() => (direction, lead),
        Some((direction, _)) => (direction, leads[0]),
        None => (Direction::unknown(), leads[0]),
    }
}
