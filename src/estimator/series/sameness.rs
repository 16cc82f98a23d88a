//! The Bayes factor of one population against two, from the evidence of a series in the ranks.
//!
//! The base measure is the two samples pooled, so the answer is the same after any increasing
//! change of scale, and ties need no special care. A short series is blind to the far tails, so a
//! tenth of the prior of two populations says that they differ there.

use super::adaptive::Prior;
use super::basis::add_cosines;
use super::expansion::Expansion;
use super::laplace::Candidate;
use super::log_sum_exp;
use statrs::function::beta::ln_beta;

const BINS: f64 = 32.0;
const TAIL_PRIOR: f64 = 0.1;
const SIZES: [usize; 4] = [1, 2, 4, 8];
const PRIORS: [Prior; 2] = [Prior { scale: 0.3, decay: 0.5 }, Prior { scale: 1.0, decay: 0.5 }];

/// P(one population) from even odds, given two samples' counts in the same ascending cells.
pub fn probability(a: &[f64], b: &[f64]) -> f64 {
    let bulk = bulk_factor(a, b);
    1.0 / (1.0
        + tail_factor(a, b).map_or(bulk, |tails| TAIL_PRIOR * tails + (1.0 - TAIL_PRIOR) * bulk))
}

/// The difference of two groups' means of a cosine of the pooled ranks, as their units estimate it.
pub struct Contrast {
    pub difference: f64,
    pub variance: f64,
    pub df: f64,
}

/// The same probability for dependent values, from the first few cosines. Each has the Bayes factor
/// of a t statistic under a normal prior (Gönen and others 2005, doi:10.1198/000313005X55233).
/// Pairs can differ steadily by less than their ranks show. So half of the prior of two populations
/// is on the test of direction, whose normal deviate then has a variance of ten.
pub fn of_contrasts(contrasts: &[Contrast], p_value: f64) -> f64 {
    let deviate = crate::normal::quantile((p_value / 2.0).clamp(1e-100, 0.5));
    let of_direction = (0.45 * deviate * deviate).exp() / 10_f64.sqrt();
    let mut log_factors = Vec::new();
    for (prior, terms) in models().filter(|(_, terms)| *terms <= contrasts.len()) {
        let log_factor = |(it, precision): (&Contrast, f64)| {
            // A contrast with no variance and no difference says nothing.
            let variance =
                it.variance.max(if it.difference.abs() < 1e-9 { f64::MAX } else { 1e-12 });
            let (widening, t) =
                (1.0 + 2.0 / precision / variance, it.difference.powi(2) / variance / it.df);
            (it.df + 1.0) / 2.0 * (t.ln_1p() - (t / widening).ln_1p()) - widening.ln() / 2.0
        };
        log_factors
            .push(contrasts.iter().zip(prior.precision(0, 1.0, terms)).map(log_factor).sum());
    }
    1.0 / (1.0 + mean_exp(&log_factors).midpoint(of_direction))
}

fn models() -> impl Iterator<Item = (Prior, usize)> {
    PRIORS.into_iter().flat_map(|prior| SIZES.map(|terms| (prior, terms)))
}

fn mean_exp(logs: &[f64]) -> f64 {
    log_sum_exp(logs.iter().copied()).exp() / logs.len() as f64
}

/// Over tails of doubling size, from 8 values to a bin's share: of one population, a's part of a tail
/// is binomial; of two, beta-binomial with the same mean and a prior worth one value.
fn tail_factor(a: &[f64], b: &[f64]) -> Option<f64> {
    let n: f64 = a.iter().chain(b).sum();
    let share = a.iter().sum::<f64>() / n;
    let mut log_factors = Vec::new();
    let cells = || a.iter().zip(b);
    for outward in [cells().collect::<Vec<_>>(), cells().rev().collect()] {
        let (mut of_a, mut of_b, mut least) = (0.0, 0.0, 8.0);
        for (a, b) in outward {
            (of_a, of_b) = (of_a + a, of_b + b);
            if (least..=2.0 * n / BINS).contains(&(of_a + of_b)) {
                let two = ln_beta(share + of_a, 1.0 - share + of_b) - ln_beta(share, 1.0 - share);
                log_factors.push(two - of_a * share.ln() - of_b * (1.0 - share).ln());
                least = 1.5 * (of_a + of_b);
            }
        }
    }
    (!log_factors.is_empty()).then(|| mean_exp(&log_factors))
}

fn bulk_factor(a: &[f64], b: &[f64]) -> f64 {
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
    for (prior, terms) in models() {
        let [a, b, both] = expansions.each_ref().map(|expansion| {
            Candidate::fit(expansion, 0, prior.precision(0, 1.0, terms), 0.0, &[]).log_weight
        });
        log_factors.push(a + b - both);
    }
    mean_exp(&log_factors)
}
