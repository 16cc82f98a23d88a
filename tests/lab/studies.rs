use crate::{assert_near, outcomes};
use howalike::data::Sample;
use howalike::lab::studies::accuracy::{Accuracy, Cell, KERNEL, MIXTURE, cells};
use howalike::lab::studies::mixture::{Mixture, best_kernel};
use howalike::lab::studies::similarity::{Similarity, probabilities};
use howalike::lab::truth::{distance, epsilon_zero};
use howalike::lab::{board::Board, experiment::Experiment, state::Page, state::State};
use howalike::schedule::{Job, Schedule, Seat, drive};
use howalike::study::population::{Population, Shape, thesis_models};
use std::f64::consts::TAU;

#[test]
fn true_distances_are_the_published_ones() {
    let models = thesis_models();
    for (a, b, published) in [(0, 1, 0.118), (0, 2, 1.280), (1, 2, 0.881)] {
        assert_near(distance(&models[a], &models[b]), published, 0.0005);
    }
    let misprinted = [(0.2, -2.0), (0.3, 0.0), (0.3, 1.0), (0.2, 2.0)]
        .map(|(weight, mean)| (weight, Shape::LogitNormal(mean, 1.0)));
    assert_near(distance(&Population::new("", misprinted).unit(), &models[1]), 0.139, 0.0005);
    let normal = |mean| Population::of("", Shape::Normal(mean, 1.0));
    assert_near(epsilon_zero(), 0.1248, 0.00005);
    assert_near(distance(&normal(0.0), &normal(1.0)), epsilon_zero(), 1e-6);
}

/// At 4 standard errors, the 78 checks together raise a false alarm in under 1% of seeds.
#[test]
fn table_2_agrees_with_the_thesis_and_with_a_larger_study() {
    let sets = outcomes::<Accuracy>(&State { repeats: 3, ..State::default() });
    let cells = cells(&sets);
    assert_eq!(cells.len(), 72);
    for Cell { here, published } in cells {
        assert_near(here.mean, published, 4.0 * here.sd * (1.0 / 300.0 + 1.0 / 100.0_f64).sqrt());
    }
    // An independent implementation, over 1,500 data sets, to three decimals.
    for (row, means) in [(MIXTURE, [0.102, 0.054, 0.089]), (KERNEL, [0.129, 0.103, 0.081])] {
        for (model, mean) in means.into_iter().enumerate() {
            let here = Cell::new(&sets, row, 0, model).unwrap().here;
            let error = here.sd * (1.0 / 300.0 + 1.0 / 1500.0_f64).sqrt();
            assert_near(here.mean, mean, 4.0 * error + 0.0005);
        }
    }
    // Figures 7 to 9 integrate to the table.
    for set in sets.iter().flatten() {
        for (curve, row) in set.pointwise.iter().zip([MIXTURE, KERNEL]) {
            assert_near(curve.iter().sum::<f64>() / curve.len() as f64, set.rows[row][0], 1e-9);
        }
    }
}

#[test]
fn figures_12_to_17_say_what_the_thesis_says() {
    let pairs = outcomes::<Similarity>(&State::default());
    let figures = [0, 1, 2, 3, 4, 5].map(|figure| probabilities(&pairs, figure));
    assert_eq!(figures.each_ref().map(Sample::len), [50, 50, 50, 100, 100, 100]);
    let means = figures.each_ref().map(Sample::mean);
    assert!(means[..4].iter().all(|&mean| mean > 0.25), "{means:?}");
    assert!(means[4..].iter().all(|&mean| mean < 0.03), "{means:?}");
}

#[test]
fn the_best_bandwidth_minimises_the_exact_error() {
    let truth = Population::of("", Shape::Normal(0.0, 1.0));
    let values = truth.sample(300, &mut State::default().data_stream(0, 0));
    // For a normal population the integrated squared error has a closed form.
    let bell = |x: f64, variance: f64| (-x * x / (2.0 * variance)).exp() / (TAU * variance).sqrt();
    let mean = |term: &dyn Fn(f64) -> f64| values.iter().map(|&x| term(x)).sum::<f64>() / 300.0;
    let exact = |h: f64| {
        mean(&|x| mean(&|y| bell(x - y, 2.0 * h * h)) - 2.0 * bell(x, 1.0 + h * h)) + bell(0.0, 2.0)
    };
    let least = (10..80).map(|i| exact(f64::from(i) / 100.0)).fold(f64::MAX, f64::min);
    let (fit, bandwidth) = best_kernel(&truth, &Sample::new(values.clone()));
    assert_near(fit.error, exact(bandwidth), 0.03 * least);
    assert_near(exact(bandwidth), least, 0.01 * least);
}

#[test]
fn both_estimates_of_the_second_paper_improve_with_n() {
    let state = State::default();
    for first in [0, 3, 6] {
        let errors = |job| Mixture::run(&state, job).unwrap().fits.map(|fit| fit.error);
        // At n = 1,000 the errors are about six times as large, and vary much between data sets.
        let (small, large) = ([0, 9, 18, 27].map(|set| errors(first + set)), errors(first + 2));
        for (fit, large) in large.into_iter().enumerate() {
            let small = small.iter().map(|set| set[fit]).sum::<f64>() / 4.0;
            assert!(large < small && small < 0.02, "case {first}: {large}, {small}");
        }
    }
}

#[test]
fn the_order_of_the_jobs_does_not_matter() {
    let csv = |jobs: [usize; 4]| {
        let state = State { page: Page::Accuracy, ..State::default() };
        let mut batch = Board::new(state);
        let tasks = std::iter::from_fn(|| batch.next(Seat { index: 0, count: 1 }));
        let mut trials: Vec<_> = tasks.map(|(_, trial)| Some(trial)).collect();
        for job in jobs {
            batch.accept((job, trials[job].take().unwrap().run().unwrap())).unwrap();
        }
        batch.report().unwrap().csv
    };
    assert_eq!(csv([0, 1, 7, 299]).lines().count(), 1 + 4 * 12);
    assert_eq!(csv([0, 1, 7, 299]), csv([299, 1, 0, 7]));
}

#[test]
fn a_stopped_study_says_how_far_it_came_and_goes_on_to_the_same_end() {
    let state = State { page: Page::Similarity, ..State::default() };
    let (mut stopped, mut whole) = (Board::new(state.clone()), Board::new(state));
    for turn in 0..6 {
        let (place, trial) = stopped.next(Seat { index: 0, count: 1 }).unwrap();
        // Half of the jobs were under way at the stop, and are lost.
        if turn % 2 == 0 {
            stopped.accept((place, trial.run().unwrap())).unwrap();
        }
    }
    assert!(stopped.report().unwrap().summary[0].starts_with("3 of 450 done"));
    stopped.resume();
    [&mut stopped, &mut whole].into_iter().for_each(|board| drive(board).unwrap());
    let [stopped, whole] = [stopped, whole].map(|board| board.report().unwrap());
    assert_eq!((stopped.summary, stopped.csv), (whole.summary, whole.csv));
}
