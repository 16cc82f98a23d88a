//! How often the 90% interval of the shift holds the truth.

use crate::rates::{Pools, assert_at_least, rate};
use crate::{pair, size, trials, whole_run};
use howalike::measure::squared::shift_of;
use howalike::study::error::true_distance;
use howalike::study::population::{Population, Shape::*};

/// How far the population must be moved to lie `shift` from itself.
fn offset_for(population: &Population, shift: f64) -> f64 {
    let (mut low, mut high) = (0.0, 2.5);
    for _ in 0..14 {
        let middle = f64::midpoint(low, high);
        let relative =
            true_distance(|x| population.density(x), |x| population.density(x - middle)).1;
        *(if shift_of(relative) < shift { &mut low } else { &mut high }) = middle;
    }
    low
}

#[test]
fn the_interval_of_the_shift_covers_the_truth() {
    let populations = [
        Population::of("normal", Normal(0.0, 1.0)),
        Population::of("skewed", LogNormal(0.0, 0.6)),
        Population::new("bimodal", [(0.5, Normal(-1.5, 0.7)), (0.5, Normal(1.5, 0.7))]),
        Population::of("heavy-tailed", Student(2.0, 0.0, 1.0)),
    ];
    println!(
        "\n| coverage of the 90% interval | shift 0.5, n = 50 | 0.5, 500 | 1, 50 | 1, 500 |\n| --- | --- | --- | --- | --- |"
    );
    let (mut cells, mut margins, mut all) = (Pools::default(), Pools::default(), Vec::new());
    for population in &populations {
        print!("| {} |", population.name);
        for shift in [0.5, 1.0] {
            let offset = offset_for(population, shift);
            for n in [50, 500] {
                let what = format!("covered, {} {shift} {n}", population.name);
                let covered = trials(&what, size(12, 100), |rng| {
                    let [a, b] = [0.0, offset].map(|offset| {
                        population.sample(n, rng).iter().map(|x| x + offset).collect()
                    });
                    let interval = pair(a, b, (None, None), rng).shift_interval;
                    (interval.lower..=interval.upper).contains(&shift)
                });
                print!(" {:.0}% |", 100.0 * rate(&covered));
                cells.add(what, &covered);
                margins.add(format!("covered, {}", population.name), &covered);
                margins.add(format!("covered, {shift} {n}"), &covered);
                all.extend(covered);
            }
        }
        println!();
    }
    assert_at_least(&all, 0.9, 0.77, "covered");
    margins.iter().for_each(|(what, covered)| assert_at_least(covered, 0.88, 0.6, what));
    if whole_run().is_some() {
        cells.iter().for_each(|(what, covered)| assert_at_least(covered, 0.8, 0.6, what));
    }
}
