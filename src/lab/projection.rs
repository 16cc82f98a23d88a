//! The frequentist series estimator (Inacio 2017, section 2.1): on [0, 1],
//! f̂ = α̂₀ + Σ α̂ᵢφᵢ over i ≤ I, with α̂ᵢ the sample mean of φᵢ.
//!
//! Values outside [0, 1] count as φᵢ = 0, so α̂₀ is the share inside: 1 in the thesis.

use crate::estimator::series::fourier::basis;

pub struct Projection {
    inside: f64,
    coefficients: Vec<f64>,
    /// For each term, the mean of φᵢ(yⱼ) φᵢ(yₖ) over j ≠ k, which is unbiased for αᵢ².
    cross_products: Vec<f64>,
}

impl Projection {
    /// The first `terms` coefficients, from two values or more.
    pub fn new(values: &[f64], terms: usize) -> Self {
        let n = values.len() as f64;
        let (mut sums, mut squares, mut row) =
            (vec![0.0; terms], vec![0.0; terms], vec![0.0; terms]);
        let mut inside = 0.0;
        for &y in values.iter().filter(|y| (0.0..=1.0).contains(*y)) {
            inside += 1.0;
            basis(y, &mut row);
            for ((sum, square), value) in sums.iter_mut().zip(&mut squares).zip(&row) {
                *sum += value;
                *square += value * value;
            }
        }
        let cross = |(sum, square): (&f64, f64)| (sum * sum - square) / (n * (n - 1.0));
        Self {
            inside: inside / n,
            coefficients: sums.iter().map(|sum| sum / n).collect(),
            cross_products: sums.iter().zip(squares).map(cross).collect(),
        }
    }

    /// For I = 1, 2, …: the leave-one-out score ∫f̂² − (2/n) Σ f̂₋ⱼ(yⱼ), less its value at I = 0.
    /// It is unbiased for the change in the integrated squared error.
    pub fn scores(&self) -> Vec<f64> {
        let terms = self.coefficients.iter().zip(&self.cross_products);
        let sums = terms.scan(0.0, |score, (coefficient, cross)| {
            *score += coefficient * coefficient - 2.0 * cross;
            Some(*score)
        });
        sums.collect()
    }

    /// The I with the least score.
    pub fn cross_validated(&self) -> usize {
        let best = self.scores().into_iter().zip(1..).min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(0, |best| best.1)
    }

    /// The estimate with `cutoff` terms at the points `y`. It may be negative.
    pub fn raw(&self, cutoff: usize, y: &[f64]) -> Vec<f64> {
        let mut row = vec![0.0; cutoff];
        let at = |&y: &f64| {
            basis(y, &mut row);
            self.inside + row.iter().zip(&self.coefficients).map(|(a, b)| a * b).sum::<f64>()
        };
        y.iter().map(at).collect()
    }
}

/// max(0, f̂ − ξ), with ξ such that the mass stays (Glad, Hjort and Ushakov 2003,
/// doi:10.1111/1467-9469.00339). `raw` is given on equal cells. Of all densities this is the
/// nearest to f̂, so it is never farther from the truth.
pub fn corrected(raw: &[f64]) -> Vec<f64> {
    let mass: f64 = raw.iter().sum();
    let mut descending = raw.to_vec();
    descending.sort_by(|a, b| b.total_cmp(a));
    // Were the k highest cells the ones to stay, this would be ξ. The true ξ is the greatest.
    let levels = descending.iter().zip(1..).scan(0.0, |sum, (value, k)| {
        *sum += value;
        Some((*sum - mass) / f64::from(k))
    });
    let level = levels.fold(0.0, f64::max);
    raw.iter().map(|value| (value - level).max(0.0)).collect()
}
