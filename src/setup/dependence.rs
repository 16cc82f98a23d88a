//! The sandwich covariance of functions of the ranks, with the units as the observations. It gives
//! the densities' tilts, their effective sizes, and the probability of one population.

use super::group::GroupSetup;
use crate::data::{Group, Observed};
use crate::effects::{GroupUnits, Units};
use crate::estimator::series::basis::{add_cosines, shift_and_stretch};
use crate::estimator::series::reference::with_trace;
use crate::estimator::series::sameness::{self, Contrast};
use crate::order::sorted_by;
use crate::sampling::tilt::{Dependence, Tilt};
use crate::simd::double::dot;
use nalgebra::{Cholesky, DMatrix};

/// How many cosines of the pooled ranks are weighed for the probability of one population.
const CONTRASTS: usize = 4;
/// The design effect is measured on the cosines from the second to this one.
const LAST_COSINE: usize = 6;

/// The means of some functions of a group's values, and each unit's part in their errors.
struct Residuals {
    means: Vec<f64>,
    /// By function, then by unit.
    columns: Vec<Vec<f64>>,
    /// Whether the units are numbered as those of other groups are.
    indexed: bool,
}

impl Residuals {
    /// Each of `functions` has a value for each of the bins that `bin` finds.
    fn new(
        group: &Group,
        units: &GroupUnits,
        count: usize,
        bin: impl Fn(f64) -> usize,
        functions: &[&[f64]],
    ) -> Self {
        let bins: Vec<usize> = group.values.iter().map(|&value| bin(value)).collect();
        let times = |row: usize| group.counts.as_ref().map_or(1.0, |counts| counts[row]);
        let weight = |row: usize| units.weights.as_ref().map_or(1.0, |weights| weights[row]);
        let masses: Vec<f64> = (0..bins.len()).map(|row| times(row) * weight(row)).collect();
        let total: f64 = masses.iter().sum();
        let mean = |function: &&[f64]| {
            bins.iter().zip(&masses).map(|(&bin, mass)| mass * function[bin]).sum::<f64>() / total
        };
        let means: Vec<f64> = functions.iter().map(mean).collect();
        let factor = (units.units / units.df).sqrt() / total;
        let column = |(function, mean): (&&[f64], &f64)| {
            let residuals =
                bins.iter().zip(&masses).map(|(&bin, mass)| factor * mass * (function[bin] - mean));
            let Some(index) = &units.index else {
                return residuals.enumerate().map(|(row, it)| it / times(row).sqrt()).collect();
            };
            let mut sums = vec![0.0; count];
            index
                .iter()
                .zip(residuals)
                .for_each(|(&unit, residual)| sums[unit as usize] += residual);
            sums
        };
        let mut columns: Vec<Vec<f64>> = functions.iter().zip(&means).map(column).collect();
        let is_alone = units.units < 2.0;
        if is_alone {
            // One unit cannot show how units vary. They are taken to vary as its values do.
            let identity = |i: usize| (0..means.len()).map(|j| f64::from(i == j)).collect();
            columns = (0..means.len()).map(identity).collect();
        }
        Self { means, columns, indexed: units.index.is_some() && !is_alone }
    }

    fn covariance(&self, own: usize, other: &Self, its: usize) -> f64 {
        let share_units = std::ptr::eq(self, other) || self.indexed && other.indexed;
        if share_units { dot(&self.columns[own], &other.columns[its]) } else { 0.0 }
    }
}

/// How many times more a group's spread and finer features vary than they would among independent
/// values. A density fitted to that many times fewer values takes no unit's bump for a mode.
pub fn design_effect(group: &Group, units: &GroupUnits, count: usize, observed: &Observed) -> f64 {
    const BINS: usize = 32;
    let cuts: Vec<f64> = (1..BINS).map(|i| observed.value_at(i as f64 / BINS as f64)).collect();
    let masses = with_trace(crate::pair::gaps::counts(observed, &cuts), observed.size);
    let mut cosines = Vec::new();
    add_cosines(&masses, LAST_COSINE, &mut cosines);
    let functions: Vec<&[f64]> = cosines.chunks(BINS).skip(1).collect();
    let residuals =
        Residuals::new(group, units, count, |x| cuts.partition_point(|&cut| cut <= x), &functions);
    let found: f64 = (0..functions.len()).map(|i| residuals.covariance(i, &residuals, i)).sum();
    let squares = |function: &&[f64]| {
        function.iter().zip(&masses).map(|(it, mass)| mass * it * it).sum::<f64>()
    };
    let independent = functions.iter().map(squares).sum::<f64>() / observed.size;
    (found / independent).max(1.0).min(observed.size)
}

/// P(one population), given the two groups' counts between the `cuts` and the p-value of their direction.
pub fn sameness(
    (groups, units): &(Vec<Group>, Units),
    members: [usize; 2],
    cuts: &[f64],
    counts: &[Vec<f64>; 2],
    p_value: f64,
) -> f64 {
    let both: Vec<f64> = counts[0].iter().zip(&counts[1]).map(|(a, b)| a + b).collect();
    let mut cosines = Vec::new();
    add_cosines(&with_trace(both, f64::from(u32::MAX)), CONTRASTS, &mut cosines);
    let functions: Vec<&[f64]> = cosines.chunks(cuts.len() + 1).collect();
    let bin = |x: f64| cuts.partition_point(|&cut| cut <= x);
    let [a, b] = members
        .map(|it| Residuals::new(&groups[it], &units.groups[it], units.count, bin, &functions));
    let dfs = members.map(|member| units.groups[member].df);
    let contrast = |i: usize| {
        let (of_a, of_b, shared) =
            (a.covariance(i, &a, i), b.covariance(i, &b, i), a.covariance(i, &b, i));
        // Satterthwaite's, unless the groups share their units.
        let df = (of_a + of_b).powi(2) / (of_a * of_a / dfs[0] + of_b * of_b / dfs[1]);
        let df = if shared != 0.0 || df.is_nan() { dfs[0].min(dfs[1]) } else { df };
        Contrast { difference: a.means[i] - b.means[i], variance: of_a + of_b - 2.0 * shared, df }
    };
    sameness::of_contrasts(&(0..CONTRASTS).map(contrast).collect::<Vec<_>>(), p_value)
}

/// `means` holds each group's mean density, where it has one.
pub fn dependence(
    (rows, units): &(Vec<Group>, Units),
    groups: &[GroupSetup],
    means: &[&[f64]],
) -> Dependence {
    let of_group = |group: usize| {
        tilt(&rows[group], &units.groups[group], units.count, &groups[group], means[group])
    };
    let (tilts, residuals): (Vec<Tilt>, Vec<Residuals>) = (0..groups.len()).map(of_group).unzip();
    let all: Vec<(&Residuals, usize)> =
        residuals.iter().flat_map(|it| (0..it.means.len()).map(move |i| (it, i))).collect();
    let covariance = DMatrix::from_fn(all.len(), all.len(), |row, column| {
        let covariance = || all[row].0.covariance(all[row].1, all[column].0, all[column].1);
        match row.cmp(&column) {
            std::cmp::Ordering::Less => 0.0,
            // With few units it is singular, but for this ridge.
            std::cmp::Ordering::Equal => covariance() * (1.0 + 1e-6) + 1e-18,
            std::cmp::Ordering::Greater => covariance(),
        }
    });
    let lower = Cholesky::new_unchecked(covariance).unpack_dirty();
    let factor = (0..all.len()).map(|row| (0..=row).map(|column| lower[(row, column)]).collect());
    Dependence { groups: tilts, factor: factor.collect(), shared: units.layout.shared > 0 }
}

fn tilt(
    rows: &Group,
    units: &GroupUnits,
    count: usize,
    group: &GroupSetup,
    mean: &[f64],
) -> (Tilt, Residuals) {
    let (point_masses, tallies) = group
        .frame
        .as_ref()
        .map_or((&[][..], &[0.0][..]), |it| (&it.recording.point_masses, &it.tallies));
    let (mut places, mut widths) = (Vec::new(), Vec::new());
    if let Some((values, grid)) = group.density() {
        places.extend(grid.nodes().iter().map(|&t| values.scale.to_data(t)));
        widths.extend(grid.weights());
    }
    let nodes = places.len();
    places.extend(point_masses);
    let in_rest = mean
        .iter()
        .zip(&widths)
        .map(|(height, width)| height * width * tallies[point_masses.len()]);
    let masses: Vec<f64> = in_rest.chain(tallies[..point_masses.len()].iter().copied()).collect();
    widths.resize(places.len(), 1.0);
    let scores = normal_scores(&places, &with_trace(masses, group.observed.size));
    // The rows' values still have the dust that the point masses were swept of.
    let dust = group.observed.dust();
    let bin = |x: f64| {
        let near = point_masses.partition_point(|&value| value < x - dust);
        match group
            .density()
            .filter(|_| point_masses.get(near).is_none_or(|&value| value > x + dust))
        {
            Some((values, grid)) => grid.cell(values.scale.to_working(x)),
            None => nodes + near.min(point_masses.len().saturating_sub(1)),
        }
    };
    let functions = [&scores[..]];
    let residuals =
        Residuals::new(rows, units, count, bin, &functions[..usize::from(!scores.is_empty())]);
    let single = |values: &[f64]| values.iter().map(|&value| value as f32).collect();
    let centre = residuals.means.first().copied().unwrap_or(0.0);
    (Tilt { widths: single(&widths), scores: single(&scores), centre, df: units.df }, residuals)
}

/// Those of the ranks at `places`, with a mean of 0 and a variance of 1 under `masses`. A constant
/// has none.
fn normal_scores(places: &[f64], masses: &[f64]) -> Vec<f64> {
    if places.len() < 2 {
        return Vec::new();
    }
    let order = sorted_by(&(0..places.len()).collect::<Vec<_>>(), |&cell| places[cell]);
    let ascending: Vec<f64> = order.iter().map(|&cell| masses[cell]).collect();
    let mut scores = vec![0.0; places.len()];
    order
        .iter()
        .zip(shift_and_stretch(&ascending, [3.0; 2]))
        .for_each(|(&cell, score)| scores[cell] = score);
    let mean = dot(&scores, masses);
    let sd = scores
        .iter()
        .zip(masses)
        .map(|(score, mass)| mass * (score - mean).powi(2))
        .sum::<f64>()
        .sqrt();
    scores.iter().map(|score| (score - mean) / sd).collect()
}
