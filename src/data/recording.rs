//! How the values were recorded: their point masses, their rounding, and where they stop.

use super::Sample;
use super::piles::Piles;
use super::ties::{Lattice, is_rating};
use crate::settings::{MIN_GROUP_SIZE, Settings};

/// A value that holds a share of the groups.
#[derive(Clone, Debug)]
pub struct Atom {
    /// In data units.
    pub value: f64,
    /// In each group.
    pub counts: Vec<usize>,
}

/// All in data units.
#[derive(Clone)]
pub struct Recording {
    pub atoms: Vec<Atom>,
    pub lattice: Option<Lattice>,
    /// Where the density stops: declared or assumed, and infinite where it does not.
    pub limits: (f64, f64),
    /// Whether the lower limit is an assumed zero.
    pub stops_at_zero: bool,
    /// How many levels there are, if they are those of a rating scale.
    pub rating_levels: Option<usize>,
}

impl Recording {
    /// Takes the values as they are, as the published methods do.
    pub fn as_declared(settings: &Settings) -> Self {
        let (lower, upper) = settings.bounds;
        let limits = (lower.unwrap_or(f64::NEG_INFINITY), upper.unwrap_or(f64::INFINITY));
        Self { atoms: Vec::new(), lattice: None, limits, stops_at_zero: false, rating_levels: None }
    }

    /// Looks at the values, and removes the point masses from `samples` and `pooled`.
    pub fn find(settings: &Settings, samples: &mut [Sample], pooled: &mut Sample) -> Self {
        let mut found = Self::as_declared(settings);
        let (least, most) = (pooled.min(), pooled.max());
        let rating = is_rating(pooled);
        let piles = if rating { Piles::default() } else { Piles::find(samples, pooled) };
        found.atoms = take_atoms(&piles.point_masses, samples, pooled);
        found.lattice = coarsest_lattice(samples, pooled, piles.heaping);

        let (lower, upper) = &mut found.limits;
        if rating {
            (*lower, *upper) =
                (settings.bounds.0.unwrap_or(least), settings.bounds.1.unwrap_or(most));
        } else if lower.is_infinite()
            && !settings.log
            && least >= 0.0
            && !piles.point_masses.contains(&least)
            && (least == 0.0 || samples.iter().any(gathers_near_zero))
        {
            *lower = 0.0;
            found.stops_at_zero = true;
        }
        // A pile at an end is a floor or a ceiling, and the rest stops short of its cell.
        let inward = found.lattice.map_or(0.0, |lattice| lattice.step / 2.0);
        for atom in &found.atoms {
            if atom.value == least {
                *lower = least + inward;
            } else if atom.value == most {
                *upper = most - inward;
            }
        }
        if let Some(lattice) = found.lattice {
            if settings.log {
                // The lowest cell must end above zero.
                *lower = lower.max(pooled.min().min(0.51 * lattice.step));
            }
            *lower = lattice.outer_edge(*lower, -1.0).min(pooled.min());
            *upper = lattice.outer_edge(*upper, 1.0).max(pooled.max());
        }
        found.rating_levels = rating.then(|| pooled.levels().count());
        found
    }
}

/// Groups that were rounded unalike are compared at the coarser step.
fn coarsest_lattice(
    samples: &[Sample],
    pooled: &Sample,
    heaping: Option<Lattice>,
) -> Option<Lattice> {
    let telling =
        samples.iter().filter(|sample| sample.len() >= 30 && sample.levels().nth(4).is_some());
    std::iter::once(pooled)
        .chain(telling)
        .filter_map(Lattice::find)
        .chain(heaping)
        .reduce(|a, b| if b.step > a.step { b } else { a })
}

fn gathers_near_zero(sample: &Sample) -> bool {
    let below = |level: f64, share: f64| sample.quantile(level) <= share * sample.quantile(0.5);
    !sample.is_empty() && below(0.0, 0.25) && below(0.1, 0.45)
}

pub(super) fn can_be_fitted(sample: &Sample) -> bool {
    sample.len() >= MIN_GROUP_SIZE && sample.min() < sample.max()
}

/// Removes the point masses. If too little is left for a density, the pool is filled up with
/// points spread evenly over the range of the data, which act as a vague prior.
fn take_atoms(values: &[f64], samples: &mut [Sample], pooled: &mut Sample) -> Vec<Atom> {
    if values.is_empty() {
        return Vec::new();
    }
    let (least, range) = (pooled.min(), pooled.max() - pooled.min());
    pooled.retain(|value| !values.contains(&value));
    if !can_be_fitted(pooled) {
        let even =
            (0..MIN_GROUP_SIZE).map(|i| least + range * (i as f64 + 0.5) / MIN_GROUP_SIZE as f64);
        *pooled = Sample::new(even.chain(pooled.values().iter().copied()).collect());
    }
    let atom = |&value: &f64| Atom {
        value: value + 0.0,
        counts: samples.iter().map(|sample| sample.count_of(value)).collect(),
    };
    let atoms = values.iter().map(atom).collect();
    samples.iter_mut().for_each(|sample| sample.retain(|value| !values.contains(&value)));
    atoms
}
