//! What every method must do.

use crate::*;
use howalike::compare::{Run, RunExecutor};
use howalike::result::Verdict;
use howalike::schedule::{Dispatcher, Order, perform};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use std::collections::VecDeque;

/// No NaN anywhere, an ascending grid, ordered bands, and a mass of one.
fn assert_sound(result: &Comparison, mass_error: f64, what: &str) {
    let text = format!("{result:?}");
    assert!(!text.contains("NaN") && !text.contains("inf,") && !text.contains("inf]"), "{what}");
    assert!(result.x.is_sorted_by(|a, b| a < b) && result.view.0 < result.view.1, "{what}");
    for group in &result.groups {
        let density = &group.density;
        assert!(
            (0..result.x.len())
                .all(|i| 0.0 <= density.lower[i] && density.lower[i] <= density.upper[i]),
            "{what}"
        );
        let shares: f64 = group.point_masses.iter().map(|mass| mass.share.median).sum();
        // The shares are medians, which lie below their means by a third of a value each.
        let error = mass_error + 0.4 * group.point_masses.len() as f64 / group.n as f64;
        assert_near(area(&result.x, &density.mean) + shares + group.outside, 1.0, error, what);
    }
}

#[test]
fn draws_are_densities_and_distances_are_their_integrals() {
    let rng = &mut rng(1);
    let samples =
        [Shape::Normal(50.0, 8.0), Shape::Gamma(6.0, 10.0), Shape::Student(3.0, 70.0, 5.0)]
            .map(|shape| draw(shape, 120, rng));
    for method in METHODS {
        let result = run(&samples, &Settings { keep_draws: true, draws: 402, ..with(method) });
        assert_sound(&result, 0.01, &format!("{method:?}"));
        assert_eq!(
            result.pairs.iter().map(|pair| format!("{}{}", pair.a, pair.b)).collect::<Vec<_>>(),
            ["ab", "ac", "bc"]
        );
        // Among three groups, `auto` has pooled draws that only their pair sees.
        let two = run(&samples[1..], &Settings { keep_draws: true, draws: 402, ..with(method) });
        let three = (method != Method::Auto).then_some((&result, [0, 2], 1));
        for (result, groups, pair) in [(&two, [0, 1], 0)].into_iter().chain(three) {
            let [a, b] = groups.map(|group| result.groups[group].density.draws.as_ref().unwrap());
            assert_eq!((a.len(), result.pairs[pair].shift.len()), (402, 402));
            for ((a, b), distance) in a.iter().zip(b).zip(result.pairs[pair].distance.iter()) {
                let squares: Vec<f64> =
                    a.iter().zip(b.iter()).map(|(a, b)| (a - b).powi(2)).collect();
                // The pair's cells and `x` are two quadratures.
                assert_near(area(&result.x, &squares), *distance, 0.02 * distance, method);
            }
        }
    }
}

#[test]
fn storing_few_rows_changes_no_mean_and_no_distance() {
    let rng = &mut rng(7);
    let samples: Vec<_> =
        (0..12).map(|i| draw(Shape::Normal(f64::from(i) / 8.0, 1.0), 60, rng)).collect();
    let settings = Settings { draws: 4003, ..with(Method::Series) };
    let (few, all) =
        (run(&samples, &settings), run(&samples, &Settings { keep_draws: true, ..settings }));
    assert!(few.groups[0].traces[0].chains[0].len() < 300);
    assert!(few.pairs.iter().zip(&all.pairs).all(|(a, b)| a.distance == b.distance));
    for (few, all) in few.groups.iter().zip(&all.groups) {
        assert_eq!(few.traces[0].distribution, all.traces[0].distribution);
        let draws = all.density.draws.as_ref().unwrap();
        for (i, &mean) in few.density.mean.iter().enumerate() {
            let expected = draws.iter().map(|draw| draw[i]).sum::<f64>() / 4003.0;
            assert_near(mean, expected, 1e-5 * expected, i);
        }
    }
}

/// Runs on `remote` executors and a local one, which pause and take their turns at random. Also
/// returns the progress of each estimate on the way.
fn dispatched(
    groups: Vec<Group>,
    settings: &Settings,
    remote: usize,
    rng: &mut Rng,
) -> (Comparison, Vec<f64>) {
    let mut dispatcher = Dispatcher::new(Run::new(groups, settings.clone()).unwrap());
    let mut executors: Vec<RunExecutor> = (0..remote).map(|_| RunExecutor::default()).collect();
    let (mut queues, mut progress) = (vec![VecDeque::new(); remote + 1], Vec::new());
    let mut orders = dispatcher.begin(remote, true).unwrap();
    loop {
        for order in orders {
            match order {
                Order::Send { executor, task } => queues[executor].push_back(task),
                Order::Work => queues[remote].push_back(Vec::new()),
            }
        }
        let busy: Vec<usize> = (0..=remote).filter(|&seat| !queues[seat].is_empty()).collect();
        let Some(&seat) = busy.choose(rng) else {
            return (dispatcher.schedule.summary().unwrap(), progress);
        };
        let task = queues[seat].pop_front().unwrap();
        let out_of_time = &mut || rng.random_bool(0.4);
        orders = match executors.get_mut(seat) {
            Some(executor) => {
                dispatcher.accept(seat, &perform(executor, &task, out_of_time).unwrap())
            }
            None => dispatcher.work(out_of_time),
        }
        .unwrap();
        progress.extend(dispatcher.schedule.summary().map(|estimate| estimate.progress));
    }
}

#[test]
fn chains_that_mix_slowly_get_a_second_round_with_the_same_bits() {
    let rng = &mut rng(8);
    // Normal curves can make up a flat density in many ways, and move slowly between them.
    let samples = [(); 2].map(|()| draw(Shape::Beta(1.0, 1.0), 1400, rng));
    let settings = Settings { draws: 400, ..with(Method::Dpm) };
    let second_round = (0..12).find_map(|seed| {
        let settings = Settings { seed, ..settings.clone() };
        let (result, progress) = dispatched(named(&samples), &settings, 1, rng);
        (!progress.is_sorted()).then_some((result, settings))
    });
    let (result, settings) = second_round.expect("no run started over");
    assert!(result.done && result.draws == 400);
    assert_eq!(result, run(&samples, &settings));
}

#[test]
fn a_run_can_move_to_another_thread() {
    let samples = [40, 90].map(|n| draw(Shape::Gamma(2.0, 1.0), n, &mut rng(2)));
    let mut moved = Run::new(named(&samples), Settings::default()).unwrap();
    let finished = std::thread::spawn(move || {
        howalike::schedule::drive(&mut moved).unwrap();
        moved.summary()
    });
    assert_eq!(finished.join().unwrap(), Some(run(&samples, &Settings::default())));
}

#[test]
fn chunks_of_any_size_in_any_order_give_the_same_bits() {
    let rng = &mut rng(2);
    let samples = [40, 90].map(|n| draw(Shape::Gamma(2.0, 1.0), n, rng));
    for (method, remote) in METHODS.into_iter().zip([2, 0, 1, 3, 5]) {
        let settings = Settings { draws: 600, ..with(method) };
        let (result, progress) = dispatched(named(&samples), &settings, remote, rng);
        assert!(progress.iter().any(|&share| share < 1.0));
        assert_eq!(result, run(&samples, &settings));
        assert_ne!(
            run(&samples, &Settings { seed: 9, ..settings.clone() }).pairs,
            run(&samples, &settings).pairs
        );
    }
}

#[test]
fn units_and_order_do_not_matter() {
    let rng = &mut rng(3);
    let samples = [0.0, 0.6].map(|mean| draw(Shape::Student(5.0, mean, 1.0), 150, rng));
    for method in METHODS {
        let shift =
            |samples: &[Vec<f64>]| mean_and_error(&run(samples, &with(method)).pairs[0].shift);
        let (expected, error) = shift(&samples);
        let changed = |change: fn(f64) -> f64| {
            samples.clone().map(|values| values.into_iter().map(change).collect())
        };
        let mut swapped = [samples[1].clone(), samples[0].clone()];
        swapped[0].shuffle(rng);
        for other in [changed(|x| x * 1e-40), changed(|x| 1.8 * x + 1e9), changed(|x| -x), swapped]
        {
            // Mirrored values get other random numbers in the pilot fits, and so other weights.
            assert_near(
                shift(&other).0,
                expected,
                6.0 * error + if method == Method::Auto { 0.01 } else { 0.0 },
                method,
            );
        }
    }
}

#[test]
fn one_population_at_unequal_sizes_is_not_different_under_any_method() {
    let rng = &mut rng(4);
    for (method, sizes) in
        METHODS.into_iter().flat_map(|method| [(method, [15, 1500]), (method, [5, 5])])
    {
        let mut verdict = || {
            run(
                &sizes.map(|n| draw(Shape::Fisher(5.0, 2.0), n, rng)),
                &Settings { draws: 400, ..with(method) },
            )
            .pairs[0]
                .verdict
        };
        assert!(
            (0..10).filter(|_| verdict() == Verdict::Different).count() <= 1,
            "{method:?} {sizes:?}"
        );
    }
}

#[test]
fn groups_far_apart_are_different_with_a_finite_shift() {
    let rng = &mut rng(5);
    for (method, n) in METHODS
        .into_iter()
        .flat_map(|method| [(method, 8), (method, 200)])
        .filter(|case| *case != (Method::Fourier, 8))
    {
        let result = run(
            &[0.0, 1e6].map(|mean| draw(Shape::Normal(mean, 1.0), n, rng)),
            &Settings { draws: 800, ..with(method) },
        );
        assert_sound(&result, 0.04, &format!("{method:?} {n}"));
        assert_eq!(result.pairs[0].verdict, Verdict::Different, "{method:?} {n}");
    }
}

#[test]
fn doubling_the_grid_leaves_the_distance_alone() {
    let rng = &mut rng(6);
    let samples = [Shape::Student(1.0, -2.0, 1.0), Shape::Fisher(5.0, 2.0)]
        .map(|shape| draw(shape, 1000, rng));
    for method in [Method::Auto, Method::Series, Method::Fourier] {
        let [coarse, fine] = [1.0, 2.0].map(|resolution| {
            mean_and_error(
                &run(&samples, &Settings { resolution, ..with(method) }).pairs[0].distance,
            )
        });
        assert_near(fine.0, coarse.0, 0.01 * coarse.0 + 3.0 * coarse.1.hypot(fine.1), method);
    }
}

/// Random mixes of the traits that break density estimators.
#[test]
fn strange_samples_give_a_sound_result_or_a_refusal() {
    let cases = std::env::var("STRANGE_CASES").map_or(150, |cases| cases.parse().unwrap());
    let mut compared = 0;
    for case in 0..cases {
        let rng = &mut rng(case);
        let shapes = [
            Shape::Normal(3.0, 1.0),
            Shape::Student(0.7, 0.0, 1.0),
            Shape::Gamma(0.3, 5.0),
            Shape::Beta(0.2, 0.2),
            Shape::LogNormal(0.0, 3.0),
        ];
        let unit = *[1.0, 1.0, 0.1, 1e-30, 1e30, -1.0].choose(rng).unwrap();
        let step = *[0.0, 0.0, 0.1, 1.0, 5.0].choose(rng).unwrap();
        let sample = |rng: &mut Rng| {
            let (shape, n) =
                (*shapes.choose(rng).unwrap(), *[5, 6, 12, 60, 400].choose(rng).unwrap());
            let (pile, share) = (
                *[0.0, 1.0, 100.0].choose(rng).unwrap(),
                *[0.0, 0.0, 0.3, 0.95].choose(rng).unwrap(),
            );
            let record = |x: f64| {
                if rng.random_bool(share) {
                    pile
                } else if step > 0.0 {
                    (x / step).round() * step
                } else {
                    x
                }
            };
            let values = draw(shape, n, &mut crate::rng(case + n as u32));
            let mut values: Vec<f64> = values.into_iter().map(record).collect();
            values.extend([1e9, -1e15, 0.37].choose(rng).filter(|_| rng.random_bool(0.2)));
            values.iter().map(|x| x * unit).collect::<Vec<f64>>()
        };
        let samples: Vec<Vec<f64>> = (0..rng.random_range(1..=3)).map(|_| sample(rng)).collect();
        let all = howalike::data::Sample::new(samples.concat());
        let bounds =
            (rng.random_bool(0.3).then_some(all.min()), rng.random_bool(0.3).then_some(all.max()));
        let method = *[&METHODS[..], &[Method::Auto; 3]].concat().choose(rng).unwrap();
        let settings = Settings {
            bounds,
            draws: 80,
            log: all.min() > 0.0 && rng.random(),
            overlay: rng.random(),
            ..with(method)
        };
        if let Ok(result) = compare(named(&samples), &settings) {
            assert_sound(&result, 0.05, &format!("case {case}, {method:?}"));
            compared += 1;
        }
    }
    assert!(compared > cases * 3 / 4);
}
