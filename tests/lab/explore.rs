use crate::{assert_near, outcomes};
use howalike::chart::plot::estimate_width;
use howalike::data::Sample;
use howalike::lab::explore::{frequentist::Frequentist, inside::Inside, learn::Learn};
use howalike::lab::fit::{Thesis, share_below};
use howalike::lab::state::{Page, State};
use howalike::lab::truth::choices;
use howalike::lab::{board, experiment::Experiment};
use howalike::settings::{FourierSettings, Method};
use howalike::study::population::thesis_models;

#[test]
fn the_probability_agrees_with_stan() {
    const DRAWS: usize = 20_000;
    let read = |name: &str| std::fs::read_to_string(format!("tests/fixtures/{name}")).unwrap();
    let stan: serde_json::Value = serde_json::from_str(&read("fourier_stan.json")).unwrap();
    let thesis = Thesis::suiting(&thesis_models());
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
        assert_near(share_below(&thesis.distances(&a, &b), 0.125), p, 4.0 * error);
    }
}

#[test]
fn without_data_the_weights_are_the_prior() {
    let weights = Inside::run(&State { n: 0, gamma: 0.5, ..State::default() }, 0).unwrap().weights;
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
            let state = state.settled().unwrap();
            let mut batch = board::trials(&state);
            howalike::schedule::drive(&mut batch).unwrap();
            let report = board::report(&state, batch.outputs()).unwrap();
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
