//! Outcomes that are compared as shares: yes or no, levels, and amounts that are mostly zero.

use super::estimate::Estimate;
use super::joint::{Joint, Pair};
use super::prepared::Prepared;
use super::rate;
use super::result::{Amount, Effect, Outcome, Share};
use crate::data::Sample;

pub fn of(pair: &Pair) -> Outcome {
    let is_rate = |group: &Prepared| match group.is_fixed() {
        true => (0.0..=1.0).contains(&group.mean.value),
        false => group.is_binary() && group.group.levels.as_ref().is_none_or(|all| all.len() <= 2),
    };
    let mostly_zero = |group: &Prepared| group.ecdf.share(0.0, 0.0) > 0.5;
    if pair.groups().into_iter().all(is_rate) && pair.either(|group| !group.is_fixed()) {
        Outcome::YesNo
    } else if pair.either(|group| group.group.nominal == Some(true)) {
        Outcome::Categories
    } else if pair.either(|group| group.is_fixed()) {
        Outcome::Numbers
    } else if !pair.either(|group| group.group.levels.is_none()) {
        Outcome::Ordered
    } else if pair.either(mostly_zero) && !pair.either(|group| group.ecdf.min() < 0.0) {
        Outcome::MostlyZero
    } else {
        Outcome::Numbers
    }
}

pub fn shares(pair: &Pair, outcome: Outcome, means: &Joint) -> Vec<Share> {
    let levels = || pair.groups().into_iter().flat_map(|group| group.group.levels.iter().flatten());
    let share = |value: Option<f64>, joint: &Joint| {
        let ([a, b], posterior) = rate::compare(joint, pair.groups());
        let Effect { difference, ratio } = posterior.effect();
        let label =
            levels().find(|level| Some(level.value) == value).map(|level| level.label.clone());
        Share { value, label, a, b, difference, ratio }
    };
    match outcome {
        Outcome::Numbers => Vec::new(),
        Outcome::YesNo => vec![share(Some(1.0), means)],
        Outcome::MostlyZero => vec![share(None, &pair.shares(0.0_f64.next_up(), f64::MAX))],
        Outcome::Ordered | Outcome::Categories => {
            let seen = pair.a.ecdf.distinct().chain(pair.b.ecdf.distinct());
            let all = Sample::new(levels().map(|level| level.value).chain(seen).collect());
            all.levels().map(|(value, _)| share(Some(value), &pair.shares(value, value))).collect()
        }
    }
}

pub fn amount(pair: &Pair) -> Amount {
    let joint = pair.domain_means(&|value| (value > 0.0).then_some(value));
    let [a, b] = [joint.a, joint.b].map(|mean: Estimate| (mean.n >= 2.0).then(|| mean.interval()));
    Amount { a, b, effect: a.and(b).map(|_| joint.posterior(true).effect()) }
}
