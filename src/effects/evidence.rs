//! The evidence for a direction from the mean and from the ranks, in each design.

use super::changes::Differences;
use super::direction::LEVEL;
use super::estimate::pooled_sd;
use super::joint::{Joint, Pair};
use super::prepared::Prepared;
use super::ranks::{corrected, deviate, rank_sum, signed_rank};
use super::result::{Basis, Direction, Outcome};
use super::student;
use crate::normal;

/// The ranks are the first test where the pooled values correlate less than this with them. Normal
/// values have 0.98, Laplace values 0.92 and exponential values 0.87.
const LINEAR: f64 = 0.95;
/// The second test's p-value is multiplied by 1 + this × (1 − the correlation). For jointly normal
/// statistics, the two together then err about 1.1 times as often as one.
const PENALTY: f64 = 25.0;
/// Where a statistic must pass twice, the unusual test (pooled t, Brunner–Munzel) need only reach
/// 6.7%. Tuned on groups of 3 to 20 against 30 to 200, to keep one population near 5%.
const LENIENCE: f64 = 0.75;
/// Unequal spreads refute one population at a tenth of the usual level.
const SPREAD_PENALTY: f64 = 10.0;

/// What the mean says, and what the ranks say.
pub fn weigh(
    pair: &Pair,
    outcome: Outcome,
    means: &Joint,
    differences: Option<&Differences>,
) -> [Direction; 2] {
    let gap = means.difference();
    let t_test = student::p_value(gap / means.error, means.df);
    let partial = 0.0 < means.paired_share && means.paired_share < 1.0;
    let mean_alone = |p| [Direction::new(Basis::Mean, gap, p), Direction::unknown()];
    if outcome == Outcome::Categories
        || pair.either(|group| !group.is_fixed() && group.mean.n < 2.0)
    {
        return [Direction::unknown(); 2];
    }
    match (pair.a.is_fixed(), pair.b.is_fixed(), differences) {
        (true, true, _) => mean_alone(0.0),
        (false, true, _) => against_fixed(pair.a, pair.b.mean.value, outcome, 1.0),
        (true, false, _) => against_fixed(pair.b, pair.a.mean.value, outcome, -1.0),
        (.., Some(_)) if pair.is_survey() || (outcome == Outcome::YesNo && partial) => {
            mean_alone(t_test)
        }
        (.., Some(differences)) if means.paired_share >= 0.5 => {
            let (z, linearity) = signed_rank(&differences.values());
            // Equal differences have no variance, and are worth what their signs are.
            let signed = if differences.mean.value == 0.0 { 0.0 } else { differences.mean.n };
            let signs = 0.5_f64.powf(signed - 1.0);
            let p = if differences.are_equal() { signs.max(t_test) } else { t_test };
            combine((gap, p), (z, p_value(z)), linearity, means.paired_share)
        }
        _ if outcome == Outcome::YesNo && !pair.either(|group| !group.is_simple()) => {
            mean_alone(two_rates(pair))
        }
        _ => two_samples(pair, means, t_test),
    }
}

/// Each statistic must pass twice. With each group's own variance it is not misled by unequal
/// spreads; with the variance of one population it is not misled by a small group that missed a
/// tail or a mode. The second is waived if the spreads show that there are two populations.
fn two_samples(pair: &Pair, means: &Joint, welch: f64) -> [Direction; 2] {
    let (a, b, gap) = (&pair.a.mean, &pair.b.mean, means.difference());
    let ranks = rank_sum(pair.a, pair.b);
    let one_spread = SPREAD_PENALTY * p_value(ranks.spread);
    let both = |robust: f64, exchangeable: f64| robust.max(exchangeable.min(one_spread));
    // With unequal spreads the robust variance is all there is, and its own error counts.
    let robust = match one_spread < LEVEL {
        true => student::p_value(ranks.robust, a.df().min(b.df())),
        false => LENIENCE * p_value(ranks.robust),
    };
    let by_ranks = both(robust, p_value(ranks.exchangeable));
    let error = pooled_sd(a, b) * (1.0 / a.effective + 1.0 / b.effective).sqrt();
    let by_mean = match error {
        0.0 => by_ranks,
        _ => both(welch, LENIENCE * student::p_value(gap / error, a.df() + b.df())),
    };
    combine(
        (gap, by_mean),
        (ranks.exchangeable, by_ranks),
        ranks.linearity,
        1.0 - means.paired_share,
    )
}

/// The t test and the sign test, or the score test of a rate. `sign` is 1 if the group is the first.
fn against_fixed(group: &Prepared, fixed: f64, outcome: Outcome, sign: f64) -> [Direction; 2] {
    let (units, gap) = (&group.mean, group.mean.value - fixed);
    let n = units.effective;
    let t_test = student::p_value(gap / units.error, units.df());
    if outcome == Outcome::YesNo && !group.design.repeated {
        let z = deviate(corrected(gap, 0.5 / n), fixed * (1.0 - fixed) / n);
        return [Direction::new(Basis::Mean, sign * gap, p_value(z)), Direction::unknown()];
    }
    let share = |side: fn(&f64, &f64) -> bool| -> f64 {
        group.sketch.iter().filter(|(value, _)| side(value, &fixed)).map(|(_, share)| share).sum()
    };
    let (above, below) = (share(f64::gt), share(f64::lt));
    let z = deviate(corrected(above - below, 1.0 / n), (above + below) / n);
    let by_mean = if units.error > 0.0 { t_test } else { p_value(z) };

    combine((sign * gap, by_mean), (sign * z, p_value(z)), rank_sum(group, group).linearity, 1.0)
}

/// Each test is a signed statistic with its p-value. Which is first depends on the pooled values
/// alone, so choosing costs no validity (Hogg, Fisher and Randles 1975). `overlap` is the share of the mean's information that the ranks see.
fn combine(mean: (f64, f64), ranks: (f64, f64), linearity: f64, overlap: f64) -> [Direction; 2] {
    let penalty = 1.0 + PENALTY * (1.0 - linearity.clamp(0.0, 1.0) * overlap.sqrt());
    let (on_mean, on_ranks) = if linearity < LINEAR { (penalty, 1.0) } else { (1.0, penalty) };
    [
        Direction::new(Basis::Mean, mean.0, mean.1 * on_mean),
        Direction::new(Basis::Ranks, ranks.0, ranks.1 * on_ranks),
    ]
}

/// The mid-p of Fisher's exact test, or its normal limit where the counts are large.
fn two_rates(pair: &Pair) -> f64 {
    let [(n_a, x_a), (n_b, x_b)] =
        pair.groups().map(|group| (group.mean.n, (group.mean.n * group.mean.value).round()));
    let (n, events) = (n_a + n_b, x_a + x_b);
    let expected = events * n_a / n;
    let variance = expected * (n_b / n) * (n - events) / (n - 1.0);
    if variance > 100.0 {
        return p_value(deviate(x_a - expected, variance));
    }
    // Hypergeometric terms relative to the first, over all the counts that have any mass.
    let first = (expected - 150.0).floor().max(events - n_b).max(0.0).ceil();
    let (mut x, mut term, mut total, mut tails) = (first, 1e-150, 0.0, [0.0; 2]);
    while term > 0.0 && x <= expected + 150.0 {
        total += term;
        tails[0] += term * (f64::from(x < x_a) + f64::from(x <= x_a));
        tails[1] += term * (f64::from(x > x_a) + f64::from(x >= x_a));
        term *= (events - x) * (n_a - x) / ((x + 1.0) * (n_b - events + x + 1.0));
        x += 1.0;
    }
    tails[0].min(tails[1]) / total
}

fn p_value(z: f64) -> f64 {
    2.0 * normal::cdf(-z.abs())
}
