//! One pair's part of a result, but for what depends on the tolerance.

use super::Summariser;
use crate::bands::simultaneous;
use crate::effects::{Effects, GroupEffects, QuantileEffect, Which};
use crate::floats::Floats;
use crate::order::ascending;
use crate::result::{
    Difference, Gauge, Interval, NoiseFloor, PairResult, QuantileDifference, Reason, Verdict,
};
use crate::sampling::chunk::PairChunk;
use crate::settings::MEASURED_DRAWS;
use crate::setup::pair::PairSetup;
use crate::simd::vectors;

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
    #[inline(never)]
    fn difference(&self, index: usize) -> Option<Difference> {
        let PairSetup { members, common, .. } = &self.setup.pairs[index];
        let common = common.as_ref()?;
        let projections = [common.placements[0].projection()?, common.placements[1].projection()?];
        let widths = common.cells.edges.windows(2).map(|ends| ends[1] - ends[0]);
        let per_width: Vec<f64> = widths.map(|width| width.recip().min(1e15)).collect();
        let [a, b] = [0, 1].map(|side| projections[side].masses(&self.means[members[side]]));
        let cells = a.iter().zip(&b).zip(&per_width);
        let (gap, masses): (Vec<f64>, Vec<f64>) = cells
            .map(|((a, b), per_width)| (f64::from(a - b) * per_width, f64::from(a + b)))
            .unzip();
        let [of_a, of_b] = members.map(|member| self.record.stored(member, |it| &it.densities));
        let (factors, centre) = (vectors(per_width.iter().copied()), vectors(gap.iter().copied()));
        let (mut a, mut b, mut deviations) = (Vec::new(), Vec::new(), Vec::new());
        // An estimate on the way takes its time from the chains.
        let most = if self.done { MEASURED_DRAWS } else { MEASURED_DRAWS / 5 };
        for (of_a, of_b) in of_a.iter().zip(&of_b).step_by(of_a.len().div_ceil(most)) {
            projections[0].apply(of_a, &mut a);
            projections[1].apply(of_b, &mut b);
            let cells = a.iter().zip(&b).zip(factors.iter().zip(&centre));
            deviations
                .extend(cells.map(|((&a, &b), (&factor, &centre))| (a - b) * factor - centre));
        }
        let [below, above] = simultaneous(&deviations, &masses);
        let curve = self.layout.pair(common);
        let show = |height: &dyn Fn(usize) -> f64| {
            curve.show(|cell| height(cell) / per_width[cell].max(1e-30))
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
    let mut ranks = vec![0.0; draws.len()];
    for ((_, draw), rank) in ascending(draws).into_iter().zip(0..) {
        ranks[draw as usize] = (f64::from(rank) + 0.5) / draws.len() as f64;
    }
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
