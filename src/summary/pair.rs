//! One pair's part of a result, but for what depends on the tolerance.

use super::Summariser;
use crate::bands::simultaneous;
use crate::effects::{Effects, GroupEffects, QuantileEffect, Which};
use crate::floats::Floats;
use crate::order::sorted_by;
use crate::result::{
    Difference, Gauge, Interval, NoiseFloor, PairResult, QuantileDifference, Reason, Verdict,
};
use crate::sampling::chunk::PairChunk;
use crate::settings::MEASURED_DRAWS;
use crate::setup::pair::PairSetup;

fn widened(draws: Vec<f32>, unit: f64) -> Floats {
    draws.into_iter().map(|draw| f64::from(draw) * unit).collect()
}

/// Zeros if there are no draws.
fn interval(draws: &Floats) -> Interval {
    if draws.is_empty() { Interval::default() } else { Interval::of(draws.to_vec()) }
}

impl Summariser<'_> {
    /// All that the verdict needs.
    pub(super) fn pair(&self, index: usize) -> PairResult {
        let PairSetup { members, effects, gaps, sameness, common } = &self.setup.pairs[index];
        let [a, b] = members.map(|member| &self.setup.groups[member]);
        let unit = common.as_ref().map_or(1.0, |common| common.distance_unit);
        let draws = |of: fn(&PairChunk) -> &[f32]| self.record.draws_of(|it| of(&it.pairs[index]));
        let so_far = |of: fn(&PairChunk) -> &[f32], unit| {
            widened(self.record.all_of(|it| of(&it.pairs[index])), unit)
        };
        let (distance, shift) = (
            widened(draws(|it| &it.deciding.squared), unit),
            widened(draws(|it| &it.deciding.shift), 1.0),
        );
        let has_ratio = common.as_ref().is_some_and(|common| common.geometry.has_ratio());
        PairResult {
            a: a.name.clone(),
            b: b.name.clone(),
            verdict: Verdict::default(),
            reason: Reason::default(),
            decided_by: Gauge::Shift,
            criteria: Vec::new(),
            probability: 0.0,
            mcse: 0.0,
            headline: String::new(),
            sentence: String::new(),
            higher: effects
                .direction
                .higher
                .map(|side| if side == Which::A { a } else { b }.name.clone()),
            distance_interval: interval(&distance),
            shift_interval: interval(&shift),
            distance,
            shift,
            earth_mover: widened(draws(|it| &it.deciding.earth_mover), 1.0),
            mean_gap: if has_ratio {
                widened(draws(|it| &it.deciding.mean_gap), 1.0)
            } else {
                Floats::default()
            },
            ranks: ranks(&draws(|it| &it.deciding.mean_difference)),
            floor: NoiseFloor {
                distance: so_far(|it| &it.floor_squared, unit),
                shift: so_far(|it| &it.floor_shift, 1.0),
            },
            same_probability: *sameness,
            samples: *gaps,
            resolved: members.iter().all(|&member| self.resolved[member]),
            step: a.step().into_iter().chain(b.step()).reduce(f64::max),
            overlap: interval(&so_far(|it| &it.describing.overlap, 1.0)),
            hellinger: interval(&so_far(|it| &it.describing.hellinger, 1.0)),
            ks: interval(&so_far(|it| &it.describing.ks, 1.0)),
            superiority: interval(&so_far(|it| &it.describing.superiority, 1.0)),
            quantiles: quantile_differences(effects, [&a.effects, &b.effects]),
            effects: effects.clone(),
            difference: Difference::default(),
            diagnostics: Default::default(),
        }
    }

    /// With what is only shown.
    pub(super) fn described_pair(&self, index: usize) -> PairResult {
        let squared = self.record.draws_of(|it| &it.pairs[index].deciding.squared);
        let diagnostics =
            if squared.is_empty() { Default::default() } else { self.checker.diagnose(&squared) };
        PairResult {
            difference: self.difference(index).unwrap_or_default(),
            diagnostics,
            ..self.pair(index)
        }
    }

    /// Of the groups' draws that are shown, on the pair's own terms.
    fn difference(&self, index: usize) -> Option<Difference> {
        let PairSetup { members, common, .. } = &self.setup.pairs[index];
        let common = common.as_ref()?;
        members.iter().try_for_each(|&member| self.setup.groups[member].density().map(drop))?;
        let per_width: Vec<f32> = common
            .cells
            .edges
            .windows(2)
            .map(|ends| (ends[1] - ends[0]).recip().min(1e15) as f32)
            .collect();
        let placed = |side: usize, density: &[f32]| {
            let mut masses = Vec::new();
            common.placements[side].place_density(density, &mut masses);
            masses
        };
        let [of_a, of_b] = [0, 1].map(|side| {
            let stored = self.record.stored(members[side], |it| &it.densities);
            let measured = stored.iter().step_by(stored.len().div_ceil(MEASURED_DRAWS));
            let heights = |mut masses: Vec<f32>| {
                masses.iter_mut().zip(&per_width).for_each(|(mass, per_width)| *mass *= per_width);
                masses
            };
            measured.map(|density| heights(placed(side, density))).collect::<Vec<_>>()
        });
        let [a, b] = [0, 1].map(|side| {
            placed(side, &self.means[members[side]].iter().map(|&it| it as f32).collect::<Vec<_>>())
        });
        let gap: Vec<f64> =
            (0..a.len()).map(|cell| f64::from((a[cell] - b[cell]) * per_width[cell])).collect();
        let masses: Vec<f64> = a.iter().zip(&b).map(|(a, b)| f64::from(a + b)).collect();
        let [of_a, of_b] =
            [&of_a, &of_b].map(|rows| rows.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let [below, above] = simultaneous(&of_a, &of_b, &gap, &masses);
        let curve = self.layout.pair(common);
        let show = |height: &dyn Fn(usize) -> f64| {
            curve.show(|cell| height(cell) / f64::from(per_width[cell]).max(1e-30))
        };
        Some(Difference {
            mean: show(&|cell| gap[cell]),
            lower: show(&|cell| gap[cell] - below[cell]),
            upper: show(&|cell| gap[cell] + above[cell]),
        })
    }
}

/// Where each draw lies among all, from 0 to 1.
fn ranks(draws: &[f32]) -> Floats {
    let order = sorted_by(&(0..draws.len()).collect::<Vec<_>>(), |&draw| draws[draw].into());
    let mut ranks = vec![0.0; draws.len()];
    order
        .iter()
        .zip(0..)
        .for_each(|(&draw, rank)| ranks[draw] = (f64::from(rank) + 0.5) / draws.len() as f64);
    Floats(ranks)
}

/// A difference in a tail is notable if its interval passes all of: half the groups' interquartile
/// range, a fifth of the way from the median to that quantile, and twice the difference of the
/// medians. Each sample must also reach that far.
fn quantile_differences(effects: &Effects, groups: [&GroupEffects; 2]) -> Vec<QuantileDifference> {
    let at = |level: f64| {
        groups.map(|group| {
            group.quantiles.iter().find(|it| it.level == level).map_or(0.0, |it| it.value.median)
        })
    };
    let gap =
        |from: f64, to: f64| ((at(to)[0] - at(from)[0]) + (at(to)[1] - at(from)[1])).abs() / 2.0;
    let difference = |&QuantileEffect { level, difference, reached }: &QuantileEffect| {
        let much = (0.5 * gap(0.25, 0.75))
            .max(0.2 * gap(0.5, level))
            .max(2.0 * (at(0.5)[0] - at(0.5)[1]).abs());
        let is_tail = level.min(1.0 - level) < 0.2;
        let notable = is_tail && reached && (difference.lower > much || difference.upper < -much);
        QuantileDifference { level, difference, notable }
    };
    effects.quantiles.iter().map(difference).collect()
}
