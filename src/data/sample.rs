//! Finite values in ascending order.

use crate::normal;
use crate::order::sort;
use std::borrow::Cow;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample(Vec<f64>);

impl Sample {
    /// Sorts `values`, which must be finite.
    pub fn new(mut values: Vec<f64>) -> Self {
        sort(&mut values);
        Self(values)
    }

    pub fn pooled(samples: &[Sample]) -> Self {
        match samples {
            [] => Self::default(),
            [only] => only.clone(),
            [a, b] => a.merged(b),
            _ => {
                let (first, second) = samples.split_at(samples.len() / 2);
                Self::pooled(first).merged(&Self::pooled(second))
            }
        }
    }

    fn merged(&self, other: &Self) -> Self {
        let mut values = Vec::with_capacity(self.len() + other.len());
        let (mut i, mut j) = (0, 0);
        while let (Some(&a), Some(&b)) = (self.0.get(i), other.0.get(j)) {
            // No branch: which sample comes next cannot be predicted.
            values.push(if a <= b { a } else { b });
            (i, j) = (i + usize::from(a <= b), j + usize::from(a > b));
        }
        values.extend(self.0[i..].iter().chain(&other.0[j..]));
        Self(values)
    }

    /// Applies a function that keeps the order.
    pub fn map(mut self, increasing: impl Fn(f64) -> f64) -> Self {
        self.0.iter_mut().for_each(|value| *value = increasing(*value));
        self
    }

    /// The values that equal none of `taken`.
    pub fn without(&self, taken: &[f64]) -> Cow<'_, Self> {
        if taken.is_empty() {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(self.clone().into_without(taken))
        }
    }

    pub fn into_without(mut self, taken: &[f64]) -> Self {
        for value in taken {
            self.0.drain(self.count_below(*value)..self.count_below(value.next_up()));
        }
        self
    }

    /// For changes that keep the order.
    pub(super) fn values_mut(&mut self) -> &mut [f64] {
        &mut self.0
    }

    pub fn values(&self) -> &[f64] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn min(&self) -> f64 {
        self.0[0]
    }

    pub fn max(&self) -> f64 {
        self.0[self.0.len() - 1]
    }

    pub fn quantile(&self, level: f64) -> f64 {
        quantile(&self.0, level)
    }

    pub fn mean(&self) -> f64 {
        let centre = self.quantile(0.5);
        centre + self.total(|value| value - centre) / self.len() as f64
    }

    pub fn sd(&self) -> f64 {
        // Squaring in units of the range neither overflows nor underflows.
        let (mean, range) = (self.mean(), (self.max() - self.min()).max(f64::MIN_POSITIVE));
        let per_range = range.recip();
        let squares = self.total(|value| ((value - mean) * per_range).powi(2));
        range * (squares / (self.len() - 1).max(1) as f64).sqrt()
    }

    /// Adds in four lanes, so that no addition waits for the last.
    pub(super) fn total(&self, term: impl Fn(f64) -> f64) -> f64 {
        let (chunks, rest) = self.0.as_chunks::<4>();
        let lanes = chunks
            .iter()
            .fold([0.0; 4], |sums, chunk| std::array::from_fn(|i| sums[i] + term(chunk[i])));
        lanes.into_iter().chain(rest.iter().map(|&value| term(value))).sum()
    }

    pub fn iqr(&self) -> f64 {
        self.quantile(0.75) - self.quantile(0.25)
    }

    /// A spread that outliers do not move, equal to the SD of normal data. Where ties close the
    /// quartiles it widens the central range, so it is zero only for a constant sample.
    pub fn spread(&self) -> f64 {
        let mut ranges = [0.25, 0.1, 0.02, 0.0]
            .into_iter()
            .map(|tail| self.quantile(1.0 - tail) - self.quantile(tail));
        ranges.find(|&range| range > 0.0).unwrap_or(0.0) / normal::IQR
    }

    /// How many values lie below `limit`.
    pub fn count_below(&self, limit: f64) -> usize {
        self.0.partition_point(|&value| value < limit)
    }

    pub fn count_of(&self, value: f64) -> usize {
        self.count_below(value.next_up()) - self.count_below(value)
    }

    /// Each distinct value with its count.
    pub fn levels(&self) -> impl Iterator<Item = (f64, usize)> + '_ {
        self.0.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()))
    }
}

/// The quantile of ascending values, interpolated as in R's default (type 7).
pub fn quantile(sorted: &[f64], level: f64) -> f64 {
    let position = level * (sorted.len() - 1) as f64;
    let below = sorted[position as usize];
    below + position.fract() * (sorted[position.ceil() as usize] - below)
}

/// The mean and the variance of values that lie close together.
pub fn moments(run: &[f64]) -> (f64, f64) {
    let (sum, squares) = run.iter().fold((0.0, 0.0), |(sum, squares), value| {
        let offset = value - run[0];
        (sum + offset, squares + offset * offset)
    });
    let shift = sum / run.len() as f64;
    (run[0] + shift, (squares / run.len() as f64 - shift * shift).max(0.0))
}
