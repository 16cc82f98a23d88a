//! What ties say of how data were recorded: the steps that they were rounded to.

use super::Sample;
use crate::order::sorted_by;

/// Up to this many distinct values, half of them tied, are levels.
pub const FEW_LEVELS: usize = 12;

/// Which values were recorded as one.
#[derive(Clone, Debug, PartialEq)]
pub enum Rounding {
    Even(Lattice),
    /// To the nearest of these levels, of which there are at least two.
    Uneven(Vec<f64>),
    /// To this many significant digits, and to no finer a step than this.
    Digits(i32, f64),
}

impl Rounding {
    /// The interval that is recorded as `x` is. Uneven levels do not cover the whole line.
    pub fn cell(&self, x: f64) -> Option<(f64, f64)> {
        let levels = match self {
            Self::Even(Lattice { origin, step }) => {
                let steps = ((x - origin) / step + 0.5 + 1e-9).floor();
                return Some((origin + (steps - 0.5) * step, origin + (steps + 0.5) * step));
            }
            Self::Digits(digits, finest) => {
                let step = |x: f64| last_place(x, *digits).max(*finest);
                let level = (x.abs() / step(x)).round() * step(x);
                let (near, far) =
                    (level - step(0.999 * level) / 2.0, level + step(1.001 * level) / 2.0);
                return (near < far).then_some(if x >= 0.0 { (near, far) } else { (-far, -near) });
            }
            Self::Uneven(levels) => levels,
        };
        let above = levels.partition_point(|&level| level < x).clamp(1, levels.len() - 1);
        let nearest = above - usize::from(x < levels[above - 1].midpoint(levels[above]));
        let level = levels[nearest];
        let down = nearest.checked_sub(1).map(|below| level - levels[below]);
        let up = levels.get(nearest + 1).map(|above| above - level);
        // With significant digits the step grows tenfold at a power of ten, and never by more.
        let is_decade =
            level != 0.0 && (level.abs().log10() - level.abs().log10().round()).abs() < 1e-9;
        let reach = |own: Option<f64>, other: Option<f64>, outward: bool| match (own, other) {
            (Some(own), Some(other)) => own.min(10.0 * other) / 2.0,
            (None, Some(other)) if is_decade && outward => 5.0 * other,
            (gap, other) => gap.or(other).unwrap_or(0.0) / 2.0,
        };
        let cell = (level - reach(down, up, level < 0.0), level + reach(up, down, level > 0.0));
        (cell.0..=cell.1).contains(&x).then_some(cell)
    }

    /// The nearer end of the cell of `x`.
    pub fn nearest_edge(&self, x: f64) -> Option<f64> {
        self.cell(x).map(|(from, to)| if x - from < to - x { from } else { to })
    }
}

/// The coarsest round step of which all `values` are multiples; zero if they have over seven digits.
pub fn written_step(values: &[f64]) -> f64 {
    let largest = values.iter().fold(0.0, |most, value| value.abs().max(most));
    let mut steps =
        (1..=7).flat_map(|digits| [5.0, 2.0, 1.0].map(|it| it * last_place(largest, digits)));
    steps.find(|&step| values.iter().all(|&x| is_multiple(x, step))).unwrap_or(0.0)
}

/// The fewest significant digits, up to four, in which all `values` can be written.
pub fn written_digits(values: &[f64]) -> Option<i32> {
    (1..=4).find(|&digits| values.iter().all(|&x| is_multiple(x, last_place(x, digits))))
}

fn is_multiple(x: f64, step: f64) -> bool {
    let steps = (x / step).round();
    x == 0.0 || steps != 0.0 && (x / step - steps).abs() < 1e-5
}

/// The unit of the last of so many significant digits.
fn last_place(x: f64, digits: i32) -> f64 {
    10_f64.powf(x.abs().log10().floor() + f64::from(1 - digits))
}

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

    /// The multiples of `step`, or the sample's own values if they all lie that far apart.
    pub fn declared(step: f64, sample: &Sample) -> Self {
        let own = Self { origin: sample.quantile(0.0), step };
        if sample.levels().all(|level| own.holds(level.0)) {
            own
        } else {
            Self { origin: 0.0, step }
        }
    }

    /// The outer edge of the last possible value within a bound; `side` is −1 for a lower one.
    pub fn outer_edge(self, bound: f64, side: f64) -> f64 {
        self.origin
            + side * ((side * (bound - self.origin) / self.step + 1e-6).floor() + 0.5) * self.step
    }

    /// The lattice of a sample in which at least a fifth of the values are tied. A few values may
    /// lie off it. The `point_masses` were taken out of the sample, and left their cells empty.
    pub fn find(sample: &Sample, point_masses: &[f64]) -> Option<Self> {
        let tied: usize = sample.levels().filter(|level| level.1 > 1).map(|level| level.1).sum();
        if 5 * tied < sample.len() {
            return None;
        }
        let levels: Vec<_> = sample.levels().collect();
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
        // Among many levels, a gap or two lie between modes.
        let weight = |pair: &[(f64, usize)]| pair[0].1.min(pair[1].1);
        let excused = if levels.len() > FEW_LEVELS {
            levels.windows(2).map(weight).sum::<usize>() / 4
        } else {
            0
        };
        found.filter(|lattice| {
            let against =
                levels.windows(2).filter(|pair| !lattice.allows(pair[0], pair[1], point_masses));
            against.map(weight).sum::<usize>() <= excused
        })
    }

    /// Whether two neighbouring levels, with their counts, can come from a smooth density rounded
    /// to this lattice. Well-filled ones neither share a cell nor have empty cells between them,
    /// which by chance happens with a probability of exp(−count · cells).
    fn allows(
        self,
        (below, under): (f64, usize),
        (above, over): (f64, usize),
        taken: &[f64],
    ) -> bool {
        const WELL_FILLED: usize = 3;
        const BEYOND_CHANCE: f64 = 7.0;
        let count = under.min(over);
        let empty = ((above - below) / self.step).round() - 1.0;
        let was_taken = taken.iter().any(|value| (below..above).contains(value));
        count < WELL_FILLED || was_taken || (0.0..BEYOND_CHANCE).contains(&(empty * count as f64))
    }
}

/// Drops the rounding error of a difference, so that 0.3 − 0.2 is 0.1.
pub(super) fn tidy(step: f64) -> f64 {
    let short: f64 = format!("{step:.2e}").parse().unwrap_or(step);
    if (short / step - 1.0).abs() < 1e-4 { short } else { step }
}
