//! Awkward data under default settings: the files in `fixtures/inputs`, and point masses.

use crate::inputs::input;
use crate::*;
use howalike::result::{Reason, Verdict};
use howalike::study::error::interpolate;
use rand::RngExt;

fn default(file: &str) -> Comparison {
    compare(input(file), &Settings::default()).unwrap()
}

fn says(result: &Comparison, text: &str) -> bool {
    result.notes.iter().any(|note| note.message.contains(text))
}

#[test]
fn a_constant_group_is_named_and_the_other_drawn() {
    let result = default("01_constant");
    assert!(says(&result, "“b” is constant: it has one distinct value"));
    assert_near(area(&result.x, &result.groups[0].density.mean), 1.0, 0.01, "area");
    assert!(!result.groups[1].has_density && result.groups[1].point_masses.len() == 1);
    assert_eq!(result.pairs[0].verdict, Verdict::Different);
}

#[test]
fn tiny_groups_are_named_and_the_others_compared() {
    let result = default("02_tiny_group");
    assert!(says(&result, "“c” is too small") && says(&result, "“d” is too small"));
    assert_eq!(result.skipped.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["d"]);
    let pairs =
        result.pairs.iter().map(|it| (format!("{}{}", it.a, it.b), it.reason == Reason::TooFew));
    assert_eq!(
        pairs.collect::<Vec<_>>(),
        [("ab".into(), false), ("ac".into(), true), ("bc".into(), true)]
    );
    assert!(
        result.pairs[1].verdict == Verdict::Undecided && result.pairs[1].effects.mean.is_some()
    );
}

#[test]
fn zeros_are_a_share_and_no_needle() {
    let result = default("03_mostly_zero");
    assert!(says(&result, "82% of “a”, 78% of “b”"));
    assert_near(result.groups[0].point_masses[0].share.median, 0.82, 0.02, "share");
    assert_near(area(&result.x, &result.groups[0].density.mean), 0.18, 0.02, "the rest");
    assert_ne!(result.pairs[0].verdict, Verdict::Different);
    let finer =
        compare(input("03_mostly_zero"), &Settings { resolution: 2.0, ..Settings::default() })
            .unwrap();
    let peak =
        |result: &Comparison| result.groups[0].density.mean.iter().copied().fold(0.0, f64::max);
    assert_near(peak(&finer) / peak(&result), 1.0, 0.15, "peak");
}

#[test]
fn a_likert_item_has_five_intervals() {
    let result = default("04_likert");
    assert!(result.step == Some(1.0) && says(&result, "5 levels"));
    for (group, data) in result.groups.iter().zip(input("04_likert")) {
        for level in [1.0, 2.0, 3.0, 4.0, 5.0] {
            let [left, right] = [-0.45, 0.45]
                .map(|offset| interpolate(&result.x, &group.density.mean, level + offset));
            assert_eq!(left, right);
            assert_near(
                left,
                data.values.iter().filter(|&&value| value == level).count() as f64 / group.n as f64,
                0.07,
                level,
            );
        }
    }
    for seed in 2..6 {
        let pair = compare(input("04_likert"), &Settings { seed, ..Settings::default() })
            .unwrap()
            .pairs
            .remove(0);
        assert_near(pair.probability, result.pairs[0].probability, 0.05, seed);
    }
}

#[test]
fn a_pile_at_zero_stays_there() {
    for lower in [None, Some(0.0)] {
        let result = compare(
            input("05_bounded_at_zero"),
            &Settings { bounds: (lower, None), ..Settings::default() },
        )
        .unwrap();
        assert_eq!(result.x[0], 0.0);
        for group in &result.groups {
            let peak = group.density.mean.iter().copied().fold(0.0, f64::max);
            assert!(
                group.density.mean[0] > 0.95 * peak,
                "{} against {peak}",
                group.density.mean[0]
            );
        }
    }
}

#[test]
fn a_pile_at_one_bound_does_not_reach_the_other() {
    let result = compare(
        input("06_wraparound"),
        &Settings { bounds: (Some(0.0), Some(1.0)), ..Settings::default() },
    )
    .unwrap();
    assert!(
        *result.groups[0].density.mean.last().unwrap() < 0.1
            && result.groups[1].density.mean[0] < 0.1
    );
}

#[test]
fn values_outside_the_bounds_are_named() {
    let error = compare(
        input("07_outside_bounds"),
        &Settings { bounds: (Some(0.0), Some(100.0)), ..Settings::default() },
    )
    .unwrap_err()
    .to_string();
    assert!(error.contains("-1 in") && error.contains("104 in"), "{error}");
}

#[test]
fn an_outlier_lies_beyond_the_view() {
    let result = default("08_latency_outlier");
    assert_eq!(result.pairs[0].verdict, Verdict::Different);
    assert!(
        result.view.1 < 200.0
            && result
                .groups
                .iter()
                .any(|group| group.beyond.1 > 0 && group.statistics.max == 30000.0)
    );
}

#[test]
fn three_units_give_one_answer() {
    let [plain, others @ ..] = ["09a_units", "09b_units_tiny", "09c_units_offset"]
        .map(|file| default(file).pairs.remove(0));
    for other in others {
        assert_eq!(other.verdict, plain.verdict);
        assert_near(
            other.probability,
            plain.probability,
            4.0 * plain.mcse.hypot(other.mcse),
            "probability",
        );
        assert_near(other.shift_interval.median, plain.shift_interval.median, 0.02, "shift");
    }
}

#[test]
fn the_small_group_has_the_wider_band() {
    let result = default("10_unbalanced");
    let [small, large] = [0, 1].map(|group| &result.groups[group].density).map(|density| {
        assert_near(area(&result.x, &density.mean), 1.0, 0.01, "area");
        area(&result.x, &density.upper) - area(&result.x, &density.lower)
    });
    assert!(small > 3.0 * large);
    assert_ne!(result.pairs[0].verdict, Verdict::Different);
}

#[test]
fn both_the_share_and_the_rest_count() {
    let rng = &mut rng(1);
    let mut verdict = |groups: [(f64, f64); 2]| {
        let inflate = |(zeros, mean): (f64, f64)| {
            let values = draw(Shape::Normal(mean, 1.0), 100, rng);
            values.into_iter().map(|x| if rng.random_bool(zeros) { 0.0 } else { x }).collect()
        };
        run(&groups.map(inflate), &Settings::default()).pairs[0].verdict
    };
    assert_eq!(verdict([(0.8, 10.0), (0.2, 10.0)]), Verdict::Different);
    assert_eq!(verdict([(0.5, 10.0), (0.5, 30.0)]), Verdict::Different);
}

#[test]
fn a_ceiling_is_a_share_and_a_step_is_found() {
    let rng = &mut rng(2);
    let scores = [85.0, 90.0].map(|mean| {
        draw(Shape::Normal(mean, 12.0), 400, rng)
            .iter()
            .map(|x| ((2.0 * x).round() / 2.0).min(100.0))
            .collect()
    });
    let result = run(&scores, &Settings::default());
    assert_eq!((result.step, result.groups[1].point_masses[0].value), (Some(0.5), 100.0));
    assert_near(result.groups[1].point_masses[0].share.median, 0.21, 0.06, "share");
    assert!(result.x.last().unwrap() <= &100.0);
}

#[test]
fn one_population_recorded_in_two_ways_is_similar() {
    let ways: [fn(f64, &mut Rng) -> f64; 3] = [
        |x, _| (x / 5.0).round() * 5.0,
        |x, rng| if rng.random_bool(0.4) { (x / 5.0).round() * 5.0 } else { x.round() },
        |x, _| x.round(),
    ];
    for (way, step) in ways.into_iter().zip([5.0, 5.0, 1.0]) {
        let rng = &mut rng(3);
        let [exact, other] = [(); 2].map(|()| draw(Shape::Normal(140.0, 10.0), 2000, rng));
        let result =
            run(&[exact, other.into_iter().map(|x| way(x, rng)).collect()], &Settings::default());
        assert_eq!((result.step, result.pairs[0].verdict), (Some(step), Verdict::Similar));
        assert!(result.groups[0].point_masses.is_empty());
    }
}

#[test]
fn a_step_of_a_third_is_found_from_two_decimals() {
    let means = draw(Shape::Normal(9.0, 4.0), 600, &mut rng(4))
        .iter()
        .map(|x| (x.round() * 100.0 / 3.0).round() / 100.0)
        .collect();
    assert_near(run(&[means], &Settings::default()).step.unwrap(), 1.0 / 3.0, 0.001, "step");
}
