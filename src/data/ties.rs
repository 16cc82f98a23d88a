//! What ties say of how data were recorded: the step that they were rounded to.

use super::Sample;
use crate::order::sorted_by;

/// Data with no more distinct values than this, several of them tied, are a rating scale.
const RATING_LEVELS: usize = 11;

/// The possible values `origin` + k · `step`, in data units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub origin: f64,
    pub step: f64,
}

impl Lattice {
    pub fn holds(self, x: f64) -> bool {
        let steps = (x - self.origin) / self.step;
        (steps - steps.round()).abs() <= 0.04
    }

    /// The nearest edge between two possible values.
    pub fn nearest_edge(self, x: f64) -> f64 {
        self.origin + (((x - self.origin) / self.step).floor() + 0.5) * self.step
    }

    /// The outer edge of the last possible value within a bound; `side` is −1 for a lower one.
    pub fn outer_edge(self, bound: f64, side: f64) -> f64 {
        self.origin
            + side * ((side * (bound - self.origin) / self.step + 1e-6).floor() + 0.5) * self.step
    }

    /// The lattice of a sample in which at least a fifth of the values are tied. A few values may
    /// lie off it.
    pub fn find(sample: &Sample) -> Option<Self> {
        let tied: usize = sample.levels().filter(|level| level.1 > 1).map(|level| level.1).sum();
        if 5 * tied < sample.len() {
            return None;
        }
        let levels = levels(sample);
        let origin = levels.iter().max_by_key(|level| level.1)?.0;
        // The typical gap between neighbours, where the values are many.
        let gaps: Vec<(f64, usize)> = levels
            .windows(2)
            .map(|pair| (pair[1].0 - pair[0].0, pair[0].1.min(pair[1].1)))
            .collect();
        let gaps = sorted_by(&gaps, |gap| gap.0);
        let mut left = gaps.iter().map(|gap| gap.1).sum::<usize>().div_ceil(2);
        let gap = gaps.iter().find(|gap| {
            left = left.saturating_sub(gap.1);
            left == 0
        })?;
        // Steps of a third are written 0.33 and 0.34, so gaps near the typical one are averaged.
        let near = gaps.iter().map(|near| near.0).filter(|near| (near / gap.0 - 1.0).abs() < 0.1);
        let gap = near.clone().sum::<f64>() / near.count() as f64;
        let fits = |lattice: &Self| {
            let strays: usize =
                levels.iter().filter(|level| !lattice.holds(level.0)).map(|level| level.1).sum();
            strays * 20 <= sample.len()
        };
        let found =
            (1..=10).map(|parts| Self { origin, step: tidy(gap / f64::from(parts)) }).find(fits);
        // Heavily tied values at uneven steps are still known no better than their typical gap.
        found.or((levels.len() * 3 <= sample.len()).then_some(Self { origin, step: tidy(gap) }))
    }
}

/// Drops the rounding error of a difference, so that 0.3 − 0.2 is 0.1.
pub(super) fn tidy(step: f64) -> f64 {
    let short: f64 = format!("{step:.2e}").parse().unwrap_or(step);
    if (short / step - 1.0).abs() < 1e-4 { short } else { step }
}

/// Distinct values with their counts. Values that differ only by rounding error are one.
fn levels(sample: &Sample) -> Vec<(f64, usize)> {
    let same = |a: &f64, b: &f64| b - a <= 4.0 * f64::EPSILON * a.abs().max(b.abs());
    sample.values().chunk_by(same).map(|run| (run[0], run.len())).collect()
}

/// Whether the values are the few levels of a rating scale or a small count.
pub fn is_rating(sample: &Sample) -> bool {
    let levels: Vec<(f64, usize)> = sample.levels().take(RATING_LEVELS + 1).collect();
    let tied = levels.iter().filter(|level| level.1 > 1).count();
    let span = sample.max() - sample.min();
    let compact =
        || Lattice::find(sample).is_some_and(|lattice| span < lattice.step * RATING_LEVELS as f64);
    levels.len() <= RATING_LEVELS && (tied >= 3 || levels.len() <= 3) && compact()
}
