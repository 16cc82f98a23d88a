//! The differences within pairs.

use super::ecdf::Ecdf;
use super::estimate::{Estimate, Row};
use super::joint::Pair;
use super::posterior::{Limits, Posterior};
use super::quantile::QuantileModel;
use super::ranks::DUST;
use super::result::Changes;
use crate::floats::Floats;
use crate::normal;
use crate::order::sorted_by;

const DRAWN_PAIRS: usize = 200;
const DENSITY_POINTS: usize = 128;
const LEAST_FOR_DENSITY: usize = 5;
/// The normal deviate of 95% limits of agreement.
const AGREEMENT: f64 = 1.96;

pub struct Differences {
    /// The means of each unit in both groups.
    pairs: Vec<[f64; 2]>,
    ecdf: Ecdf<'static>,
    pub mean: Estimate,
}

impl Differences {
    pub fn new(pair: &Pair) -> Option<Self> {
        let (a, b) = (pair.a.clusters.as_ref()?, pair.b.clusters.as_ref()?);
        let survey = pair.is_survey();
        let difference = |&[i, j]: &[usize; 2]| {
            let (a, b) = (a.mean(i, &Some), b.mean(j, &Some));
            let change = a.value - b.value;
            let value = if change.abs() > DUST * a.value.abs() { change } else { 0.0 };
            let weight = if survey { a.weight + b.weight } else { 1.0 };
            ([a.value, b.value], Row { value, count: 1.0, weight })
        };
        let (pairs, rows): (Vec<_>, Vec<_>) = pair.shared.iter().map(difference).unzip();
        let ecdf = (!rows.is_empty()).then(|| Ecdf::new(rows))?;
        Some(Self { pairs, mean: ecdf.mean(), ecdf })
    }

    /// Ascending.
    pub fn values(&self) -> Vec<f64> {
        self.ecdf.rows().map(|row| row.value).collect()
    }

    pub fn error_from_outliers(&self) -> f64 {
        self.ecdf.error_from_outliers(&self.mean)
    }

    pub fn are_equal(&self) -> bool {
        self.ecdf.max() - self.ecdf.min() <= DUST.sqrt() * self.mean.value.abs()
    }

    pub fn changes(&self) -> Changes {
        let Estimate { value, error, sd, n, effective, .. } = self.mean;
        let median = QuantileModel::new(&self.ecdf, n, false);
        // Bland and Altman (1999): the SD adds a variance of sd² / 2(n − 1).
        let limit_error = error.hypot(AGREEMENT * sd / (2.0 * self.mean.df()).sqrt());
        let limit =
            |z: f64| Posterior::student(value + z * sd, limit_error, self.mean.df()).interval();
        let (drawn, (x, density)) = (self.drawn(), self.density().unwrap_or_default());
        Changes {
            pairs: self.pairs.len(),
            mean: self.mean.interval(),
            median: median.at(0.5, effective, Limits::deviates(f64::INFINITY)).limits.interval(),
            sd,
            a_higher: self.ecdf.share(0.0_f64.next_up(), f64::MAX),
            b_higher: self.ecdf.share(f64::MIN, 0.0_f64.next_down()),
            tied: self.ecdf.share(0.0, 0.0),
            agreement: [limit(-AGREEMENT), limit(AGREEMENT)],
            a: drawn.iter().map(|pair| pair[0]).collect(),
            b: drawn.iter().map(|pair| pair[1]).collect(),
            x,
            density,
        }
    }

    fn drawn(&self) -> Vec<[f64; 2]> {
        let spaced = |pairs: &[[f64; 2]], most: usize| -> Vec<[f64; 2]> {
            let kept = pairs.len().min(most);
            let stride = (pairs.len() - 1) as f64 / (kept - 1) as f64;
            (0..kept).map(|i| pairs[(i as f64 * stride).round() as usize]).collect()
        };
        let candidates = spaced(&self.pairs, 25 * DRAWN_PAIRS);
        spaced(&sorted_by(&candidates, |pair| pair[0] - pair[1]), DRAWN_PAIRS)
    }

    /// A binned Gaussian kernel density with Silverman's bandwidth, over all but the far tails.
    fn density(&self) -> Option<(Floats, Floats)> {
        if self.pairs.len() < LEAST_FOR_DENSITY || self.are_equal() {
            return None;
        }
        let at = |level| self.ecdf.quantile(level);
        let robust = (at(0.75) - at(0.25)) / normal::IQR;
        let spread = if robust > 0.0 { robust.min(self.mean.sd) } else { self.mean.sd };
        let bandwidth = 0.9 * spread * self.mean.effective.powf(-0.2);
        let start = self.ecdf.min().max(at(0.25) - 8.0 * spread) - 3.0 * bandwidth;
        let end = self.ecdf.max().min(at(0.75) + 8.0 * spread) + 3.0 * bandwidth;
        let step = (end - start) / (DENSITY_POINTS - 1) as f64;
        let mut bins = [0.0; DENSITY_POINTS + 1];
        for row in self.ecdf.rows().filter(|row| (start..=end).contains(&row.value)) {
            let position = (row.value - start) / step;
            bins[position as usize] += row.mass() * (1.0 - position.fract());
            bins[position as usize + 1] += row.mass() * position.fract();
        }
        let width = (bandwidth / step).max(1.0);
        let kernel: [f64; DENSITY_POINTS + 1] =
            std::array::from_fn(|lag| (-0.5 * (lag as f64 / width).powi(2)).exp());
        let scale = normal::PEAK / (width * step * self.ecdf.mass());
        let height = |i: usize| {
            scale * bins.iter().enumerate().map(|(j, bin)| bin * kernel[i.abs_diff(j)]).sum::<f64>()
        };
        let points = 0..DENSITY_POINTS;
        Some((
            points.clone().map(|i| start + i as f64 * step).collect(),
            points.map(height).collect(),
        ))
    }
}
