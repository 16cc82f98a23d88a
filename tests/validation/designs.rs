//! The densities' verdicts and intervals where values are paired, nested, serial or weighted. The
//! effects are validated in `tests/effects`.

use crate::rates::{Pools, assert_at_least, assert_at_most, rate};
use crate::{judged, size, trials};
use howalike::data::Group;
use howalike::result::Verdict;
use howalike::rng::{Rng, normal};
use howalike::settings::Settings;
use rand::RngExt;

/// Each makes standard normal values, those of the second group `shift` higher.
#[derive(Clone, Copy, Debug)]
enum Study {
    /// Pairs, and their correlation.
    Paired(usize, f64),
    /// Units in a group, the intraclass correlation, and whether the units differ in size.
    Nested(usize, f64, bool),
    /// Units that have 40 values in each group, and the intraclass correlation.
    Crossed(usize, f64),
    /// Values, and their lag-one correlation.
    Serial(usize, f64),
    /// Values, of which the high ones are sampled three times as often.
    Weighted(usize),
}

impl Study {
    fn groups(self, shift: f64, rng: &mut Rng) -> Vec<Group> {
        let shared: Vec<f64> = (0..200).map(|_| normal(rng)).collect();
        let mix = |common: f64, share: f64, rng: &mut Rng| {
            share.sqrt() * common + (1.0 - share).sqrt() * normal(rng)
        };
        let mut group = |side: usize| {
            let (mut rows, mut last) = (Vec::<[f64; 2]>::new(), normal(rng));
            match self {
                Self::Paired(n, r) => rows.extend((0..n).map(|i| {
                    [mix(shared[i] * r.signum().powi(side as i32), r.abs(), rng), i as f64]
                })),
                Self::Nested(units, icc, unequal) => (0..units).for_each(|unit| {
                    let (effect, n) =
                        (normal(rng), if unequal { rng.random_range(5..150) } else { 60 });
                    rows.extend(
                        (0..n).map(|_| [mix(effect, icc, rng), (side * units + unit) as f64]),
                    );
                }),
                Self::Crossed(units, icc) => (0..units).for_each(|unit| {
                    let effect = mix(shared[unit], 0.8, rng);
                    rows.extend((0..40).map(|_| [mix(effect, icc, rng), unit as f64]));
                }),
                Self::Serial(n, r) => rows.extend((0..n).map(|_| {
                    last = mix(last, r * r, rng);
                    [last, 0.0]
                })),
                Self::Weighted(n) => {
                    let draws =
                        std::iter::repeat_with(|| (normal(rng), rng.random_bool(1.0 / 3.0)));
                    rows.extend(
                        draws
                            .filter(|it| it.0 > 0.0 || it.1)
                            .take(n)
                            .map(|(x, _)| [x, if x > 0.0 { 1.0 } else { 3.0 }]),
                    );
                }
            }
            let plain = Group::new(
                side.to_string(),
                rows.iter().map(|row| row[0] + shift * side as f64).collect(),
            );
            let second = Some(rows.iter().map(|row| row[1]).collect());
            match self {
                Self::Serial(..) => Group { serial: Some(true), ..plain },
                Self::Weighted(_) => Group { weights: second, ..plain },
                _ => Group { ids: second, ..plain },
            }
        };
        vec![group(0), group(1)]
    }
}

#[test]
fn dependent_values_give_honest_verdicts_and_intervals() {
    use Study::*;
    let subset = [
        Paired(12, 0.9),
        Nested(3, 0.6, true),
        Nested(8, 0.2, false),
        Crossed(4, 0.4),
        Serial(500, 0.8),
        Weighted(200),
    ];
    let further = [
        Paired(6, -0.3),
        Paired(50, 0.5),
        Paired(200, 0.98),
        Nested(3, 0.0, false),
        Nested(4, 0.3, false),
        Nested(6, 0.6, true),
        Nested(20, 0.6, true),
        Serial(500, 0.4),
    ];
    println!(
        "\n| design | pairs | no effect, called different | coverage of a shift of 0.5 | of 1 | 2 SD apart, called different |\n| --- | --- | --- | --- | --- | --- |"
    );
    let [mut different, mut covered, mut cells] = [(); 3].map(|()| Pools::default());
    let count = size(20, 200);
    for study in subset.into_iter().chain(further.into_iter().take(size(0, usize::MAX))) {
        let run = |shift: f64, count| {
            trials(&format!("{study:?} {shift}"), count, |rng| {
                judged(study.groups(shift, rng), Settings::default(), rng)
            })
        };
        let called = |shift, count| {
            run(shift, count).iter().map(|it| it.verdict == Verdict::Different).collect::<Vec<_>>()
        };
        let falsely = called(0.0, count);
        print!("| {study:?} | {count} | {:.1}% |", 100.0 * rate(&falsely));
        different.add("all", &falsely);
        different.add(format!("{study:?}"), &falsely);
        for shift in [0.5, 1.0] {
            let holds: Vec<bool> = run(shift, count / 2)
                .iter()
                .map(|it| (it.shift_interval.lower..=it.shift_interval.upper).contains(&shift))
                .collect();
            print!(" {:.0}% |", 100.0 * rate(&holds));
            covered.add("all", &holds);
            covered.add(format!("{study:?}").split('(').next().unwrap_or_default(), &holds);
            cells.add(format!("{study:?}"), &holds);
        }
        let found = called(2.0, count / 4);
        println!(" {:.0}% |", 100.0 * rate(&found));
        covered.add("found", &found);
    }
    for (what, outcomes) in different.iter() {
        assert_at_most(outcomes, 0.03, if what == "all" { 0.14 } else { size(0.4, 0.11) }, what);
    }
    for (what, outcomes) in cells.iter().filter(|_| crate::whole_run().is_some()) {
        // With so few pairs the doubt about each shape lifts the shift: see docs/validation.md.
        let least = if what.starts_with("Paired(6,") { 0.65 } else { 0.8 };
        assert_at_least(outcomes, least, least - 0.2, what);
    }
    for (what, outcomes) in covered.iter() {
        assert_at_least(outcomes, 0.8, if what == "all" { 0.6 } else { size(0.3, 0.6) }, what);
    }
}
