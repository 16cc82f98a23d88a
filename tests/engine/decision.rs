//! The parts of a tolerance, and the reasons for a verdict.

use crate::*;
use howalike::data::Sample;
use howalike::decision::{alone, curve};
use howalike::result::{Gauge, PairResult, Reason, Verdict};
use howalike::settings::{Bandwidth, KdeSettings, Statistic, Tolerance, ToleranceSide};
use statrs::distribution::{ContinuousCDF, StudentsT};

fn normals(means: [f64; 2], sd: f64, n: usize, seed: u32) -> [Vec<f64>; 2] {
    let rng = &mut rng(seed);
    means.map(|mean| draw(Shape::Normal(mean, sd), n, rng))
}

fn judged(result: &mut Comparison, tolerance: Tolerance) -> PairResult {
    result.set_tolerance(tolerance).unwrap();
    result.pairs[0].clone()
}

#[test]
fn the_earth_movers_distance_of_two_normals_is_cohens_d() {
    let pair =
        run(&normals([100.0, 107.0], 10.0, 200_000, 1), &with(Method::Series)).pairs.remove(0);
    // The sample means are 0.7 ± 0.003 SD apart.
    assert_near(Sample::new(pair.earth_mover.0).quantile(0.5), 0.7, 0.015, "SDs");
    assert_near(Sample::new(pair.mean_gap.0).quantile(0.5), -7.0, 0.15, "percent");
}

#[test]
fn a_tolerance_on_the_mean_is_welchs_t_posterior() {
    let samples = normals([50.0, 52.0], 4.0, 20, 2);
    let [a, b] = samples.clone().map(Sample::new);
    let [of_a, of_b] = [&a, &b].map(|it| it.sd().powi(2) / 20.0);
    let df = 19.0 * (of_a + of_b).powi(2) / (of_a * of_a + of_b * of_b);
    let gap = StudentsT::new(b.mean() - a.mean(), (of_a + of_b).sqrt(), df).unwrap();
    let mut result = run(&samples, &Settings::default());
    let sides = [
        (None, -3.0, 3.0),
        (Some(ToleranceSide::Higher), -1e9, 3.0),
        (Some(ToleranceSide::Lower), -3.0, 1e9),
    ];
    for (side, from, to) in sides {
        let pair =
            judged(&mut result, Tolerance { difference: Some(3.0), side, ..Tolerance::default() });
        assert_near(pair.probability, gap.cdf(to) - gap.cdf(from), 1e-6, side);
        assert_eq!((pair.decided_by, pair.mcse), (Gauge::Difference, 0.0));
    }
}

#[test]
fn a_tolerance_on_a_quantile_sees_the_tail_alone() {
    let rng = &mut rng(3);
    let [old, mut new] = [(); 2].map(|()| draw(Shape::LogNormal(3.0, 0.2), 5000, rng));
    new.iter_mut().step_by(30).for_each(|time| *time *= 3.0);
    let mut result = run(&[old, new], &Settings::default());
    let mut verdict = |of, side| {
        judged(
            &mut result,
            Tolerance { percent: Some(10.0), of: Some(of), side, ..Tolerance::default() },
        )
        .verdict
    };
    assert_eq!(verdict(Statistic::Median, None), Verdict::Similar);
    assert_eq!(verdict(Statistic::Quantile(0.99), None), Verdict::Different);
    assert_eq!(verdict(Statistic::Quantile(0.99), Some(ToleranceSide::Higher)), Verdict::Different);
    assert_eq!(verdict(Statistic::Quantile(0.99), Some(ToleranceSide::Lower)), Verdict::Similar);
    let other = Tolerance {
        percent: Some(10.0),
        of: Some(Statistic::Quantile(0.97)),
        ..Tolerance::default()
    };
    assert!(result.set_tolerance(other).is_err());
    // M alone does not see it.
    let shape_only = Tolerance { shape_only: Some(true), ..Tolerance::shift(0.3) };
    assert_eq!(judged(&mut result, shape_only).verdict, Verdict::Similar);
    assert_eq!(judged(&mut result, Tolerance::shift(0.15)).decided_by, Gauge::EarthMover);
}

#[test]
fn all_parts_must_hold_and_each_curve_passes_through_the_verdict() {
    let mut result = run(&normals([10.0, 11.0], 3.0, 150, 4), &Settings::default());
    let tolerance =
        Tolerance { percent: Some(16.0), difference: Some(1.4), ..Tolerance::shift(0.55) };
    let pair = judged(&mut result, tolerance);
    let parts = pair.criteria.iter().map(|it| it.probability);
    assert_eq!(parts.len(), 4);
    assert!(
        0.05 < pair.probability && pair.probability <= parts.clone().fold(1.0, f64::min) + 1e-3
    );
    // They are positively dependent.
    assert!(pair.probability > parts.product());
    for it in &pair.criteria {
        assert_near(
            curve(&pair, &tolerance, it.measure, &[it.limit])[0],
            pair.probability,
            1e-9,
            it,
        );
        assert_near(alone(&pair, &tolerance, it.measure, &[it.limit])[0], it.probability, 1e-9, it);
    }
}

#[test]
fn a_ratio_is_judged_only_where_it_has_a_meaning() {
    let mut result = run(&normals([0.0, 0.0], 1.0, 600, 5), &Settings::default());
    assert_eq!(
        (result.tolerance(), result.pairs[0].verdict),
        (Tolerance::shift(0.5), Verdict::Similar)
    );
    let percent = Tolerance { percent: Some(5.0), ..Tolerance::default() };
    assert_eq!(judged(&mut result, percent).reason, Reason::NoRatio);
}

#[test]
fn the_rarer_outcome_has_the_ratio_whichever_is_called_yes() {
    for values in [[0.0, 1.0], [1.0, 0.0]] {
        let arm = |name, rare: f64| Group {
            counts: Some([1e8 - rare, rare].into_iter().collect()),
            ..Group::new(name, values.to_vec())
        };
        let verdict = |rare| {
            compare(vec![arm("a", 2000.0), arm("b", rare)], &Settings::default()).unwrap().pairs[0]
                .verdict
        };
        assert_eq!([verdict(2050.0), verdict(4000.0)], [Verdict::Similar, Verdict::Different]);
    }
}

#[test]
fn an_estimator_that_blurs_the_data_says_so() {
    let wide_bounds = Settings { bounds: (Some(-1e4), Some(1e4)), ..with(Method::Fourier) };
    let kde = KdeSettings { bandwidth: Bandwidth::Manual(50.0), ..KdeSettings::default() };
    for (settings, n) in [wide_bounds, Settings { kde, ..with(Method::Kde) }]
        .into_iter()
        .flat_map(|it| [(it.clone(), 20), (it, 500)])
    {
        let mut result = run(&normals([0.0, 3.0], 1.0, n, 6), &settings);
        assert_eq!(result.pairs[0].reason, Reason::Unresolved, "{:?} {n}", settings.method);
        assert_eq!(judged(&mut result, Tolerance::epsilon(10.0)).reason, Reason::Unresolved);
        assert_eq!(result.pairs[0].higher.as_deref(), Some("b"));
    }
}

#[test]
fn the_monte_carlo_error_is_the_spread_over_seeds() {
    let samples = [0.0, 0.3]
        .map(|mean| draw(Shape::Student(4.0, mean, 1.0), 120, &mut rng(7 + mean.ceil() as u32)));
    let pairs: Vec<_> = (0..30)
        .map(|seed| {
            run(&samples, &Settings { seed, draws: 1000, ..Settings::default() }).pairs.remove(0)
        })
        .collect();
    let spread = Sample::new(pairs.iter().map(|pair| pair.probability).collect()).sd();
    let stated = Sample::new(pairs.iter().map(|pair| pair.mcse.powi(2)).collect()).mean().sqrt();
    // Thirty seeds give their spread to 13%.
    assert!((0.5..1.45).contains(&(spread / stated)), "{spread} against {stated}");
}

#[test]
fn one_chain_gives_the_floor_of_four() {
    let rng = &mut rng(8);
    let samples = [60, 900].map(|n| draw(Shape::Gamma(2.0, 1.0), n, rng));
    let [one, four] = [1, 4].map(|chains| {
        let result = run(&samples, &Settings { chains, ..Settings::default() });
        assert!(result.estimators.len() > 1);
        Sample::new(result.pairs[0].floor.shift.to_vec()).quantile(0.5)
    });
    assert_near(one / four, 1.0, 0.1, "floor");
}

#[test]
fn counts_give_what_the_values_written_out_give() {
    let samples = normals([20.0, 22.0], 6.0, 800, 9)
        .map(|it| it.iter().map(|x| x.round()).collect::<Vec<_>>());
    let counted = named(&samples).into_iter().map(|group| {
        let (values, counts): (Vec<f64>, Vec<f64>) =
            Sample::new(group.values.0).levels().map(|(value, n)| (value, n as f64)).unzip();
        Group { counts: Some(counts.into_iter().collect()), ..Group::new(group.name, values) }
    });
    let (counted, written) = (
        compare(counted.collect(), &Settings::default()).unwrap(),
        run(&samples, &Settings::default()),
    );
    assert_eq!((counted.groups[0].n, &counted.pairs[0].shift), (800, &written.pairs[0].shift));
    assert_near(counted.groups[1].statistics.mean, written.groups[1].statistics.mean, 1e-9, "mean");
}

#[test]
fn the_step_can_be_declared() {
    let samples = normals([50.0, 50.0], 8.0, 300, 10)
        .map(|it| it.iter().map(|x| x.round()).collect::<Vec<_>>());
    let steps = [None, Some(0.0), Some(5.0)]
        .map(|step| run(&samples, &Settings { step, ..Settings::default() }).step);
    assert_eq!(steps, [Some(1.0), None, Some(5.0)]);
}

#[test]
fn one_group_is_compared_with_a_fixed_value() {
    let [values, _] = normals([10.0, 0.0], 1.0, 200, 11);
    let pair = |value| {
        run(
            std::slice::from_ref(&values),
            &Settings { against: Some(value), ..Settings::default() },
        )
        .pairs
        .remove(0)
    };
    let (near, far) = (pair(10.05), pair(9.0));
    assert_eq!(
        (near.verdict, far.verdict, far.higher.as_deref()),
        (Verdict::Similar, Verdict::Different, Some("a"))
    );
    assert_near(
        far.effects.mean.unwrap().difference.median,
        Sample::new(values).mean() - 9.0,
        1e-9,
        "gap",
    );
}

#[test]
fn many_groups_are_compared_with_a_control_and_can_be_adjusted() {
    let rng = &mut rng(12);
    let samples: Vec<_> =
        (0..20).map(|i| draw(Shape::Normal(f64::from(i) / 12.0, 1.0), 25, rng)).collect();
    let [plain, adjusted] = [false, true]
        .map(|adjust| run(&samples, &Settings { adjust, draws: 200, ..with(Method::Kde) }));
    assert!(plain.pairs.len() == 19 && plain.pairs.iter().all(|pair| pair.a == "a"));
    let named =
        |result: &Comparison| result.pairs.iter().filter(|pair| pair.higher.is_some()).count();
    assert!(0 < named(&adjusted) && named(&adjusted) < named(&plain));
}

#[test]
fn the_verdicts_alone_are_those_of_the_whole_comparison() {
    let samples = normals([5.0, 5.4], 1.0, 80, 13);
    let whole = run(&samples, &Settings::default()).pairs.remove(0);
    let alone =
        howalike::compare::verdicts(named(&samples), &Settings::default()).unwrap().remove(0);
    assert_eq!(
        (alone.verdict, alone.criteria, alone.effects),
        (whole.verdict, whole.criteria, whole.effects)
    );
}

#[test]
fn an_effect_that_is_hardly_known_is_not_different() {
    let tolerance = Some(Tolerance { difference: Some(0.01), ..Tolerance::default() });
    let settings = Settings { tolerance, draws: 40, ..with(Method::Kde) };
    let verdicts = |gap: f64| {
        (0..200)
            .map(|seed| run(&normals([0.0, gap], 1.0, 8, seed), &settings).pairs.remove(0))
            .filter(|pair| pair.verdict == Verdict::Different)
            .count()
    };
    // A true rate of 2% passes 11 of 200 once in a thousand times.
    assert!(verdicts(0.0) <= 11 && verdicts(3.0) > 190);
}
