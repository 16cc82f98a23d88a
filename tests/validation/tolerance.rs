//! Verdicts where the truth lies far beyond the tolerance, near it, or in mass that has moved far.

use crate::rates::{Pools, assert_at_least, assert_at_most, rate};
use crate::{normals, pair, size, trials, whole_run};
use howalike::result::Verdict::{self, Different, Similar};
use howalike::rng::Rng;
use howalike::study::population::{Population, Shape::*};
use rand::RngExt;

fn called(verdict: Verdict, gap: f64, n: usize, count: usize) -> Vec<bool> {
    trials(&format!("apart {gap} {n}"), count, |rng| {
        let [a, b] = normals(gap, n, rng);
        pair(a, b, (None, None), rng).verdict == verdict
    })
}

#[test]
fn small_samples_far_apart_are_always_different() {
    let missed = trials("far apart", size(60, 1000), |rng| {
        let gap = 10_f64.powf(rng.random_range(1.0..5.0));
        let shape = if rng.random() { Normal(100.0, 1.0) } else { Gamma(2.0, 0.7) };
        let decimals = 10_f64.powi(rng.random_range(0..5));
        let [a, b] = [0.0, gap].map(|offset| {
            let values = Population::of("", shape).sample(rng.random_range(5..=12), rng);
            values.iter().map(|x| ((x + offset) * decimals).round() / decimals).collect::<Vec<_>>()
        });
        let found = pair(a.clone(), b.clone(), (None, None), rng);
        (found.verdict != Different).then(|| {
            format!(
                "{:?} {} {} {a:?} {b:?}",
                found.reason, found.probability, found.same_probability
            )
        })
    });
    println!(
        "\nSamples of 5 to 12 that lie 10 to 100,000 SD apart: {} of {} are not “different”.",
        missed.iter().flatten().count(),
        missed.len()
    );
    assert_eq!(missed.into_iter().flatten().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn plain_differences_are_found_in_small_samples() {
    println!("\n| normal populations | n | pairs | different |\n| --- | --- | --- | --- |");
    let found = [(2.0, 6, 0.5, 0.25), (1.0, 30, 0.4, 0.17)].map(|(gap, n, least, caught)| {
        let different = called(Different, gap, n, size(100, 600));
        println!(
            "| {gap} SD apart | {n} | {} | {:.0}% |",
            different.len(),
            100.0 * rate(&different)
        );
        (different, least, caught)
    });
    found.iter().for_each(|(different, least, caught)| {
        assert_at_least(different, *least, *caught, "different")
    });
}

#[test]
fn verdicts_near_the_tolerance_seldom_fall_on_the_wrong_side() {
    println!(
        "\n| n | pairs | 0.4 SD apart, called different | 0.6 SD apart, called similar |\n| --- | --- | --- | --- |"
    );
    let (mut cells, mut sides) = (Pools::default(), Pools::default());
    for &n in size(&[15, 60, 300][..], &[6, 15, 30, 60, 120, 300, 2000]) {
        print!("| {n} | {} |", size(40, 300));
        for (verdict, gap) in [(Different, 0.4), (Similar, 0.6)] {
            let wrong = called(verdict, gap, n, size(40, 300));
            print!(" {:.1}% |", 100.0 * rate(&wrong));
            cells.add(format!("{verdict:?} at {n}"), &wrong);
            sides.add(format!("{verdict:?}"), &wrong);
        }
        println!();
    }
    sides.iter().for_each(|(what, wrong)| assert_at_most(wrong, 0.05, 0.18, what));
    cells.iter().for_each(|(what, wrong)| assert_at_most(wrong, 0.05, size(0.3, 0.13), what));
}

type Source = fn(&mut Rng) -> f64;

fn latency(slow: f64, factor: f64, rng: &mut Rng) -> f64 {
    LogNormal(3.0, 0.25).draw(rng) * if rng.random_bool(slow) { factor } else { 1.0 }
}

fn spend(factor: f64, rng: &mut Rng) -> f64 {
    if rng.random_bool(0.1) { factor * LogNormal(3.0, 0.8).draw(rng) } else { 0.0 }
}

#[test]
fn mass_that_has_moved_far_is_never_similar() {
    let usual: Source = |rng| latency(0.0, 1.0, rng);
    let cases: [(&str, Source, Source); 6] = [
        ("20% ten times slower", usual, |rng| latency(0.2, 10.0, rng)),
        ("5% ten times slower", usual, |rng| latency(0.05, 10.0, rng)),
        ("0.8% a hundred times slower", usual, |rng| latency(0.008, 100.0, rng)),
        ("a tenth buy, and spend five times as much", |rng| spend(1.0, rng), |rng| spend(5.0, rng)),
        (
            "log-normal, all 40% higher",
            |rng| LogNormal(0.0, 1.0).draw(rng),
            |rng| 1.4 * LogNormal(0.0, 1.0).draw(rng),
        ),
        (
            "a rate of 3% doubles",
            |rng| rng.random_bool(0.03).into(),
            |rng| rng.random_bool(0.06).into(),
        ),
    ];
    println!(
        "\n| populations, n = 3,000 | pairs | similar | different | P(same population), at most |\n| --- | --- | --- | --- | --- |"
    );
    let mut different = Vec::new();
    for (name, first, second) in cases {
        let pairs = trials(name, size(4, 40), |rng| {
            let [a, b] = [first, second].map(|source| (0..3000).map(|_| source(rng)).collect());
            pair(a, b, (None, None), rng)
        });
        let [similar, unlike] = [Similar, Different]
            .map(|kind| pairs.iter().map(|it| it.verdict == kind).collect::<Vec<_>>());
        let same = pairs.iter().map(|it| it.same_probability).fold(0.0, f64::max);
        println!(
            "| {name} | {} | {:.0}% | {:.0}% | {same:.3} |",
            pairs.len(),
            100.0 * rate(&similar),
            100.0 * rate(&unlike)
        );
        assert!(!similar.contains(&true) && same < 0.95, "{name}");
        different.extend(unlike);
    }
    assert_at_least(&different, 0.85, 0.4, "different");
}

#[test]
fn one_population_of_any_shape_is_similar_given_enough_values() {
    let cases: [(&str, Source); 8] = [
        ("normal", |rng| Normal(100.0, 15.0).draw(rng)),
        ("normal, with one wild value", |rng| Normal(100.0, 15.0).draw(rng)),
        ("Cauchy", |rng| Student(1.0, 0.0, 1.0).draw(rng)),
        ("log-normal", |rng| LogNormal(0.0, 1.0).draw(rng)),
        ("two modes", |rng| Normal(if rng.random() { -2.0 } else { 2.0 }, 1.0).draw(rng)),
        ("Likert item", |rng| Normal(3.4, 1.1).draw(rng).round().clamp(1.0, 5.0)),
        ("titres", |rng| 10.0 * Normal(3.0, 1.5).draw(rng).round().clamp(0.0, 7.0).exp2()),
        ("90% zeros", |rng| spend(1.0, rng)),
    ];
    let sizes: &[usize] = size(&[5000], &[500, 2000, 20_000]);
    println!(
        "\n| one population, called similar | n = 500 | 2,000 | 20,000 |\n| --- | --- | --- | --- |"
    );
    let mut at_most_values = Vec::new();
    for (name, source) in cases {
        print!("| {name} |");
        let mut similar = Vec::new();
        for &n in sizes {
            similar = trials(&format!("alike {name} {n}"), size(3, 20), |rng| {
                let [a, mut b] = [(); 2].map(|()| (0..n).map(|_| source(rng)).collect::<Vec<_>>());
                b.extend(name.ends_with("wild value").then_some(1e6));
                pair(a, b, (None, None), rng).verdict == Similar
            });
            print!(" {:.0}% |", 100.0 * rate(&similar));
        }
        println!();
        at_most_values.extend(similar);
    }
    assert_at_least(
        &at_most_values,
        if whole_run().is_some() { 0.9 } else { 0.8 },
        0.35,
        "similar",
    );
}
