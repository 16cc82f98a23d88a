//! The running mean of rows of draws.

use wide::f32x4;

/// Short sums in single precision are fast and lose nothing.
const BLOCK: usize = 64;

pub struct Mean {
    count: usize,
    /// Of the rows since the last whole block.
    block: Vec<f32>,
    totals: Vec<f64>,
}

impl Mean {
    pub fn new(columns: usize) -> Self {
        Self { count: 0, block: vec![0.0; columns], totals: vec![0.0; columns] }
    }

    #[inline]
    pub fn add(&mut self, row: &[f32]) {
        let ((sums, last_sums), (values, last)) = (self.block.as_chunks_mut(), row.as_chunks());
        for (sums, &values) in sums.iter_mut().zip(values) {
            *sums = (f32x4::from_array(*sums) + f32x4::from_array(values)).to_array();
        }
        last_sums.iter_mut().zip(last).for_each(|(sum, value)| *sum += value);
        self.count += 1;
        if self.count.is_multiple_of(BLOCK) {
            for (total, sum) in self.totals.iter_mut().zip(&mut self.block) {
                *total += f64::from(std::mem::take(sum));
            }
        }
    }

    /// Zeros until there is a row.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        let count = self.count.max(1) as f64;
        self.totals
            .iter()
            .zip(&self.block)
            .map(move |(total, &sum)| (total + f64::from(sum)) / count)
    }
}
