//! The empirical distribution of values that may carry counts and weights.

use super::estimate::{Estimate, Row, bessel};
use crate::data::sample::{Sample, quantile};
use crate::order::sorted_by;
use std::borrow::Cow;

#[derive(Clone)]
pub enum Ecdf<'a> {
    Plain(Cow<'a, Sample>),
    /// Ascending rows. The sums of the weights and of their squares run up to each row and to the end.
    Weighted {
        rows: Vec<Row>,
        before: Vec<f64>,
        squares: Vec<f64>,
    },
}

impl Ecdf<'_> {
    /// Some row must have mass.
    pub fn new(mut rows: Vec<Row>) -> Self {
        rows.retain(|row| row.mass() > 0.0);
        if rows.iter().all(|row| row.count == 1.0 && row.weight == rows[0].weight) {
            return Self::Plain(Cow::Owned(Sample::new(
                rows.iter().map(|row| row.value).collect(),
            )));
        }
        let rows = sorted_by(&rows, |row| row.value);
        let sums = |term: fn(&Row) -> f64| -> Vec<f64> {
            let add = |sum: &mut f64, row| {
                *sum += term(row);
                Some(*sum)
            };
            std::iter::once(0.0).chain(rows.iter().scan(0.0, add)).collect()
        };
        Self::Weighted {
            before: sums(Row::mass),
            squares: sums(|row| row.mass() * row.weight),
            rows,
        }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match self {
            Self::Plain(sample) => sample.len(),
            Self::Weighted { rows, .. } => rows.len(),
        }
    }

    pub fn row(&self, index: usize) -> Row {
        match self {
            Self::Plain(sample) => Row::single(sample.values()[index]),
            Self::Weighted { rows, .. } => rows[index],
        }
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }

    pub fn min(&self) -> f64 {
        self.row(0).value
    }

    pub fn max(&self) -> f64 {
        self.row(self.len() - 1).value
    }

    pub fn mass(&self) -> f64 {
        self.mass_before(self.len())
    }

    fn mass_before(&self, index: usize) -> f64 {
        match self {
            Self::Plain(_) => index as f64,
            Self::Weighted { before, .. } => before[index],
        }
    }

    fn rows_below(&self, limit: f64) -> usize {
        match self {
            Self::Plain(sample) => sample.count_below(limit),
            Self::Weighted { rows, .. } => rows.partition_point(|row| row.value < limit),
        }
    }

    /// The share of the mass from `lower` to `upper`, both included.
    pub fn share(&self, lower: f64, upper: f64) -> f64 {
        let [start, end] = [lower, upper.next_up()].map(|limit| self.rows_below(limit));
        (self.mass_before(end) - self.mass_before(start)) / self.mass()
    }

    /// That share as the mean of independent values, whose moments are `all`.
    pub fn share_with_error(&self, lower: f64, upper: f64, all: &Estimate) -> Estimate {
        let share = self.share(lower, upper);
        let squares = |index: usize| match self {
            Self::Plain(_) => index as f64,
            Self::Weighted { squares, .. } => squares[index],
        };
        let inside = squares(self.rows_below(upper.next_up())) - squares(self.rows_below(lower));
        let sum = inside * (1.0 - share).powi(2) + (squares(self.len()) - inside) * share * share;
        let [error, sd] = [sum / self.mass().powi(2), share * (1.0 - share)]
            .map(|variance| (variance * bessel(all.n)).sqrt());
        Estimate { value: share, error, sd, skewness: 0.0, ..*all }
    }

    pub fn distinct(&self) -> impl Iterator<Item = f64> {
        std::iter::successors(Some(self.min()), |value| {
            let next = self.rows_below(value.next_up());
            (next < self.len()).then(|| self.row(next).value)
        })
    }

    /// R's type 7, as if the counts were written out. With weights, each value stands at the middle
    /// of its weight, on a scale from the least value to the greatest.
    pub fn quantile(&self, level: f64) -> f64 {
        let (rows, before) = match self {
            Self::Plain(sample) => return quantile(sample.values(), level),
            Self::Weighted { rows, before, .. } => (rows, before),
        };
        let half = |i: usize| rows[i].weight.min(rows[i].mass()) / 2.0;
        let (first, last) = (|i: usize| before[i] + half(i), |i: usize| before[i + 1] - half(i));
        let end = rows.len() - 1;
        let position = first(0) + level * (last(end) - first(0));
        let within = self.row_at(position);
        let below = if position < first(within) { within.saturating_sub(1) } else { within };
        if below == end || position <= last(below) {
            return rows[below].value;
        }
        let part = (position - last(below)) / (first(below + 1) - last(below));
        rows[below].value + part.min(1.0) * (rows[below + 1].value - rows[below].value)
    }

    /// The row that holds this much of the accumulated mass.
    fn row_at(&self, mass: f64) -> usize {
        let index = match self {
            Self::Plain(_) => mass as usize,
            Self::Weighted { before, .. } => before[1..].partition_point(|&end| end <= mass),
        };
        index.min(self.len() - 1)
    }

    /// The mean, with the error that it has if the values are independent.
    pub fn mean(&self) -> Estimate {
        match self {
            Self::Plain(sample) => {
                let mean = Estimate::simple(sample.mean(), sample.sd(), sample.len() as f64);
                let per_sd = mean.sd.max(f64::MIN_POSITIVE).recip();
                let cube = |value: &f64| ((value - mean.value) * per_sd).powi(3);
                Estimate {
                    skewness: sample.values().iter().map(cube).sum::<f64>() / mean.n,
                    ..mean
                }
            }
            Self::Weighted { rows, .. } => Estimate::of(rows),
        }
    }

    /// The part of the mean's variance that comes from the few most extreme values, as a standard
    /// error. Only values beyond Tukey's outer fences count.
    pub fn error_from_outliers(&self, mean: &Estimate) -> f64 {
        let (lower, upper) = (self.quantile(0.25), self.quantile(0.75));
        let fences = lower - 3.0 * (upper - lower)..=upper + 3.0 * (upper - lower);
        let (mut left, mut error) = (3.0 + (mean.n / 1000.0).floor(), 0.0_f64);
        let (mut low, mut high) = (0, self.len() - 1);
        while left > 0.0 && low < high && upper > lower {
            let from_top = self.row(high).value - upper > lower - self.row(low).value;
            let row = self.row(if from_top { high } else { low });
            if fences.contains(&row.value) {
                break;
            }
            let influence = row.weight / self.mass() * (row.value - mean.value);
            error = error.hypot(influence * row.count.min(left).sqrt());
            left -= row.count;
            (low, high) = if from_top { (low, high - 1) } else { (low + 1, high) };
        }
        error * bessel(mean.n).sqrt()
    }

    /// Distinct values with their shares of the mass. Of more than `most` rows, that many evenly
    /// spaced quantiles stand for all.
    pub fn sketch(&self, most: usize) -> Vec<(f64, f64)> {
        let (mass, mut sketch) = (self.mass(), Vec::<(f64, f64)>::new());
        for i in 0..self.len().min(most) {
            let (value, share) = if self.len() <= most {
                (self.row(i).value, self.row(i).mass() / mass)
            } else {
                let share = (most as f64).recip();
                (self.row(self.row_at((i as f64 + 0.5) * share * mass)).value, share)
            };
            match sketch.last_mut() {
                Some(last) if last.0 == value => last.1 += share,
                _ => sketch.push((value, share)),
            }
        }
        sketch
    }
}
