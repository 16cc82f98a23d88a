//! The running mean of rows of draws.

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

    pub fn add(&mut self, row: &[f32]) {
        self.block.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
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
