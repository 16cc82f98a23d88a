use crate::{assert_near, outcomes};
use howalike::chart::plot::estimate_width;
use howalike::data::Sample;
use howalike::lab::explore::{
    frequentist::Frequentist, inside::Inside, learn::Learn, rivals::Rivals,
};
use howalike::lab::report::Report;
use howalike::lab::state::{Page, State};
use howalike::lab::thesis::{Thesis, distances, share_below};
use howalike::lab::truth::{choices, epsilon_zero, support};
use howalike::lab::{board::Board, experiment::Experiment};
use howalike::settings::{FourierSettings, Method};
use howalike::study::error::squared_error;
use howalike::study::population::thesis_models;

fn report(state: State) -> Report {
    let mut board = Board::new(state.settled().unwrap());
    howalike::schedule::drive(&mut board).unwrap();
    board.report().unwrap()
}

fn sliders() -> State {
    State { a: "sliders".into(), b: "sliders".into(), ..State::default() }
}

#[test]
fn no_estimate_band_or_draw_runs_off_its_axis() {
    let one = State { a: "thesis-model-3".into(), b: "none".into(), ..State::default() };
    for state in [
        State { method: Method::Kde, n: 5, ..State::default() },
        State { method: Method::Dpm, n: 5, ..sliders() },
        State { n: 0, p: 0.0, curves: true, ..one.clone() },
        State { n: 3, curves: true, ..one.clone() },
        State { page: Page::Frequentist, cutoff: 30, n: 8, ..one.clone() },
        State { page: Page::Rivals, n: 5, ..one },
    ] {
        let card = report(state.clone()).cards.remove(0);
        for plot in (0..8).map(|time| card.plot(time.into())) {
            for curve in &plot.curves {
                let heights = curve.band.iter().map(|band| &band.1).chain([&curve.y]);
                let points = heights.flat_map(|y| curve.x.iter().zip(y));
                let mut inner = points.filter(|it| (0.01..0.99).contains(&plot.x.fraction(*it.0)));
                assert!(inner.all(|it| plot.y.contains(*it.1)), "{state:?}");
            }
        }
    }
}

#[test]
fn each_population_has_its_own_scale() {
    let state = State { mean_b: 0.0, sd_a: 0.2, sd_b: 3.0, n: 5000, ..sliders() };
    let lesson = Learn::run(&state, 0).unwrap();
    for (estimate, truth) in lesson.estimates.iter().zip(state.populations()) {
        // Ten terms leave ripples, whose squares are about a two-hundredth of ∫f².
        let whole = truth.density(0.0) / 2.0_f64.sqrt();
        assert!(squared_error(&truth, &estimate.x, &estimate.mean) < 0.02 * whole);
    }
    // Six SDs apart, the true M is 4.5 times ε₀.
    for n in [3, 5] {
        let lesson = Learn::run(&State { mean_a: -3.0, mean_b: 3.0, n, ..sliders() }, 0).unwrap();
        assert!(share_below(&lesson.distances, epsilon_zero()) < 0.05);
    }
}

#[test]
fn the_series_is_told_nothing_of_the_truth_but_where_it_says_so() {
    let state = State { a: "cauchy".into(), b: "none".into(), n: 10, ..State::default() };
    let (alone, among_rivals) =
        (Learn::run(&state, 0).unwrap().gap, Rivals::run(&state, 0).unwrap().error);
    assert_near(alone / among_rivals, 1.0, 0.15);
    let says_so = |state: State| report(state).summary.concat().contains("true median");
    assert!(says_so(State { n: 4, ..state.clone() }));
    assert!(!says_so(state) && !says_so(State { n: 4, ..State::default() }));
}

#[test]
fn the_probability_agrees_with_stan() {
    const DRAWS: usize = 20_000;
    let read = |name: &str| std::fs::read_to_string(format!("tests/fixtures/{name}")).unwrap();
    let stan: serde_json::Value = serde_json::from_str(&read("fourier_stan.json")).unwrap();
    let thesis = Thesis::suiting(&thesis_models()[0], support(&thesis_models()));
    for pair in stan["pairs"].as_array().unwrap() {
        let [a, b] = [("a", 0), ("b", 1)].map(|(side, group)| {
            let text = read(&format!("samples/{}.txt", pair[side].as_str().unwrap()));
            let values: Vec<f64> = text.lines().map(|line| line.parse().unwrap()).collect();
            let rng = State::default().fit_stream(0, group);
            thesis.draw(&values, FourierSettings::default(), DRAWS, rng).unwrap()
        });
        let [p, mcse] = ["value", "mcse"].map(|key| pair["p_below_0125"][key].as_f64().unwrap());
        // At least half of the draws are effective.
        let error = mcse.hypot((p * (1.0 - p) * 2.0 / DRAWS as f64).sqrt());
        let distances = distances(thesis.grid(), a.densities.iter().zip(b.densities.iter()));
        assert_near(share_below(&distances, 0.125), p, 4.0 * error);
    }
}

#[test]
fn without_data_the_weights_are_the_prior() {
    let weights =
        Inside::run(&State { n: 0, gamma: 0.5, ..State::default() }, 0).unwrap().estimate.terms;
    for (weight, k) in weights.into_iter().zip(0..) {
        let ratio = (-0.5_f64).exp();
        let prior = ratio.powi(k) * (1.0 - ratio) / (1.0 - ratio.powi(10));
        assert_near(weight, prior, 4.0 * (prior / 3000.0).sqrt());
    }
}

#[test]
fn a_larger_sample_keeps_the_values_that_have_arrived() {
    let values = |n, seed| State { n, seed, ..State::default() }.first().1;
    assert_eq!(values(20, 1), values(500, 1)[..20]);
    assert_ne!(values(20, 1), values(20, 2));
}

#[test]
fn every_estimator_learns_the_true_distance_in_data_units() {
    // Two normal curves with SD 2, one SD apart, have M = ε₀ / 2. At n = 5,000 its SD is 0.003.
    let (a, b) = ("sliders".to_owned(), "sliders".to_owned());
    let state = State { a, b, sd_a: 2.0, mean_b: 2.0, sd_b: 2.0, n: 5000, ..State::default() };
    for method in [Method::Fourier, Method::Dpm, Method::Kde, Method::Series, Method::Auto] {
        let lesson = Learn::run(&State { method, ..state.clone() }, 0).unwrap();
        assert_near(lesson.gap, 0.0624, 0.0001);
        assert_near(Sample::new(lesson.distances).quantile(0.5), 0.0624, 0.012);
    }
}

#[test]
fn cross_validation_is_unbiased_for_the_error() {
    for a in ["thesis-model-3", "claw", "cauchy"] {
        let misses = (0..60).map(|seed| {
            let state = State { a: a.into(), seed, n: 100, ..State::default() };
            let fit = outcomes::<Frequentist>(&state).remove(0).unwrap();
            fit.scores[11] - fit.errors[11]
        });
        let misses = Sample::new(misses.collect());
        assert_near(misses.mean(), 0.0, 4.0 * misses.sd() / 60.0_f64.sqrt());
    }
}

#[test]
fn every_population_shows_on_every_page_at_the_limits() {
    let extremes = [(0, 0.0, 0.0), (5, 4.0, 3.0), (5000, 0.0, 0.0)];
    for (index, choice) in choices().into_iter().enumerate() {
        for (turn, page) in
            [Page::Learn, Page::Inside, Page::Frequentist, Page::Rivals].into_iter().enumerate()
        {
            let (n, p, gamma) = extremes[(index + turn) % extremes.len()];
            let state = State {
                page,
                a: choice.key.clone(),
                n,
                p,
                gamma,
                curves: true,
                ..State::default()
            };
            let report = report(state);
            assert!(report.cards.len() >= 2);
            assert!(report.facts.iter().all(|fact| fact.value != "–" && fact.value != "NaN"));
            for plot in report.cards.iter().map(|card| card.plot(7.4)) {
                let mut heights = plot.curves.iter().flat_map(|curve| &curve.y);
                assert!(heights.all(|y| y.is_finite()), "{} on {page:?}", choice.key);
                assert!(!plot.layout((500.0, 300.0), false, &estimate_width).shapes.is_empty());
            }
        }
    }
}

#[test]
fn a_bad_state_is_refused_by_name() {
    let refusal = |state: State| state.settled().err().unwrap().to_string();
    assert!(refusal(State { n: 5001, ..State::default() }).contains("n must be from 0 to 5000"));
    assert!(refusal(State { sd_b: f64::NAN, ..State::default() }).contains("sdB"));
    assert!(refusal(State { a: "none".into(), ..State::default() }).contains("“none”"));
}
