//! R-hat, ESS and Monte Carlo error on chains whose answers are known.

use crate::*;
use rand::RngExt;
use rand_distr::StandardNormal;

/// Stationary AR(1) draws with unit variance, whose ESS is n(1 − ρ)/(1 + ρ).
fn autoregressive(correlation: f64, n: usize, rng: &mut Rng) -> Vec<f32> {
    let mut value: f64 = rng.sample(StandardNormal);
    let mut next = || {
        value = correlation * value
            + (1.0 - correlation * correlation).sqrt() * rng.sample::<f64, _>(StandardNormal);
        value as f32
    };
    (0..n).map(|_| next()).collect()
}

#[test]
fn ess_matches_autoregressive_theory_whatever_the_scale() {
    for correlation in [-0.3, 0.0, 0.5, 0.9] {
        let draws = autoregressive(correlation, 200_002, &mut rng(1));
        let checker = Checker::new(draws.len(), 4);
        let (found, expected) =
            (checker.diagnose(&draws), 200_000.0 * (1.0 - correlation) / (1.0 + correlation));
        assert_near(found.ess.unwrap(), expected, 0.1 * expected, correlation);
        assert_near(found.rhat.unwrap(), 1.0, 0.005, correlation);
        let cubed: Vec<f32> = draws.iter().map(|draw| draw.powi(3)).collect();
        assert_near(
            checker.diagnose(&cubed).ess.unwrap(),
            found.ess.unwrap(),
            1e-3 * expected,
            "ranks",
        );
    }
}

#[test]
fn rhat_sees_a_chain_that_is_shifted_or_narrower() {
    let changes: [fn(f32) -> f32; 2] = [|draw| draw + 1.0, |draw| draw / 4.0];
    for change in changes {
        let mut draws = autoregressive(0.0, 4000, &mut rng(2));
        draws[..1000].iter_mut().for_each(|draw| *draw = change(*draw));
        assert!(Checker::new(4000, 4).diagnose(&draws).rhat.unwrap() > 1.05);
    }
}

#[test]
fn constant_draws_have_no_diagnostics() {
    assert_eq!(Checker::new(400, 4).diagnose(&[2.0; 400]), Default::default());
}

#[test]
fn the_stated_error_of_a_probability_is_its_spread_over_seeds() {
    let samples =
        [(0.0, 1), (0.5, 2)].map(|(mean, seed)| draw(Shape::Normal(mean, 1.0), 80, &mut rng(seed)));
    for method in [Method::Fourier, Method::Dpm] {
        let pairs: Vec<_> = (0..40)
            .map(|seed| {
                run(&samples, &Settings { seed, draws: 800, ..with(method) }).pairs.remove(0)
            })
            .collect();
        let spread =
            howalike::data::Sample::new(pairs.iter().map(|pair| pair.probability).collect()).sd();
        let stated = pairs.iter().map(|pair| pair.mcse).sum::<f64>() / 40.0;
        // The spread of 40 values is known to 11%.
        assert_near(spread / stated, 1.0, 0.45, method);
    }
}
