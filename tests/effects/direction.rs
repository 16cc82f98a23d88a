//! How often `higher` is false, and how often it finds a difference, in independent samples.

use crate::families::*;
use crate::rivals::{mann_whitney, welch};
use crate::study::Study;
use howalike::effects::{Direction, Which, between, holm};

fn direction(a: &[f64], b: &[f64]) -> Direction {
    between(&group(a.to_vec()), &group(b.to_vec())).direction
}

#[test]
fn one_population_is_rarely_given_a_direction() {
    let sizes = [
        (3, 3),
        (4, 4),
        (6, 6),
        (10, 10),
        (30, 30),
        (100, 100),
        (3, 30),
        (5, 100),
        (10, 30),
        (20, 200),
    ];
    let names = sizes.map(|(m, n)| format!("{m}, {n}"));
    let columns: Vec<&str> =
        ["sizes"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let mut study = Study::new("False directions in one population", 4000, &columns);
    for family in [
        NORMAL,
        UNIFORM,
        EXPONENTIAL,
        LOG_NORMAL,
        LAPLACE,
        CAUCHY,
        TWO_MODES,
        SLOW_TAIL,
        LIKERT,
        MOSTLY_ZERO,
        COIN,
        RARE,
    ] {
        study.row(family.name);
        for (m, n) in sizes {
            let trials = study.trials(|rng| direction(&family.draw(m, rng), &family.draw(n, rng)));
            study.at_most(0.06, trials.iter().map(|direction| direction.higher.is_some()));
        }
    }
    study.finish();
}

#[test]
fn unequal_spreads_are_rarely_given_a_direction() {
    let columns = ["SD of the first", "10, 10", "50, 50", "10, 100", "100, 10"];
    let mut study = Study::new("False directions in normals of one mean", 4000, &columns);
    for sd in [2.0, 5.0] {
        study.row(sd);
        for (m, n) in [(10, 10), (50, 50), (10, 100), (100, 10)] {
            let trials = study.trials(|rng| {
                let a: Vec<f64> = NORMAL.draw(m, rng).iter().map(|z| sd * z).collect();
                direction(&a, &NORMAL.draw(n, rng))
            });
            study.at_most(0.08, trials.iter().map(|direction| direction.higher.is_some()));
        }
    }
    study.finish();
}

#[test]
fn power_is_near_that_of_the_usual_test() {
    type Change = fn(f64, f64) -> f64;
    let (shift, factor): (Change, Change) = (|x, by| x + by, |x, by| x * by.exp());
    let columns = ["population, rival", "6, 6", "10, 10", "30, 30", "100, 100", "6, 30", "20, 100"];
    let mut study = Study::new("Power as a share of the rival's", 4000, &columns);
    // The last number scales the effect, so that the rival finds it about half the time.
    for (family, how, change, scale) in [
        (NORMAL, "shifted, Welch", shift, 1.0),
        (NORMAL, "shifted a little, Welch", shift, 0.6),
        (NORMAL, "shifted and a third as wide, Welch", |x, by| x / 3.0 + by, 0.7),
        (EXPONENTIAL, "scaled, Mann–Whitney", factor, 1.2),
        (LOG_NORMAL, "scaled, Mann–Whitney", factor, 1.0),
        (LOG_NORMAL, "shifted, Mann–Whitney", shift, 0.8),
        (LAPLACE, "shifted, Mann–Whitney", shift, 1.2),
        (T2, "shifted, Mann–Whitney", shift, 1.4),
        (CAUCHY, "shifted, Mann–Whitney", shift, 2.0),
    ] {
        study.row(format!("{} {how}", family.name));
        for (m, n) in [(6, 6), (10, 10), (30, 30), (100, 100), (6, 30), (20, 100)] {
            let by = scale * 2.2 * (1.0 / m as f64 + 1.0 / n as f64).sqrt();
            let ranks = mann_whitney(m, n);
            let trials = study.trials(|rng| {
                let a: Vec<f64> = family.draw(m, rng).iter().map(|&x| change(x, by)).collect();
                let b = family.draw(n, rng);
                let rival = if how.ends_with("Welch") { welch(&a, &b) } else { ranks(&a, &b) };
                (direction(&a, &b).higher == Some(Which::A), rival)
            });
            // Six values close together among thirty that spread may be one mode of one population,
            // which Welch's test takes for a difference.
            let ambiguous = how.contains("a third") && (m, n) == (6, 30);
            study.power_of_at_least(if ambiguous { 0.4 } else { 0.9 }, &trials);
        }
    }
    study.finish();
}

#[test]
fn holm_keeps_many_pairs_to_the_error_of_one() {
    let mut study = Study::new("Any false direction among 15 pairs", 2000, &["", "plain", "Holm"]);
    study.row("six normal groups of 12");
    let trials = study.trials(|rng| {
        let groups: Vec<Vec<f64>> = (0..6).map(|_| NORMAL.draw(12, rng)).collect();
        let pairs = (0..6).flat_map(|i| (0..i).map(move |j| (i, j)));
        let mut directions: Vec<_> =
            pairs.map(|(i, j)| direction(&groups[i], &groups[j])).collect();
        let any = |directions: &[Direction]| directions.iter().any(|it| it.higher.is_some());
        let plain = any(&directions);
        holm(&mut directions);
        (plain, any(&directions))
    });
    study.at_least(0.25, trials.iter().map(|trial| trial.0));
    study.at_most(0.06, trials.iter().map(|trial| trial.1));
    study.finish();
}
