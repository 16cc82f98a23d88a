//! The measures of a pair against closed forms and permutations.

use crate::*;
use howalike::data::Sample;
use howalike::normal;
use howalike::result::{Gauge, Verdict};
use howalike::settings::Tolerance;
use rand::RngExt;
use rand::seq::SliceRandom;

#[test]
fn measures_of_two_normals_match_their_closed_forms() {
    let rng = &mut rng(1);
    let samples = [0.0, 2.0].map(|mean| draw(Shape::Normal(mean, 2.0), 200_000, rng));
    let result = run(&samples, &with(Method::Series));
    let pair = &result.pairs[0];
    // The sample means are 1 ± 0.003 SD apart.
    assert_near(pair.shift_interval.median, 1.0, 0.015, "shift");
    assert_near(pair.distance_interval.median, 0.1248 / 2.0, 0.002, "M");
    assert_near(pair.overlap.median, 2.0 * normal::cdf(-0.5), 0.006, "overlap");
    assert_near(pair.hellinger.median, (1.0 - (-0.125_f64).exp()).sqrt(), 0.006, "Hellinger");
    assert_near(pair.ks.median, 2.0 * normal::cdf(0.5) - 1.0, 0.006, "Kolmogorov–Smirnov");
    assert_near(pair.superiority.median, normal::cdf(-0.5_f64.sqrt()), 0.004, "superiority");
    for quantile in &pair.quantiles {
        assert_near(quantile.difference.median, -2.0, 0.06, quantile.level);
        assert!(!quantile.notable);
    }
    assert!(pair.same_probability < 1e-9);
}

#[test]
fn the_band_of_the_difference_holds_95_percent_of_the_curves() {
    let rng = &mut rng(2);
    let result = run(
        &[0.0, 0.6].map(|mean| draw(Shape::Normal(mean, 1.0), 150, rng)),
        &Settings { keep_draws: true, ..Settings::default() },
    );
    let [a, b] = [0, 1].map(|group| result.groups[group].density.draws.as_ref().unwrap());
    let band = &result.pairs[0].difference;
    let inside = a.iter().zip(b).filter(|(a, b)| {
        (0..result.x.len()).all(|i| (band.lower[i]..=band.upper[i]).contains(&(a[i] - b[i])))
    });
    assert_near(inside.count() as f64 / a.len() as f64, 0.95, 0.025, "share");
}

#[test]
fn a_spike_at_a_bound_does_not_widen_the_band_in_the_tail() {
    let rng = &mut rng(4);
    // Squares of normal values have an infinite density at 0, and one of 0.027 at 4.
    let mut squares = || draw(Shape::Normal(0.0, 1.0), 2000, rng).iter().map(|x| x * x).collect();
    let result = run(&[squares(), squares()], &Settings::default());
    let (band, at) = (&result.pairs[0].difference, result.x.partition_point(|&x| x < 4.0));
    let width = band.upper[at] - band.lower[at];
    assert!(width < 0.2, "{width}");
}

/// The floor takes the posterior's spread for that of the estimate. Under the bootstrap they are
/// equal; a prior that shrinks the estimate makes the floor's shift higher, by up to √2.
#[test]
fn the_noise_floor_is_what_permuted_labels_give() {
    let cases = [(Shape::Normal(0.0, 1.0), [100, 100]), (Shape::LogNormal(0.0, 0.7), [60, 300])];
    for (method, most) in [(Method::Kde, 1.0), (Method::Auto, std::f64::consts::SQRT_2)] {
        for (shape, sizes) in cases {
            let rng = &mut rng(3);
            let mut pooled = draw(shape, sizes[0] + sizes[1], rng);
            let (mut floors, mut shifts) = (Vec::new(), Vec::new());
            for _ in 0..24 {
                pooled.shuffle(rng);
                let (a, b) = pooled.split_at(sizes[0]);
                let pair = run(&[a.to_vec(), b.to_vec()], &Settings { draws: 400, ..with(method) })
                    .pairs
                    .remove(0);
                floors.extend(pair.floor.shift.0);
                shifts.extend(pair.shift.0);
            }
            let ratio = Sample::new(floors).quantile(0.5) / Sample::new(shifts).quantile(0.5);
            // 24 permutations give the median to about 5%.
            assert!((0.8..1.15 * most).contains(&ratio), "{method:?} {shape:?}: {ratio}");
        }
    }
}

#[test]
fn the_probability_of_one_population_follows_the_truth() {
    let rng = &mut rng(4);
    let mut mean_probability = |other: Shape| {
        let mut once = || {
            run(
                &[Shape::Normal(0.0, 1.0), other].map(|shape| draw(shape, 150, rng)),
                &Settings { draws: 40, ..with(Method::Kde) },
            )
        };
        (0..30).map(|_| once().pairs[0].same_probability).sum::<f64>() / 30.0
    };
    assert!(mean_probability(Shape::Normal(0.0, 1.0)) > 0.75);
    assert!(mean_probability(Shape::Normal(0.7, 1.0)) < 0.05);
    assert!(mean_probability(Shape::Normal(0.0, 2.0)) < 0.05);
}

#[test]
fn the_earth_mover_sees_a_tail_that_m_misses() {
    let rng = &mut rng(5);
    let [before, after] = [0.0, 0.04].map(|slow| {
        let values = draw(Shape::LogNormal(3.0, 0.25), 3000, rng);
        values.into_iter().map(|x| if rng.random_bool(slow) { 10.0 * x } else { x }).collect()
    });
    let pair = run(&[before, after], &Settings::default()).pairs.remove(0);
    assert!(pair.shift_interval.upper < 0.3 && pair.quantiles[5].notable);
    assert_eq!((pair.verdict, pair.decided_by), (Verdict::Different, Gauge::EarthMover));
}

#[test]
fn a_new_tolerance_gives_what_a_new_run_would() {
    let rng = &mut rng(6);
    let samples = [0.0, 0.7].map(|mean| draw(Shape::Normal(mean, 1.0), 60, rng));
    let mut result = run(&samples, &Settings::default());
    for tolerance in [
        Tolerance::shift(2.0),
        Tolerance::epsilon(0.01),
        Tolerance { difference: Some(0.9), ..Tolerance::shift(1.0) },
    ]
    .map(Some)
    .into_iter()
    .chain([None])
    {
        result.set_tolerance(tolerance).unwrap();
        assert_eq!(result, run(&samples, &Settings { tolerance, ..Settings::default() }));
    }
}

#[test]
fn a_log_scale_measures_the_logarithms() {
    let rng = &mut rng(7);
    let samples = [0.0, 2.0].map(|mean| draw(Shape::LogNormal(mean, 2.0), 500, rng));
    let logged = run(&samples, &Settings { log: true, ..Settings::default() });
    let plain = run(
        &samples.clone().map(|values| values.iter().map(|x| x.ln()).collect()),
        &Settings::default(),
    );
    assert_near(
        logged.pairs[0].shift_interval.median,
        plain.pairs[0].shift_interval.median,
        0.02,
        "shift",
    );
    assert_near(
        logged.pairs[0].distance_interval.median / plain.pairs[0].distance_interval.median,
        1.0,
        0.04,
        "M",
    );
    assert_near(area(&logged.x, &logged.groups[0].density.mean), 1.0, 0.03, "area in data units");
}
