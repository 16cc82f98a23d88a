use crate::assert_near;
use howalike::lab::projection::{Projection, corrected};
use howalike::lab::state::State;
use howalike::lab::truth::midpoints;
use howalike::study::population::thesis_models;

fn values(n: usize) -> Vec<f64> {
    thesis_models()[2].sample(n, &mut State::default().data_stream(0, 0))
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

#[test]
fn two_terms_by_hand() {
    // α̂₁ = √2 (1 + 0) / 2 and α̂₂ = √2 (0 − 1) / 2, so f̂ = 1 + sin 2πy − cos 2πy.
    let found = Projection::new(&[0.25, 0.5], 2).raw(2, &[0.0, 0.25, 0.5, 0.875]);
    for (found, expected) in found.into_iter().zip([0.0, 2.0, 2.0, 1.0 - 2.0_f64.sqrt()]) {
        assert_near(found, expected, 1e-12);
    }
}

#[test]
fn scores_equal_those_of_leaving_each_value_out() {
    let (values, y) = (values(30), midpoints((0.0, 1.0), 100));
    let series = Projection::new(&values, 12);
    let score = |cutoff: usize| {
        let held_out = (0..values.len()).map(|j| {
            let mut rest = values.clone();
            let value = rest.remove(j);
            Projection::new(&rest, cutoff).raw(cutoff, &[value])[0]
        });
        mean(series.raw(cutoff, &y).iter().map(|f| f * f)) - 2.0 * mean(held_out)
    };
    for (found, cutoff) in series.scores().into_iter().zip(1..) {
        assert_near(found, score(cutoff) - score(0), 1e-10);
        assert!(score(series.cross_validated()) <= score(cutoff));
    }
}

#[test]
fn the_correction_gives_a_density_nearer_to_the_truth() {
    assert_eq!(corrected(&[3.0, 1.5, 0.25, -0.75]), [2.75, 1.25, 0.0, 0.0]);
    assert_eq!(corrected(&[1.5, 0.5]), [1.5, 0.5]);
    let y = midpoints((0.0, 1.0), 400);
    let raw = Projection::new(&values(20), 15).raw(15, &y);
    let mended = corrected(&raw);
    assert!(raw.iter().any(|&f| f < 0.0) && mended.iter().all(|&f| f >= 0.0));
    assert_near(mean(mended.iter().copied()), 1.0, 1e-9);
    let truth = &thesis_models()[2];
    let error = |f: &[f64]| mean(f.iter().zip(&y).map(|(f, &y)| (f - truth.density(y)).powi(2)));
    assert!(error(&mended) < error(&raw));
}
