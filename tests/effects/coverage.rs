//! How often the 90% intervals of independent samples hold the truth.

use crate::families::*;
use crate::study::{Study, covers};
use howalike::data::Group;
use howalike::effects::{Effect, Effects, between};
use howalike::floats::Floats;
use rand::RngExt;
use rand_distr::Binomial;

const LEAST: f64 = 0.85;

/// Two cells: the difference, and the ratio where there is one.
fn both(study: &mut Study, effects: impl Iterator<Item = Effect> + Clone, a: f64, b: f64) {
    study.at_least(LEAST, effects.clone().map(|effect| covers(effect.difference, a - b)));
    study.at_least(LEAST, effects.filter_map(|effect| Some(covers(effect.ratio?, a / b))));
}

#[test]
fn means_and_quantiles_are_covered() {
    let columns = [
        "first is 1.5 times the second",
        "mean −",
        "mean ÷",
        "median −",
        "median ÷",
        "p10 −",
        "p90 −",
        "p99 −",
        "p99.9 −",
    ];
    let mut study = Study::new("Coverage of amounts", 4000, &columns);
    let positive = Family { name: "normal", at: |z| 10.0 + z };
    for (family, mean) in [(positive, 10.0), (EXPONENTIAL, 1.0), (LOG_NORMAL, 0.5_f64.exp())] {
        for (m, n) in [(10, 10), (30, 30), (300, 300), (10, 100)] {
            study.row(format!("{}, {m} and {n}", family.name));
            let trials = study.trials(|rng| {
                between(
                    &group(family.draw(m, rng).iter().map(|x| 1.5 * x)),
                    &group(family.draw(n, rng)),
                )
            });
            both(&mut study, trials.iter().map(|it| it.mean.unwrap()), 1.5 * mean, mean);
            let median = family.quantile(0.5);
            both(&mut study, trials.iter().map(|it| it.median.unwrap()), 1.5 * median, median);
            for level in [0.1, 0.9, 0.99, 0.999] {
                let interval =
                    |it: &Effects| it.posterior(Some(level)).unwrap().difference.interval();
                let truth = 0.5 * family.quantile(level);
                study.at_least(LEAST, trials.iter().map(|it| covers(interval(it), truth)));
            }
        }
    }
    study.finish();
}

#[test]
fn mostly_zero_amounts_are_covered() {
    let columns = [
        "80% zeros, the rest log-normal",
        "mean −",
        "mean ÷",
        "share −",
        "share ÷",
        "amount −",
        "amount ÷",
    ];
    let mut study = Study::new("Coverage of mostly-zero amounts", 4000, &columns);
    let amount = 0.5_f64.exp();
    for (m, n) in [(50, 50), (500, 500), (50, 500)] {
        study.row(format!("{m} and {n}"));
        let trials = study.trials(|rng| {
            between(
                &group(MOSTLY_ZERO.draw(m, rng).iter().map(|x| 1.5 * x)),
                &group(MOSTLY_ZERO.draw(n, rng)),
            )
        });
        both(&mut study, trials.iter().map(|it| it.mean.unwrap()), 0.3 * amount, 0.2 * amount);
        let share = |it: &Effects| Effect {
            difference: it.shares[0].difference,
            ratio: it.shares[0].ratio,
        };
        both(&mut study, trials.iter().map(share), 0.2, 0.2);
        both(&mut study, trials.iter().filter_map(|it| it.amount?.effect), 1.5 * amount, amount);
    }
    study.finish();
}

#[test]
fn rates_are_covered() {
    let mut study = Study::new("Coverage of rates", 4000, &["rates", "−", "÷", "first rate"]);
    for (p, q, n) in [
        (0.5, 0.3, 10),
        (0.6, 0.5, 30),
        (0.1, 0.1, 100),
        (0.01, 0.15, 100),
        (0.9, 0.99, 100),
        (2e-8, 1e-8, 1_000_000_000),
    ] {
        study.row(format!("{p} and {q} of {n}"));
        let trials = study.trials(|rng| {
            let [a, b] = [p, q].map(|rate| {
                let events = rng.sample(Binomial::new(n, rate).unwrap()) as f64;
                Group { counts: Some(Floats(vec![n as f64 - events, events])), ..group([0.0, 1.0]) }
            });
            between(&a, &b)
        });
        both(&mut study, trials.iter().map(|it| it.mean.unwrap()), p, q);
        study.at_least(LEAST, trials.iter().map(|it| covers(it.shares[0].a, p)));
    }
    study.finish();
}

#[test]
fn cohens_d_is_covered() {
    let mut study = Study::new("Coverage of Cohen's d", 4000, &["d", "5", "10", "100"]);
    for d in [0.0, 0.8, 3.0] {
        study.row(d);
        for n in [5, 10, 100] {
            let trials = study.trials(|rng| {
                between(
                    &group(NORMAL.draw(n, rng).iter().map(|z| z + d)),
                    &group(NORMAL.draw(n, rng)),
                )
            });
            study.at_least(LEAST, trials.iter().map(|it| covers(it.cohens_d.unwrap(), d)));
        }
    }
    study.finish();
}
