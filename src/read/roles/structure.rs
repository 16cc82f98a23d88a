//! How units lie among the samples, and whether their values are alike.

use super::collect::Sample;
use crate::order::sorted_by;
use crate::read::table::factor::UNLABELLED;
use statrs::function::beta::checked_beta_reg;

/// The test of likeness looks at so many units, and so many of each sample's values.
const EXAMINED_UNITS: u32 = 2000;
const EXAMINED_VALUES: usize = 20_000;

/// Each value's rank within its sample, as a share about 0. Ties share their mean rank.
pub fn scores(values: &[f64]) -> Vec<f64> {
    let order = sorted_by(&(0..values.len()).collect::<Vec<_>>(), |&i| values[i]);
    let (mut scores, mut below) = (vec![0.0; values.len()], 0);
    for ties in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let score = (below as f64 + ties.len() as f64 / 2.0) / values.len() as f64 - 0.5;
        ties.iter().for_each(|&i| scores[i] = score);
        below += ties.len();
    }
    scores
}

pub struct Structure {
    codes: Vec<Vec<u32>>,
    pub values: usize,
    pub units: usize,
    /// The pairs of a unit and a sample that have values.
    pub cells: usize,
}

impl Structure {
    pub fn new(codes: Vec<Vec<u32>>) -> Self {
        let mut last_sample =
            vec![0; codes.iter().flatten().max().map_or(0, |&code| code as usize + 1)];
        let (mut values, mut units, mut cells) = (0, 0, 0);
        for (codes, sample) in codes.iter().zip(1u32..) {
            for &code in codes.iter().filter(|&&code| code != UNLABELLED) {
                let last = std::mem::replace(&mut last_sample[code as usize], sample);
                (values, units, cells) = (
                    values + 1,
                    units + usize::from(last == 0),
                    cells + usize::from(last != sample),
                );
            }
        }
        Self { codes, values, units, cells }
    }

    pub fn is_nested(&self) -> bool {
        self.cells == self.units
    }

    /// Whether the numbering merely starts again in each sample.
    pub fn restarts(&self) -> bool {
        self.cells == self.values && self.codes.iter().all(|codes| codes.is_sorted())
    }

    /// Whether values of one unit are alike: the F test of a one-way analysis of their ranks.
    pub fn has_alike_values(&self, samples: &[&Sample], level: f64) -> bool {
        let first = self
            .codes
            .iter()
            .flatten()
            .filter(|&&code| code != UNLABELLED)
            .min()
            .copied()
            .unwrap_or(0);
        let mut sums = vec![(0.0, 0.0); EXAMINED_UNITS as usize];
        let (mut total, mut n) = (0.0, 0.0);
        for (codes, sample) in self.codes.iter().zip(samples) {
            let is_examined =
                |(code, _): &(&u32, &f64)| (first..first + EXAMINED_UNITS).contains(code);
            let (codes, values): (Vec<u32>, Vec<f64>) =
                codes.iter().zip(&sample.values).filter(is_examined).take(EXAMINED_VALUES).unzip();
            for (code, score) in codes.into_iter().zip(scores(&values)) {
                let (sum, count) = &mut sums[(code - first) as usize];
                (*sum, *count, total, n) =
                    (*sum + score, *count + 1.0, total + score * score, n + 1.0);
            }
        }
        sums.retain(|&(_, count)| count > 0.0);
        let between: f64 = sums.iter().map(|(sum, count)| sum * sum / count).sum();
        // Ranking within the samples has used up one degree of freedom for each.
        let (units, used) = (sums.len() as f64, samples.len() as f64);
        let (across, within) = if self.is_nested() {
            (units - used, n - units)
        } else {
            (units - 1.0, n - units - used + 1.0)
        };
        let unexplained = (1.0 - between / total).max(0.0);
        total > 0.0
            && checked_beta_reg(within / 2.0, across / 2.0, unexplained).is_ok_and(|p| p < level)
    }
}
