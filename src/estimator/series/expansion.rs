//! The likelihood of a series. It sees the data only through Sᵢ = Σⱼ φᵢ(yⱼ), so its cost does not
//! depend on the number of values.

use crate::simd::double;

/// A base measure and basis functions on quadrature points, with a sample's statistics.
pub struct Expansion {
    /// The log of the base measure's mass at each point.
    pub log_base: Vec<f64>,
    /// The basis functions at those points, one after another.
    pub columns: Vec<f64>,
    /// Sᵢ.
    pub totals: Vec<f64>,
    pub n: f64,
    /// The log likelihood at β = 0.
    pub constant: f64,
    /// How many leading columns refit the reference, and so are not counted as terms.
    pub leading: usize,
}

impl Expansion {
    /// The multinomial likelihood of `counts` in cells with base masses `base`.
    pub fn of_counts(base: &[f64], columns: Vec<f64>, counts: &[f64], leading: usize) -> Self {
        let log_base: Vec<f64> = base.iter().map(|mass| mass.ln()).collect();
        let totals = columns.chunks(base.len()).map(|column| double::dot(column, counts)).collect();
        Self {
            constant: double::dot(&log_base, counts),
            log_base,
            columns,
            totals,
            n: counts.iter().sum(),
            leading,
        }
    }

    pub fn points(&self) -> usize {
        self.log_base.len()
    }

    pub fn column(&self, i: usize) -> &[f64] {
        &self.columns[i * self.points()..][..self.points()]
    }

    /// Fills `masses` with the density's unnormalised masses at the points.
    pub fn evaluate(&self, beta: &[f64], masses: &mut Vec<f64>) -> Evaluation {
        masses.resize(self.points(), 0.0);
        double::combine(masses, &self.log_base, &self.columns, beta);
        let greatest = double::greatest(masses);
        let total = double::exponentiate(masses, greatest);
        let log_z = greatest + total.ln();
        let linear: f64 = beta.iter().zip(&self.totals).map(|(beta, total)| beta * total).sum();
        Evaluation { log_likelihood: linear - self.n * log_z, log_z, total }
    }
}

#[derive(Clone, Copy)]
pub struct Evaluation {
    /// Without the expansion's `constant`.
    pub log_likelihood: f64,
    pub log_z: f64,
    /// The sum of the unnormalised masses.
    pub total: f64,
}
