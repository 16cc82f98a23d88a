//! Real data against R. `reference.R` has the calls and credits the data.

use howalike::data::{Group, Sample};
use howalike::effects::{Design, Which, between};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    name: String,
    design: Design,
    a: Group,
    b: Group,
    answer: [f64; 4],
    tolerance: f64,
}

fn cases() -> Vec<Case> {
    serde_json::from_str(&std::fs::read_to_string("tests/fixtures/effects_r.json").unwrap())
        .unwrap()
}

#[test]
fn intervals_and_directions_agree_with_r() {
    let mut faults = Vec::new();
    for Case { name, design, a, b, answer: [centre, lower, upper, p], tolerance } in cases() {
        let effects = between(&a, &b);
        let ours = effects.mean.unwrap().difference;
        let gaps = [ours.median - centre, ours.lower - lower, ours.upper - upper];
        let higher = (p < 0.05).then_some(if centre > 0.0 { Which::A } else { Which::B });
        if effects.design != design
            || effects.direction.higher != higher
            || !gaps.iter().all(|gap| gap.abs() <= tolerance * (upper - lower))
        {
            faults.push(format!(
                "{name}, {} − {}: R has {centre} ({lower} to {upper}), p = {p}; here {ours:?}, {:?}, {:?}",
                a.name, b.name, effects.direction, effects.design
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn quantile_differences_are_those_of_the_samples() {
    let plain = |case: &Case| {
        case.design != Design::Nested && case.a.counts.is_none() && case.a.weights.is_none()
    };
    for Case { name, a, b, .. } in cases().into_iter().filter(plain) {
        let [of_a, of_b] = [&a, &b].map(|group| Sample::new(group.values.to_vec()));
        let quantiles = between(&a, &b).quantiles;
        assert_eq!(quantiles.len(), 6, "{name}");
        for quantile in quantiles {
            let expected = of_a.quantile(quantile.level) - of_b.quantile(quantile.level);
            assert_eq!(quantile.difference.median, expected, "{name} at {}", quantile.level);
        }
    }
}

/// With `d <- with(sleep, extra[group == 1] - extra[group == 2])`: `mean(d) + c(-1.96, 1.96) *
/// sd(d)`, `median(d)` and `table(sign(d))`.
#[test]
fn the_changes_in_sleep() {
    let case = cases().into_iter().find(|case| case.name == "sleep, paired t.test").unwrap();
    let effects = between(&case.a, &case.b);
    assert!((effects.median.unwrap().difference.median + 1.4).abs() < 1e-9);
    let changes = effects.changes.unwrap();
    assert_eq!(
        (changes.pairs, changes.a_higher, changes.b_higher, changes.tied),
        (10, 0.0, 0.9, 0.1)
    );
    assert!((changes.median.median + 1.3).abs() < 1e-9);
    assert!((changes.agreement[0].median + 3.99079).abs() < 1e-4);
    assert!((changes.agreement[1].median - 0.83079).abs() < 1e-4);
    let area = changes.density.iter().sum::<f64>() * (changes.x[1] - changes.x[0]);
    assert!((area - 1.0).abs() < 0.01, "{area}");
}
