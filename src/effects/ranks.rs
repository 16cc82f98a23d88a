//! Rank statistics of two samples and of paired differences, with ties and weights.

use super::estimate::bessel;
use super::prepared::Prepared;

/// Values within this share of the central range are tied, so that ties survive floating point.
const TIED: f64 = 1e-5;
/// Differences below this share of the values are the dust of floating point.
pub const DUST: f64 = 1e-13;

/// Normal deviates, positive if the first sample is higher.
pub struct RankSum {
    /// Mann and Whitney's, with the variance that it has if both are one population.
    pub exchangeable: f64,
    /// The same with Brunner and Munzel's variance, which allows unequal spreads.
    pub robust: f64,
    /// Mood's test of unequal spreads.
    pub spread: f64,
    /// The correlation of the pooled values with their ranks.
    pub linearity: f64,
}

/// Ranks the units of two groups by their sketches.
pub fn rank_sum(a: &Prepared, b: &Prepared) -> RankSum {
    let range = |group: &Prepared| group.ecdf.quantile(0.95) - group.ecdf.quantile(0.05);
    let tolerance = TIED * range(a).min(range(b));
    let (mut rest_a, mut rest_b, a, b) = (&a.sketch[..], &b.sketch[..], &a.mean, &b.mean);
    let (n_a, n_b) = (a.effective, b.effective);
    let (n, part) = (n_a + n_b, n_a / (n_a + n_b));
    let (mut below_a, mut below_b) = (0.0, 0.0);
    // Placements are ranks within the other sample; all ranks are shares, less a half.
    let (mut placement, mut squares_a, mut squares_b) = (0.0, 0.0, 0.0);
    let (mut second, mut fourth, mut mood, mut covariance) = (0.0, 0.0, 0.0, 0.0);
    while !(rest_a.is_empty() && rest_b.is_empty()) {
        let next = |rest: &[(f64, f64)]| rest.first().map_or(f64::INFINITY, |&(value, _)| value);
        let value = next(rest_a).min(next(rest_b));
        let last_tied = value + tolerance + DUST * value.abs();
        let (in_a, in_b) = (take(&mut rest_a, last_tied), take(&mut rest_b, last_tied));
        let (rank_a, rank_b) = (below_a + in_a / 2.0 - 0.5, below_b + in_b / 2.0 - 0.5);
        let (rank, pooled) = (rank_b + part * (rank_a - rank_b), in_b + part * (in_a - in_b));
        placement += in_a * rank_b;
        squares_a += in_a * rank_b * rank_b;
        squares_b += in_b * rank_a * rank_a;
        second += pooled * rank * rank;
        fourth += pooled * (rank * rank) * (rank * rank);
        mood += (in_a - in_b) * rank * rank;
        covariance += pooled * rank * (value - a.value);
        (below_a, below_b) = (below_a + in_a, below_b + in_b);
    }
    let permuted = |variance: f64| variance * bessel(n) * (1.0 / n_a + 1.0 / n_b);
    let within = |squares: f64, n: f64| (squares - placement * placement).max(0.0) * bessel(n) / n;
    let excess = corrected(placement, 0.5 / (n_a * n_b));
    let sd = (a.sd * (part / bessel(a.n)).sqrt())
        .hypot(b.sd * ((1.0 - part) / bessel(b.n)).sqrt())
        .hypot((a.value - b.value) * (part * (1.0 - part)).sqrt());
    RankSum {
        exchangeable: deviate(excess, permuted(second)),
        robust: deviate(excess, within(squares_a, n_a) + within(squares_b, n_b)),
        // With two levels of equal mass the scores are constant, but for rounding.
        spread: deviate(mood, permuted((fourth - second * second).max(1e-12))),
        linearity: deviate(covariance / sd.max(f64::MIN_POSITIVE), second),
    }
}

/// Takes the values up to `limit` from the front of a sketch, and adds their shares.
fn take(sketch: &mut &[(f64, f64)], limit: f64) -> f64 {
    let (taken, rest) = sketch.split_at(sketch.iter().take_while(|point| point.0 <= limit).count());
    *sketch = rest;
    taken.iter().map(|(_, share)| share).sum()
}

/// Wilcoxon's signed rank statistic of ascending differences as a normal deviate, and the
/// correlation of the differences with their signed ranks. Zeros are left out.
pub fn signed_rank(differences: &[f64]) -> (f64, f64) {
    let mut negative = &differences[..differences.partition_point(|&d| d < 0.0)];
    let mut positive = &differences[differences.partition_point(|&d| d <= 0.0)..];
    let scale = differences[0].abs().max(differences[differences.len() - 1].abs());
    let (mut below, mut sum, mut variance, mut product, mut squares) = (0.0, 0.0, 0.0, 0.0, 0.0);
    while !(negative.is_empty() && positive.is_empty()) {
        let least = |next: Option<&f64>| next.map_or(f64::INFINITY, |d| d.abs());
        let size = least(negative.last()).min(least(positive.first()));
        let down = negative.iter().rev().take_while(|&&d| d == -size).count();
        let up = positive.iter().take_while(|&&d| d == size).count();
        (negative, positive) = (&negative[..negative.len() - down], &positive[up..]);
        let tied = (up + down) as f64;
        let rank = below + (tied + 1.0) / 2.0;
        below += tied;
        sum += rank * (up as f64 - down as f64);
        variance += tied * rank * rank;
        product += tied * rank * size / scale;
        squares += tied * (size / scale).powi(2);
    }
    (deviate(corrected(sum, 1.0), variance), deviate(product, variance * squares))
}

/// A statistic moved towards zero by a correction for continuity.
pub fn corrected(statistic: f64, correction: f64) -> f64 {
    (statistic.abs() - correction).max(0.0).copysign(statistic)
}

pub fn deviate(statistic: f64, variance: f64) -> f64 {
    if statistic == 0.0 { 0.0 } else { statistic / variance.sqrt() }
}
