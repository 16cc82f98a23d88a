//! A weighted mean of independent observations, with its standard error.

use super::posterior::Posterior;
use crate::interval::Interval;

/// `count` observations of `value`, each of which has `weight`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    pub value: f64,
    pub count: f64,
    pub weight: f64,
}

impl Row {
    pub fn single(value: f64) -> Self {
        Self { value, count: 1.0, weight: 1.0 }
    }

    pub fn mass(&self) -> f64 {
        self.count * self.weight
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
    /// Of the observations.
    pub sd: f64,
    pub skewness: f64,
    pub n: f64,
    /// Kish's effective number of observations, (Σw)² / Σw².
    pub effective: f64,
}

impl Estimate {
    pub fn simple(value: f64, sd: f64, n: f64) -> Self {
        Self { value, error: sd / n.sqrt(), sd, skewness: 0.0, n, effective: n }
    }

    /// The variance is n / (n − 1) Σw²(x − x̄)² / (Σw)², as in survey sampling with replacement.
    /// Rows without mass are left out.
    pub fn of(rows: &[Row]) -> Self {
        let rows = || rows.iter().filter(|row| row.mass() > 0.0);
        let Some(origin) = rows().next().map(|row| row.value) else { return Self::default() };
        let (mut n, mut mass, mut sum, mut range) = (0.0, 0.0, 0.0, f64::MIN_POSITIVE);
        for row in rows() {
            (n, mass) = (n + row.count, mass + row.mass());
            sum += row.mass() * (row.value - origin);
            range = range.max((row.value - origin).abs());
        }
        let value = origin + sum / mass;
        let (mut spread, mut cubes, mut variance, mut concentration) = (0.0, 0.0, 0.0, 0.0);
        for row in rows() {
            // Squaring in units of the range neither overflows nor underflows.
            let (offset, share) = ((row.value - value) / range, row.weight / mass);
            let square = offset * offset;
            cubes += row.count * share * square * offset;
            spread += row.count * share * square;
            variance += row.count * share * share * square;
            concentration += row.count * share * share;
        }
        let root = |squares: f64| range * (squares * bessel(n)).sqrt();
        Self {
            value,
            error: root(variance),
            sd: root(spread),
            skewness: if spread > 0.0 { cubes / (spread * bessel(n)).powf(1.5) } else { 0.0 },
            n,
            effective: concentration.recip(),
        }
    }

    pub fn df(&self) -> f64 {
        (self.n - 1.0).max(1.0)
    }

    pub fn interval(&self) -> Interval {
        Posterior::student(self.value, self.error, self.df()).interval()
    }
}

pub fn bessel(n: f64) -> f64 {
    n / (n - 1.0).max(1.0)
}

/// The pooled standard deviation of two samples.
pub fn pooled_sd(a: &Estimate, b: &Estimate) -> f64 {
    let [df_a, df_b] = [a, b].map(|sample| (sample.n - 1.0).max(0.0));
    let df = (df_a + df_b).max(1.0);
    (a.sd * (df_a / df).sqrt()).hypot(b.sd * (df_b / df).sqrt())
}

/// The degrees of freedom of a sum of two independent errors (Welch and Satterthwaite).
pub fn welch_df(errors: [f64; 2], dfs: [f64; 2]) -> f64 {
    let total = errors[0].hypot(errors[1]);
    let term = |i: usize| (errors[i] / total).powi(4) / dfs[i];
    if total > 0.0 { (term(0) + term(1)).recip() } else { dfs[0] + dfs[1] }
}
