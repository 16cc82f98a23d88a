//! The adaptive series: f = f₀ · exp(Σ βᵢ √2 cos(πi F₀)) / Z, averaged by evidence over the
//! reference f₀, the number of terms, and the scale and decay of their prior.

use super::Model;
use super::basis::{add_cosines, shift_and_stretch};
use super::expansion::Expansion;
use super::family::{Family, families};
use super::laplace::Candidate;
use super::readout::Readout;
use super::reference::{Reference, with_trace};
use crate::data::Grid;
use crate::order::sorted_by;

/// Coefficient i has prior SD `scale` / i^`decay`.
#[derive(Clone, Copy)]
pub(super) struct Prior {
    pub scale: f64,
    pub decay: f64,
}

impl Prior {
    /// For `leading` columns of SD `leading_sd` and then `terms` cosines.
    pub(super) fn precision(self, leading: usize, leading_sd: f64, terms: usize) -> Vec<f64> {
        let sds = (1..=terms).map(|i| self.scale / (i as f64).powf(self.decay));
        std::iter::repeat_n(leading_sd, leading).chain(sds).map(|sd| 1.0 / (sd * sd)).collect()
    }
}

const fn prior(scale: f64, decay: f64) -> Prior {
    Prior { scale, decay }
}

const ALONE: &[Prior] = &[prior(0.25, 1.0), prior(1.0, 1.0), prior(0.4, 0.5), prior(4.0, 1.0)];
const AROUND: &[Prior] = &[prior(0.1, 1.0), prior(0.3, 1.0), prior(1.0, 1.0), prior(3.0, 1.0)];
/// Each number of terms with its prior probability.
const SIZES: &[(usize, f64)] = &[(0, 0.4), (4, 0.2), (8, 0.15), (16, 0.12), (32, 0.08), (64, 0.05)];
/// A gain in log likelihood that one more parameter brings by chance once in 70 samples.
const CLEARLY_BETTER: f64 = 3.0;
/// Candidates this far below the best in log weight are dropped.
const NEGLIGIBLE: f64 = 6.0;
/// Fits with many terms are costly, so only the best candidates grow: this many terms in all.
const GROWING_TERMS: usize = 192;

/// A sample fitted by itself, with at most `most_terms` terms.
pub fn alone(grid: &Grid, counts: &[f64], most_terms: usize) -> Model {
    let most_terms = most_terms.min(2 * grid.size());
    let mut references: Vec<_> = families(grid)
        .into_iter()
        .map(|(family, weight)| (family, weight, Reference::fit(family, grid, counts)))
        .collect();
    // A gamma density is zero or infinite at its bound unless it is exactly exponential. So that a
    // pile there keeps a finite peak, it takes part only if it fits clearly better.
    let fit_of = |wanted: Family| {
        references.iter().find(|it| it.0 == wanted).map_or(0.0, |it| it.2.log_likelihood)
    };
    if fit_of(Family::Gamma) < fit_of(Family::Exponential) + CLEARLY_BETTER {
        references.retain(|it| it.0 != Family::Gamma);
    }
    let expansions =
        references.into_iter().map(|(_, weight, Reference { masses, mut scores, .. })| {
            let leading = scores.len() / masses.len();
            add_cosines(&masses, most_terms, &mut scores);
            (Expansion::of_counts(&masses, scores, counts, leading), weight)
        });
    search(grid, expansions.collect(), ALONE, |_| 1.0)
}

/// A sample fitted as a departure from `pooled`, a density at the nodes of the grid.
pub fn around(grid: &Grid, counts: &[f64], pooled: &[f64]) -> Model {
    let masses = with_trace(
        grid.weights().zip(pooled).map(|(weight, density)| weight * density).collect(),
        counts.iter().sum(),
    );
    // The scores stop at ±3, so that no single far value has much pull. Where values pile up at an
    // end they stop at ±1, since their steep ends would bend the pile into a hook.
    let peak = pooled.iter().copied().fold(0.0, f64::max);
    let reach = [0, pooled.len() - 1]
        .map(|end| if pooled[end] > 0.5 * peak && !grid.is_rounded() { 1.0 } else { 3.0 });
    let mut columns = shift_and_stretch(&masses, reach);
    add_cosines(&masses, 32.min(2 * grid.size()), &mut columns);
    search(grid, vec![(Expansion::of_counts(&masses, columns, counts, 2), 1.0)], AROUND, |prior| {
        0.7 * prior.scale.min(1.5)
    })
}

/// Grows each pairing of an expansion and a prior term by term, while it stays in the running.
fn search(
    grid: &Grid,
    expansions: Vec<(Expansion, f64)>,
    priors: &[Prior],
    leading_sd: fn(Prior) -> f64,
) -> Model {
    let mut growing: Vec<(usize, Prior, Option<Candidate>)> = (0..expansions.len())
        .flat_map(|index| priors.iter().map(move |&prior| (index, prior, None)))
        .collect();
    let mut candidates: Vec<Candidate> = Vec::new();
    let weight = |fit: &Option<Candidate>| fit.as_ref().map_or(0.0, |fit| fit.log_weight);
    let mut best = f64::NEG_INFINITY;
    for &(terms, probability) in SIZES {
        growing.retain(|(index, ..)| {
            let expansion = &expansions[*index].0;
            expansion.leading + terms <= expansion.totals.len()
                && terms as f64 <= expansion.n.max(8.0)
        });
        if terms > 8 {
            growing = sorted_by(&growing, |it| -weight(&it.2));
            growing.truncate(GROWING_TERMS / terms);
        }
        for (index, prior, latest) in &mut growing {
            let (expansion, prior_weight) = &expansions[*index];
            let precision = prior.precision(expansion.leading, leading_sd(*prior), terms);
            let start = latest.as_ref().map_or(&[][..], |fit| &fit.mode);
            let fit = Candidate::fit(
                expansion,
                *index,
                precision,
                (prior_weight * probability).ln(),
                start,
            );
            best = best.max(fit.log_weight);
            candidates.push(fit.clone());
            *latest = Some(fit);
        }
    }
    candidates.retain(|fit| fit.log_weight > best - NEGLIGIBLE);
    let with_readout = |(expansion, _)| (expansion, Readout::cells(grid));
    Model::new(expansions.into_iter().map(with_readout).collect(), &candidates)
}
