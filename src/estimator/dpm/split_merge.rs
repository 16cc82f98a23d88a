//! Splits a component in two, or merges two, keeping the weight, the mean and the variance
//! (Richardson and Green 1997, doi:10.1111/1467-9868.00095).
//!
//! The move acts on the mixing measure with the allocation summed out, so its cost and its chance
//! do not suffer from the number of values moved. A Dirichlet process has atoms of weight w with
//! intensity α / w, which takes the place of a finite mixture's prior in the acceptance ratio.

use super::likelihood::Likelihood;
use super::prior::Process;
use super::{Component, FastRng};
use crate::normal::PEAK;
use crate::rng::normal;
use rand::RngExt;
use rand_distr::Exp1;

/// A split is given by three normal numbers with these SDs: the log of the ratio of the weights,
/// the inverse tanh of the separation, and the log of the ratio of the variances.
const SPREADS: [f64; 3] = [1.7, 0.9, 0.7];

/// One Metropolis–Hastings step among the components heavier than `least_weight`.
pub fn split_or_merge(
    components: &mut Vec<Component>,
    least_weight: f64,
    likelihood: &mut Likelihood,
    process: &Process,
    rng: &mut FastRng,
) {
    let heavy = || (0..components.len()).filter(|&index| components[index].weight > least_weight);
    let count = heavy().count();
    let mut pick = || heavy().nth(rng.random_range(0..count.max(1)));
    let (Some(first), Some(second)) = (pick(), pick()) else { return };
    let ln_uniform = -rng.sample::<f64, _>(Exp1);
    if rng.random() {
        let whole = components[first];
        let parts = split(whole, SPREADS.map(|spread| spread * normal(rng)));
        if parts.iter().all(|part| part.weight > least_weight) {
            let threshold = ln_uniform - ln_split_ratio(whole, parts, count, process);
            if likelihood.propose(&[first], &parts) > threshold {
                likelihood.accept(components, &[first], &parts);
            }
        }
    } else if first != second {
        let parts = [components[first], components[second]];
        let whole = merge(parts);
        let threshold = ln_uniform + ln_split_ratio(whole, parts, count - 1, process);
        let removed = [first.min(second), first.max(second)];
        if likelihood.propose(&removed, &[whole]) > threshold {
            likelihood.accept(components, &removed, &[whole]);
        }
    }
}

fn split(whole: Component, [ln_weights, separation, ln_variances]: [f64; 3]) -> [Component; 2] {
    let (odds, separation, variances) = (ln_weights.exp(), separation.tanh(), ln_variances.exp());
    let (gap, share) = (separation * whole.variance.sqrt(), odds / (1.0 + odds));
    let variance = whole.variance * (1.0 - separation.powi(2)) / (share * variances + 1.0 - share);
    [
        Component {
            weight: whole.weight * share,
            mean: whole.mean - gap / odds.sqrt(),
            variance: variance * variances,
        },
        Component {
            weight: whole.weight * (1.0 - share),
            mean: whole.mean + gap * odds.sqrt(),
            variance,
        },
    ]
}

fn merge([a, b]: [Component; 2]) -> Component {
    let (weight, gap) = (a.weight + b.weight, b.mean - a.mean);
    let share = a.weight / weight;
    let variance = share * a.variance + (1.0 - share) * (b.variance + share * gap * gap);
    Component { weight, mean: b.mean - share * gap, variance }
}

/// The log acceptance ratio, but for the likelihood, of splitting one of `count` components.
fn ln_split_ratio(
    whole: Component,
    [a, b]: [Component; 2],
    count: usize,
    process: &Process,
) -> f64 {
    let shares = a.weight * b.weight / whole.weight.powi(2);
    let separation = (b.mean - a.mean) * (shares / whole.variance).sqrt();
    let numbers = [(a.weight / b.weight).ln(), separation.atanh(), (a.variance / b.variance).ln()];
    let squares: f64 = numbers.iter().zip(SPREADS).map(|(x, spread)| (x / spread).powi(2)).sum();
    let proposal: f64 = SPREADS.iter().map(|spread| PEAK / spread).product();
    // With w, σ² of the whole, s = w₁w₂ / w², and the three numbers u, the Jacobian is
    // |∂(w₁, w₂, μ₁, μ₂, σ₁², σ₂²) / ∂(w, μ, σ², u)| = w √s σ₁²σ₂² / σ, and the ratio of the weights'
    // intensities is α w / (w₁w₂) = α / (ws). Their product is α σ₁²σ₂² / √(sσ²).
    let volume = process.concentration * a.variance * b.variance / (shares * whole.variance).sqrt();
    // A split picks one of `count`, and the merge that undoes it two of `count + 1`.
    let picks = count as f64 / ((count + 1) as f64).powi(2);
    let bases = process.ln_density(&a) + process.ln_density(&b) - process.ln_density(&whole);
    (volume * picks / proposal).ln() + squares / 2.0 + bases
}
