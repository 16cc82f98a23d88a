//! A group's values with the mass of each, whether they came one by one, counted or weighted.

use super::{Group, Sample};
use crate::order::sorted_by;

/// Counted values are written out up to about this many. More would not sharpen a density.
const MOST_WRITTEN_OUT: f64 = 1e6;
/// Values this share of the spread apart can be one value, stored or computed in two ways.
const DUST: f64 = 1e-4;
/// Closer than this share of the spread, they always are.
const FINE_DUST: f64 = 1e-9;

pub struct Observed {
    /// The values as recorded, with counts written out. Weights leave them as they are.
    pub sample: Sample,
    /// Where masses are unequal: the rows' values, ascending, and the share before each and after all.
    shares: Option<(Vec<f64>, Vec<f64>)>,
    /// How many independent values of equal weight would say as much.
    pub size: f64,
}

impl Observed {
    /// `sample` holds the group's values, and `weights` has the weight of one value of each row.
    pub fn new(group: &Group, sample: Sample, weights: Option<&[f64]>) -> Self {
        if group.counts.is_none() && weights.is_none() {
            return Self { size: sample.len() as f64, sample, shares: None };
        }
        let row = |row: usize| {
            let count = group.counts.as_ref().map_or(1.0, |counts| counts[row]);
            [group.values[row], count, weights.map_or(1.0, |weights| weights[row])]
        };
        let rows = sorted_by(&(0..group.values.len()).map(row).collect::<Vec<_>>(), |row| row[0]);
        let total =
            |power: i32| rows.iter().map(|[_, n, weight]| n * weight.powi(power)).sum::<f64>();
        let [n, mass, squares] = [0, 1, 2].map(total);
        let mut before = vec![0.0];
        for [_, count, weight] in &rows {
            before.push(before[before.len() - 1] + count * weight / mass);
        }
        let kept = (MOST_WRITTEN_OUT / n).min(1.0);
        let copies = |&[value, count, _]: &[f64; 3]| {
            std::iter::repeat_n(value, (count * kept).ceil() as usize)
        };
        Self {
            sample: Sample::new(rows.iter().flat_map(copies).collect()),
            shares: Some((rows.iter().map(|row| row[0]).collect(), before)),
            // Kish (1965), Survey Sampling, section 11.7.
            size: mass * mass / squares,
        }
    }

    /// The share of the mass below `limit`.
    pub fn share_below(&self, limit: f64) -> f64 {
        match &self.shares {
            None => self.sample.count_below(limit) as f64 / self.sample.len() as f64,
            Some((values, before)) => before[values.partition_point(|&value| value < limit)],
        }
    }

    pub fn share_of(&self, value: f64) -> f64 {
        self.share_below(value.next_up()) - self.share_below(value)
    }

    /// The least value up to which the mass passes `level`.
    pub fn value_at(&self, level: f64) -> f64 {
        let (values, index) = match &self.shares {
            None => (self.sample.values(), (level * self.sample.len() as f64) as usize),
            Some((values, before)) => (&values[..], before[1..].partition_point(|&it| it <= level)),
        };
        values[index.min(values.len() - 1)]
    }

    /// The mean of some function of the values.
    pub fn mean_of(&self, function: impl Fn(f64) -> f64) -> f64 {
        match &self.shares {
            None => self.sample.total(function) / self.sample.len() as f64,
            Some((values, before)) => {
                let masses = before.windows(2).map(|ends| ends[1] - ends[0]);
                values.iter().zip(masses).map(|(&value, mass)| mass * function(value)).sum()
            }
        }
    }

    /// The mean and the standard deviation, without Bessel's correction, of an increasing function
    /// of the values.
    pub fn moments_of(&self, increasing: impl Fn(f64) -> f64) -> (f64, f64) {
        let [least, centre, most] = [0.0, 0.5, 1.0].map(|level| increasing(self.value_at(level)));
        let mean = centre + self.mean_of(|value| increasing(value) - centre);
        // Squaring in units of the range neither overflows nor underflows.
        let range = (most - least).max(f64::MIN_POSITIVE);
        let per_range = range.recip();
        (
            mean,
            range * self.mean_of(|value| ((increasing(value) - mean) * per_range).powi(2)).sqrt(),
        )
    }

    /// Values of equal weight that stand for the group, `size` of them: evenly spaced in its mass.
    pub fn equally_weighted(&self) -> Sample {
        let count = self.size.min(MOST_WRITTEN_OUT).round().max(1.0);
        if self.shares.is_none() && self.size == self.sample.len() as f64 {
            return self.sample.clone();
        }
        Sample::new((0..count as usize).map(|i| self.value_at((i as f64 + 0.5) / count)).collect())
    }

    /// How far apart two records of one value can lie.
    pub fn dust(&self) -> f64 {
        // A central range may itself be nothing but dust.
        let range = |tail: f64| self.sample.quantile(1.0 - tail) - self.sample.quantile(tail);
        let ranges = [0.0, 0.02, 0.1, 0.25].map(range).into_iter();
        DUST * ranges
            .reduce(|wide, narrow| if narrow > 1e-9 * wide { narrow } else { wide })
            .unwrap_or(0.0)
    }

    /// Makes ties of the values that differ only by the dust of floating point.
    pub fn sweep(&mut self) {
        // So may all the values be, if they agree to eleven digits and are not whole numbers.
        let (least, most) = (self.sample.min(), self.sample.max());
        let is_constant =
            most - least < 1e-11 * most.abs() && (least.fract(), most.fract()) != (0.0, 0.0);
        let dust = if is_constant { most - least } else { self.dust() };
        sweep(self.sample.values_mut(), dust);
        self.shares.iter_mut().for_each(|(values, _)| sweep(values, dust));
    }
}

/// Joins each run of ascending values that is narrower than `dust` and stands well apart.
fn sweep(values: &mut [f64], dust: f64) {
    let mut start = 0;
    while start < values.len() {
        let steps = values[start..].windows(2).take_while(|pair| pair[1] - pair[0] <= dust);
        let end = start + 1 + steps.count();
        let (first, last) = (values[start], values[end - 1]);
        let before = start.checked_sub(1).map(|before| first - values[before]);
        let mut gaps = before.into_iter().chain(values.get(end).map(|after| after - last));
        let is_one = last - first <= dust && gaps.all(|gap| gap > 100.0 * (last - first));
        let reach = if is_one { dust } else { dust * FINE_DUST / DUST };
        for run in values[start..end].chunk_by_mut(|a, b| b - a <= reach) {
            // Of its spellings the run keeps zero, or else the middle one.
            let has_zero = run[0] <= 0.0 && run[run.len() - 1] >= 0.0;
            run.fill(if has_zero { 0.0 } else { run[run.len() / 2] });
        }
        start = end;
    }
}
