//! Which group is higher, and by how much. None of this needs a density. See `docs/effects.md`.

mod censoring;
mod changes;
mod clusters;
mod design;
mod direction;
mod ecdf;
mod estimate;
mod evidence;
mod joint;
mod multiplicity;
mod outcome;
mod pair;
mod posterior;
mod prepared;
mod quantile;
mod ranks;
mod rate;
mod result;
mod student;

pub use design::{Design, DesignFacts, GroupUnits, Units};
pub use direction::LEVEL;
pub use multiplicity::{FalseDirections, false_directions, holm, holm_p_values};
pub use posterior::{EffectPosterior, Posterior};
pub use result::*;

use crate::data::{Group, Sample};
use joint::Pair;
use prepared::Prepared;

/// The quantiles whose differences are listed.
pub const SHOWN_LEVELS: [f64; 6] = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99];
/// These have posteriors too, so that a tolerance can be set on them afterwards.
const FURTHER_LEVELS: [f64; 4] = [0.01, 0.05, 0.95, 0.999];

/// Groups that are ready to be compared in pairs.
pub struct Estimates<'a>(Vec<Prepared<'a>>);

impl<'a> Estimates<'a> {
    /// `samples` holds each group's values in order; that of a group with counts or weights is not
    /// read. Every group must have a value with a count and a weight above zero. A group of one
    /// value is a fixed value, known exactly. `levels` asks for the posteriors of more quantiles.
    pub fn new(
        groups: &'a [Group],
        samples: &'a [Sample],
        units: &'a Units,
        levels: &[f64],
    ) -> Self {
        let all = SHOWN_LEVELS.iter().chain(&FURTHER_LEVELS).chain(levels).copied();
        let all = Sample::new(all.filter(|&level| 0.0 < level && level < 1.0).collect());
        let levels: Vec<f64> = all.levels().map(|(level, _)| level).collect();
        let prepare = |i: usize| {
            Prepared::new(&groups[i], &samples[i], &units.groups[i], units.count, &levels)
        };
        Self((0..groups.len()).map(prepare).collect())
    }

    pub fn group(&self, index: usize) -> GroupEffects {
        self.0[index].effects()
    }

    pub fn pair(&self, a: usize, b: usize) -> Effects {
        let pair = Pair::new(&self.0[a], &self.0[b]);
        let mut effects = pair::effects(&pair);
        let direction = effects.direction;
        if let Some([a, b]) = direction.higher.and_then(|it| censoring::least_favourable(&pair, it))
        {
            let worst = between(&a, &b).direction;
            let p_value = if worst.leaning == direction.leaning { worst.p_value } else { 1.0 };
            effects.direction = direction.with_p_value(p_value.max(direction.p_value));
        }
        effects
    }
}

/// The effects of two groups on their own.
pub fn between(a: &Group, b: &Group) -> Effects {
    let groups = [a.clone(), b.clone()];
    let samples = [a, b].map(|group| Sample::new(group.values.to_vec()));
    Estimates::new(&groups, &samples, &Units::new(&groups), &[]).pair(0, 1)
}
