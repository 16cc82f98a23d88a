//! How often each verdict is given.

use crate::rates::{Pools, assert_at_least, assert_at_most, rate};
use crate::{normals, pair, size, trials};
use howalike::result::Verdict;
use howalike::rng::Rng;
use howalike::study::population::{Population, Shape, accuracy_families};
use rand::RngExt;

type Recording = fn(f64, &mut Rng) -> f64;

/// The accuracy families as they are, and some as rounded or zero-inflated data.
fn populations() -> Vec<(Population, Recording)> {
    let mut all: Vec<(Population, Recording)> =
        accuracy_families().into_iter().map(|family| (family, (|x, _| x) as Recording)).collect();
    all.push((Population::of("Test scores", Shape::Normal(70.0, 12.0)), |x, _| {
        x.round().min(100.0)
    }));
    all.push((Population::of("Likert item", Shape::Normal(3.4, 1.1)), |x, _| {
        x.round().clamp(1.0, 5.0)
    }));
    all.push((Population::of("Counts", Shape::Gamma(1.2, 3.0)), |x, _| x.floor()));
    all.push((Population::of("Half zeros", Shape::LogNormal(1.0, 0.8)), |x, rng| {
        if rng.random() { 0.0 } else { x }
    }));
    all
}

#[test]
fn one_population_is_seldom_called_different() {
    let sizes: &[(usize, usize, usize)] = size(
        &[(5, 5, 5), (12, 12, 5), (15, 1500, 2)],
        &[
            (5, 5, 50),
            (12, 12, 50),
            (50, 50, 20),
            (15, 1500, 20),
            (500, 500, 4),
            (100_000, 100_000, 1),
        ],
    );
    println!(
        "\n| one population, n | pairs | called different | most in one family |\n| --- | --- | --- | --- |"
    );
    let (mut families, mut by_size, mut overall) = (Pools::default(), Pools::default(), Vec::new());
    for &(first, second, count) in sizes {
        let (mut all, mut worst) = (Vec::new(), (0.0, "none"));
        for (population, record) in populations() {
            let outcomes =
                trials(&format!("same {} {first} {second}", population.name), count, |rng| {
                    let [a, b] = [first, second].map(|n| {
                        population.sample(n, rng).into_iter().map(|x| record(x, rng)).collect()
                    });
                    pair(a, b, population.bounds, rng).verdict == Verdict::Different
                });
            if rate(&outcomes) > worst.0 {
                worst = (rate(&outcomes), population.name);
            }
            all.extend(&outcomes);
            families.add(population.name, &outcomes);
        }
        println!(
            "| {first} and {second} | {} | {:.1}% | {:.0}% ({}) |",
            all.len(),
            100.0 * rate(&all),
            100.0 * worst.0,
            worst.1
        );
        by_size.add(format!("{first} and {second}"), &all);
        overall.extend(all);
    }
    assert_at_most(&overall, 0.02, size(0.08, 0.035), "different");
    by_size.iter().for_each(|(what, different)| assert_at_most(different, 0.02, 0.32, what));
    families
        .iter()
        .for_each(|(what, different)| assert_at_most(different, 0.02, size(0.5, 0.11), what));
}

#[test]
fn normal_populations_get_the_right_verdict() {
    println!(
        "\n| normal populations | n | pairs | similar | different |\n| --- | --- | --- | --- | --- |"
    );
    let verdicts = |gap: f64, n: usize, count: usize| {
        let verdicts = trials(&format!("normal {gap} {n}"), count, |rng| {
            let [a, b] = normals(gap, n, rng);
            pair(a, b, (None, None), rng).verdict
        });
        let [similar, different] = [Verdict::Similar, Verdict::Different]
            .map(|kind| verdicts.iter().map(|&verdict| verdict == kind).collect::<Vec<_>>());
        println!(
            "| {gap} SD apart | {n} | {count} | {:.1}% | {:.1}% |",
            100.0 * rate(&similar),
            100.0 * rate(&different)
        );
        (similar, different)
    };
    for &n in size(&[15, 100][..], &[5, 15, 30, 50, 100, 500]) {
        let (similar, different) = verdicts(1.0, n, size(100, 200));
        assert_at_most(&similar, 0.01, 0.1, "similar");
        if n >= 100 {
            assert_at_least(&different, 0.9, 0.73, "different");
        }
    }
    assert_at_least(&verdicts(0.0, 500, size(30, 200)).0, 0.95, 0.65, "similar");
}

#[test]
fn one_wild_value_barely_moves_the_shift() {
    let moves = trials("wild", size(60, 600), |rng| {
        let gap = rng.random_range(0.0..1.5);
        let [a, b] = normals(gap, 200, rng);
        let wild = 10_f64.powf(rng.random_range(1.0..7.0)) * if rng.random() { 1.0 } else { -1.0 };
        let [before, after] = [b.clone(), [b, vec![wild]].concat()]
            .map(|b| pair(a.clone(), b, (None, None), rng).shift_interval.median);
        (after - before).abs()
    });
    let far: Vec<bool> = moves.iter().map(|&moved| moved >= 0.05).collect();
    println!(
        "\nOne wild value added to 200 moves the median shift by {:.3} on average, and by 0.05 or more in {:.1}% of {} pairs.",
        moves.iter().sum::<f64>() / moves.len() as f64,
        100.0 * rate(&far),
        moves.len()
    );
    assert_at_most(&far, 0.01, size(0.14, 0.04), "moved");
}
