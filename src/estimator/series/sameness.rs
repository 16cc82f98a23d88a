//! The Bayes factor of one population against two, from the evidence of a series in the ranks.
//!
//! The base measure is the two samples pooled, so the answer is the same after any increasing
//! change of scale, and ties need no special care.

use super::adaptive::Prior;
use super::basis::add_cosines;
use super::expansion::Expansion;
use super::laplace::Candidate;
use super::log_sum_exp;

const BINS: f64 = 32.0;
const SIZES: [usize; 4] = [1, 2, 4, 8];
const PRIORS: [Prior; 2] = [Prior { scale: 0.3, decay: 0.5 }, Prior { scale: 1.0, decay: 0.5 }];

/// P(one population) from even odds, given two samples' counts in the same ascending cells.
pub fn probability(a: &[f64], b: &[f64]) -> f64 {
    let n: f64 = a.iter().chain(b).sum();
    let (mut bins_a, mut bins_b, mut last) = (Vec::new(), Vec::new(), -1.0);
    let mut below = 0.0;
    for (&a, &b) in a.iter().zip(b).filter(|(a, b)| *a + *b > 0.0) {
        let bin = ((below + (a + b) / 2.0) / n * BINS).floor();
        below += a + b;
        for (bins, count) in [(&mut bins_a, a), (&mut bins_b, b)] {
            match bins.last_mut() {
                Some(total) if bin == last => *total += count,
                _ => bins.push(count),
            }
        }
        last = bin;
    }
    let both: Vec<f64> = bins_a.iter().zip(&bins_b).map(|(a, b)| a + b).collect();
    let masses: Vec<f64> = both.iter().map(|count| count / n).collect();
    let mut columns = Vec::new();
    add_cosines(&masses, SIZES[SIZES.len() - 1], &mut columns);
    let expansions = [bins_a, bins_b, both]
        .map(|counts| Expansion::of_counts(&masses, columns.clone(), &counts, 0));
    let mut log_factors = Vec::new();
    for (prior, terms) in PRIORS.iter().flat_map(|prior| SIZES.map(|terms| (prior, terms))) {
        let [a, b, both] = expansions.each_ref().map(|expansion| {
            Candidate::fit(expansion, 0, prior.precision(0, 1.0, terms), 0.0, &[]).log_weight
        });
        log_factors.push(a + b - both);
    }
    1.0 / (1.0 + log_sum_exp(log_factors.iter().copied()).exp() / log_factors.len() as f64)
}
