//! False directions, power and coverage when values depend on each other. Every design draws
//! standard normal deviates, so that any family can be laid over it.

use crate::families::*;
use crate::rivals::{paired_t, welch};
use crate::study::{Study, covers};
use howalike::data::Group;
use howalike::effects::{Design, Effects, Which, between};
use howalike::rng::{FastRng, normal};
use rand::RngExt;
use statrs::statistics::Statistics;
use std::collections::BTreeMap;

const COLUMNS: [&str; 9] = [
    "",
    "false: normal",
    "log-normal",
    "yes/no",
    "covered: mean",
    "median",
    "p90",
    "rate",
    "power",
];

fn mapped(groups: &[Group; 2], family: Family) -> [Group; 2] {
    groups.clone().map(|group| Group {
        values: group.values.iter().map(|&z| (family.at)(z)).collect(),
        ..group
    })
}

/// Fills all columns but the power.
fn without_effect(
    study: &mut Study,
    design: Design,
    most: f64,
    draw: impl Fn(&mut FastRng) -> [Group; 2],
) {
    let trials = study.trials(|rng| {
        let groups = draw(rng);
        [NORMAL, LOG_NORMAL, COIN].map(|family| {
            let [a, b] = mapped(&groups, family);
            between(&a, &b)
        })
    });
    assert_eq!(trials[0][0].design, design);
    for family in 0..3 {
        study.at_most(most, trials.iter().map(|trial| trial[family].direction.higher.is_some()));
    }
    for (family, level) in [(0, None), (0, Some(0.5)), (0, Some(0.9)), (2, None)] {
        let interval = |it: &Effects| it.posterior(level).unwrap().difference.interval();
        study.at_least(0.85, trials.iter().map(|trial| covers(interval(&trial[family]), 0.0)));
    }
}

fn with_effect(
    study: &mut Study,
    shift: f64,
    draw: impl Fn(&mut FastRng) -> [Group; 2],
    rival: fn(&Group, &Group) -> bool,
) {
    let trials = study.trials(|rng| {
        let [mut a, b] = draw(rng);
        a.values.0.iter_mut().for_each(|value| *value += shift);
        (between(&a, &b).direction.higher == Some(Which::A), rival(&a, &b))
    });
    study.power(&trials);
}

fn unit_means(group: &Group) -> BTreeMap<u64, f64> {
    let mut units = BTreeMap::<u64, Vec<f64>>::new();
    for (&id, &value) in group.ids.as_ref().unwrap().iter().zip(group.values.iter()) {
        units.entry(id as u64).or_default().push(value);
    }
    units.into_iter().map(|(id, values)| (id, values.mean())).collect()
}

fn t_on_unit_means(a: &Group, b: &Group) -> bool {
    let [a, b] = [a, b].map(|group| unit_means(group).into_values().collect::<Vec<_>>());
    welch(&a, &b)
}

fn t_on_complete_pairs(a: &Group, b: &Group) -> bool {
    let b = unit_means(b);
    paired_t(&unit_means(a).iter().filter_map(|(id, a)| Some(a - b.get(id)?)).collect::<Vec<_>>())
}

/// A standard normal deviate that has this correlation with `other`.
fn correlated(other: f64, correlation: f64, rng: &mut FastRng) -> f64 {
    correlation * other + (1.0 - correlation * correlation).sqrt() * normal(rng)
}

#[test]
fn nested() {
    let mut study = Study::new("Nested, against the t test of the units' means", 2000, &COLUMNS);
    for units in [[3, 3], [6, 6], [20, 20], [4, 12]] {
        for (sizes, icc) in
            [(20..=20, 0.0), (20..=20, 0.6), (2..=40, 0.0), (2..=40, 0.2), (2..=40, 0.6_f64)]
        {
            study.row(format!("{units:?} units of {sizes:?}, ICC {icc}"));
            let draw = |rng: &mut FastRng| {
                [0, 1].map(|side| {
                    let mut rows = Vec::new();
                    for unit in 0..units[side] {
                        let (level, size) = (normal(rng), rng.random_range(sizes.clone()));
                        rows.extend(
                            (0..size)
                                .map(|_| (2 * unit + side, correlated(level, icc.sqrt(), rng))),
                        );
                    }
                    with_ids(rows)
                })
            };
            without_effect(&mut study, Design::Nested, 0.07, draw);
            let variance =
                (icc + (1.0 - icc) / 15.0) * (1.0 / units[0] as f64 + 1.0 / units[1] as f64);
            with_effect(&mut study, 2.5 * variance.sqrt(), draw, t_on_unit_means);
        }
    }
    study.finish();
}

#[test]
fn paired() {
    let mut study = Study::new("Paired, against the paired t test", 4000, &COLUMNS);
    // Complete pairs, the units without a partner in each group, and the values of a unit in a group.
    for (pairs, alone, repeats) in [
        (6, [0, 0], 1),
        (15, [0, 0], 1),
        (200, [0, 0], 1),
        (10, [5, 0], 1),
        (10, [4, 4], 1),
        (4, [20, 20], 1),
        (4, [0, 0], 20),
    ] {
        for correlation in [-0.3, 0.5, 0.98] {
            study
                .row(format!("{pairs} pairs and {alone:?} alone, of {repeats}, r = {correlation}"));
            let within: f64 = if repeats > 1 { 0.7 } else { 1.0 };
            let draw = |rng: &mut FastRng| {
                let mut rows = [Vec::new(), Vec::new()];
                for unit in 0..pairs + alone[0] + alone[1] {
                    let first = normal(rng);
                    for (side, level) in
                        [first, correlated(first, correlation, rng)].into_iter().enumerate()
                    {
                        if unit < pairs || (unit < pairs + alone[0]) == (side == 0) {
                            rows[side].extend(
                                (0..repeats).map(|_| (unit, correlated(level, within, rng))),
                            );
                        }
                    }
                }
                rows.map(with_ids)
            };
            without_effect(&mut study, Design::Paired, 0.06, draw);
            let shift = within * 2.3 * (2.0 * (1.0 - correlation) / pairs as f64).sqrt();
            with_effect(&mut study, shift, draw, t_on_complete_pairs);
        }
    }
    study.finish();
}

#[test]
fn serial() {
    let mut study = Study::new("Series", 2000, &COLUMNS[..8]);
    for (n, lag_one, dated) in [
        (500, 0.0, false),
        (500, 0.5, false),
        (500, 0.8, false),
        (500, 0.8, true),
        (60, 0.5, false),
    ] {
        study.row(format!(
            "{n} values, lag-one correlation {lag_one}{}",
            if dated { ", same days" } else { "" }
        ));
        without_effect(&mut study, Design::Serial, 0.1, |rng| {
            let mut series = || {
                let mut value = normal(rng);
                let next = |_| {
                    value = correlated(value, lag_one, rng);
                    value
                };
                (0..n).map(next).collect::<Vec<f64>>()
            };
            let (a, b) = (series(), series());
            let groups = match dated {
                true => [
                    with_ids(a.iter().zip(b).map(|(a, b)| 0.8 * a + 0.6 * b).enumerate()),
                    with_ids(a.into_iter().enumerate()),
                ],
                false => [group(a), group(b)],
            };
            groups.map(|group| Group { serial: Some(true), ..group })
        });
    }
    study.finish();
}

/// The first group oversamples high values, and its weights undo that.
#[test]
fn weighted() {
    let mut study = Study::new("Survey weights", 2000, &COLUMNS[..8]);
    for n in [30, 300] {
        study.row(format!("{n} values"));
        without_effect(&mut study, Design::Independent, 0.07, |rng| {
            let biased: Vec<f64> = NORMAL.draw(n, rng).iter().map(|z| z + 0.5).collect();
            let weights = [
                biased.iter().map(|z| (-0.5 * z).exp()).collect(),
                (0..n).map(|_| (0.7 * normal(rng)).exp()).collect(),
            ];
            let [a, b] = weights.map(Some);
            [
                Group { weights: a, ..group(biased) },
                Group { weights: b, ..group(NORMAL.draw(n, rng)) },
            ]
        });
    }
    study.finish();
}
