//! How a group's values were recorded: their point masses, their rounding, and where they stop.

use super::rounding::{FEW_LEVELS, Lattice, Rounding};
use super::{Group, Sample, point_masses};
use crate::settings::{MIN_GROUP_SIZE, Settings};

/// Levels at uneven steps hold this many values on average. Fewer are chance ties.
const WELL_FILLED: usize = 4;

/// All in data units.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Ascending.
    pub point_masses: Vec<f64>,
    /// Whether the point masses are all there is.
    pub is_discrete: bool,
    pub rounding: Option<Rounding>,
    /// How many levels there are, if they are those of a rating scale.
    pub rating_levels: Option<usize>,
    /// Where the density stops: declared or assumed, and infinite where it does not.
    pub limits: (f64, f64),
    /// Whether the lower limit is an assumed zero.
    pub stops_at_zero: bool,
}

impl Recording {
    /// Takes the values as they are, as the published methods do.
    pub fn as_declared(settings: &Settings) -> Self {
        let (lower, upper) = settings.bounds;
        Self {
            point_masses: Vec::new(),
            is_discrete: false,
            rounding: None,
            rating_levels: None,
            limits: (lower.unwrap_or(f64::NEG_INFINITY), upper.unwrap_or(f64::INFINITY)),
            stops_at_zero: false,
        }
    }

    pub fn find(group: &Group, sample: &Sample, settings: &Settings) -> Self {
        let declared = Self::as_declared(settings);
        let point_masses = || sample.levels().map(|level| level.0 + 0.0).collect();
        let discrete =
            || Self { point_masses: point_masses(), is_discrete: true, ..declared.clone() };
        let rounding =
            |values: &Sample, taken: &[f64], heaping: Option<Lattice>| match settings.step {
                Some(step) => (step > 0.0).then(|| Rounding::Even(Lattice::declared(step, values))),
                None => heaping.or_else(|| Lattice::find(values, taken)).map(Rounding::Even),
            };
        let levels: Vec<_> = sample.levels().take(FEW_LEVELS + 1).collect();
        let tied = levels.iter().filter(|level| level.1 > 1).count();
        if levels.len() <= 2 || group.nominal == Some(true) {
            return discrete();
        }
        if levels.len() <= FEW_LEVELS && 2 * tied >= levels.len() {
            match rounding(sample, &[], None).filter(|_| !settings.log) {
                None if sample.len() >= WELL_FILLED * levels.len() => return discrete(),
                Some(Rounding::Even(lattice))
                    if sample.max() - sample.min() < FEW_LEVELS as f64 * lattice.step =>
                {
                    let (lower, upper) = settings.bounds;
                    let rating = Self {
                        rounding: Some(Rounding::Even(lattice)),
                        rating_levels: Some(levels.len()),
                        limits: (lower.unwrap_or(sample.min()), upper.unwrap_or(sample.max())),
                        ..declared
                    };
                    return rating.ending_at_cells(sample, settings);
                }
                _ => {}
            }
        }

        let (mut point_masses, heaping) = point_masses::find(sample);
        let limits = group.censored.iter().flatten().map(|censored| censored.limit);
        point_masses.extend(limits.filter(|&limit| sample.count_of(limit) > 0));
        let point_masses: Vec<f64> =
            Sample::new(point_masses).levels().map(|it| it.0 + 0.0).collect();
        let rest = sample.without(&point_masses);
        if !has_a_shape(&rest) {
            return discrete();
        }
        let uneven = || {
            let levels = sample.levels().map(|level| level.0);
            let is_tied = rest.levels().nth(rest.len() / WELL_FILLED).is_none();
            (settings.step.is_none() && is_tied).then(|| Rounding::Uneven(levels.collect()))
        };
        let rounding = rounding(&rest, &point_masses, heaping).or_else(uneven);
        let mut found = Self { point_masses, rounding, ..declared };
        found.assume_limits(sample, &rest, settings);
        found.ending_at_cells(&rest, settings)
    }

    fn assume_limits(&mut self, sample: &Sample, rest: &Sample, settings: &Settings) {
        let [is_floor, is_ceiling] =
            [sample.min(), sample.max()].map(|end| self.point_masses.contains(&end));
        self.stops_at_zero = self.limits.0.is_infinite()
            && !settings.log
            && !is_floor
            && (sample.min() == 0.0 || sample.min() > 0.0 && gathers_near_zero(rest));
        // A point mass at an end is a floor or a ceiling, and the rest stops short of its cell.
        let inward = self.step().unwrap_or(0.0) / 2.0;
        if is_floor {
            self.limits.0 = sample.min() + inward;
        } else if self.stops_at_zero {
            self.limits.0 = 0.0;
        }
        if is_ceiling {
            self.limits.1 = sample.max() - inward;
        }
    }

    /// Moves the limits of evenly rounded values to the outer edges of the last cells.
    fn ending_at_cells(mut self, rest: &Sample, settings: &Settings) -> Self {
        if let Some(Rounding::Even(lattice)) = self.rounding {
            let (mut lower, upper) = self.limits;
            // The lowest cell of logarithms must end above zero.
            let floor = if settings.log { rest.min() / 2.0 } else { f64::NEG_INFINITY };
            lower = lattice.outer_edge(lower.max(floor), -1.0).max(floor);
            self.limits = (lower.min(rest.min()), lattice.outer_edge(upper, 1.0).max(rest.max()));
        }
        self
    }

    /// The step of evenly rounded values.
    pub fn step(&self) -> Option<f64> {
        match self.rounding {
            Some(Rounding::Even(lattice)) => Some(lattice.step),
            _ => None,
        }
    }
}

fn gathers_near_zero(sample: &Sample) -> bool {
    let below = |level: f64, share: f64| sample.quantile(level) <= share * sample.quantile(0.5);
    below(0.0, 0.25) && below(0.1, 0.45)
}

/// Whether a density can be fitted to these values.
pub fn has_a_shape(sample: &Sample) -> bool {
    sample.len() >= MIN_GROUP_SIZE
        && sample.levels().nth(2).is_some()
        // Densities and their squares must stay within floating point.
        && sample.max() - sample.min() > (1e-14 * sample.max().abs()).max(1e-150)
}
