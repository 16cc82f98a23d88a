//! A smooth chance against the size, from successes and failures at scattered sizes.
//!
//! The log odds are linear between knots that are evenly spaced in ln n, under a second-order random
//! walk: a Bayesian P-spline (Lang and Brezger 2004, doi:10.1198/1061860043010). Newton's method
//! finds the mode, and its curvature gives the band.

use nalgebra::{Cholesky, DMatrix, DVector};

const KNOTS_PER_DOUBLING: f64 = 4.0;
/// Prior SDs: of the log odds, of their slope in ln n, and of the change of that slope over one
/// unit of ln n. The last suits the power of a t test, whose slope goes from 1.5 to 7 within two units.
const LEVEL_SD: f64 = 12.0;
const SLOPE_SD: f64 = 6.0;
const BEND_SD: f64 = 2.0;
const Z90: f64 = 1.645;

pub struct LogOdds {
    /// ln n at the knots.
    knots: Vec<f64>,
    mode: Vec<f64>,
    sd: Vec<f64>,
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl LogOdds {
    /// `outcomes` holds at least one size, each with whether it succeeded.
    pub fn fit(outcomes: &[(usize, bool)]) -> Self {
        let places = || outcomes.iter().map(|it| (it.0 as f64).ln());
        let (from, to) = (places().fold(f64::MAX, f64::min), places().fold(0.0, f64::max));
        let steps = (((to - from) / 2.0_f64.ln() * KNOTS_PER_DOUBLING).ceil() as usize).max(2);
        let (size, step) = (steps + 1, (to - from).max(1e-3) / steps as f64);
        let mut prior = DMatrix::zeros(size, size);
        let penalties: [(&[f64], f64); 3] = [
            (&[1.0], step / LEVEL_SD.powi(2)),
            (&[-1.0, 1.0], 1.0 / (step * SLOPE_SD.powi(2))),
            (&[1.0, -2.0, 1.0], 1.0 / (step.powi(3) * BEND_SD.powi(2))),
        ];
        for (stencil, weight) in penalties {
            (0..=size - stencil.len())
                .for_each(|first| add_square(&mut prior, first, stencil, weight));
        }
        let mut mode = vec![0.0; size];
        loop {
            let pull = |row: usize| -(0..size).map(|it| prior[(row, it)] * mode[it]).sum::<f64>();
            let (mut curvature, mut slope) =
                (prior.clone(), DVector::from_fn(size, |row, _| pull(row)));
            for (place, &(_, succeeded)) in places().zip(outcomes) {
                let first = (((place - from) / step) as usize).min(steps - 1);
                let part = (place - from) / step - first as f64;
                let chance = logistic(mode[first] + part * (mode[first + 1] - mode[first]));
                add_square(&mut curvature, first, &[1.0 - part, part], chance * (1.0 - chance));
                slope[first] += (1.0 - part) * (f64::from(succeeded) - chance);
                slope[first + 1] += part * (f64::from(succeeded) - chance);
            }
            let factor = Cholesky::new_unchecked(curvature);
            let change = factor.solve(&slope);
            let longest = change.iter().fold(0.0, |most, it| it.abs().max(most));
            // Short steps keep Newton's method from overshooting.
            mode.iter_mut()
                .zip(change.iter())
                .for_each(|(it, change)| *it += change / longest.max(1.0));
            if longest < 1e-3 {
                let unit = |knot: usize| DVector::from_fn(size, |row, _| f64::from(row == knot));
                let sd = (0..size).map(|knot| factor.solve(&unit(knot))[knot].sqrt()).collect();
                return Self {
                    knots: (0..size).map(|it| from + step * it as f64).collect(),
                    mode,
                    sd,
                };
            }
        }
    }

    pub fn sizes(&self) -> impl Iterator<Item = f64> {
        self.knots.iter().map(|knot| knot.exp())
    }

    /// At the knots. `side` is 0 for the estimate, and −1 or 1 for an edge of the 90% band.
    pub fn chances(&self, side: f64) -> impl Iterator<Item = f64> {
        self.edge(side).map(logistic)
    }

    fn edge(&self, side: f64) -> impl Iterator<Item = f64> {
        self.mode.iter().zip(&self.sd).map(move |(mode, sd)| mode + side * Z90 * sd)
    }

    pub fn chance_at(&self, size: f64) -> f64 {
        let above = self.knots.partition_point(|&it| it < size.ln()).clamp(1, self.knots.len() - 1);
        let part =
            (size.ln() - self.knots[above - 1]) / (self.knots[above] - self.knots[above - 1]);
        logistic(
            self.mode[above - 1] + part.clamp(0.0, 1.0) * (self.mode[above] - self.mode[above - 1]),
        )
    }

    /// The size from which that `side` of the curve stays at `chance` or above.
    pub fn reaches(&self, chance: f64, side: f64) -> Option<f64> {
        let (level, heights) =
            ((chance / (1.0 - chance)).ln(), self.edge(side).collect::<Vec<_>>());
        // Where few studies lie, the band's lower edge falls again.
        let reached = heights
            .iter()
            .rposition(|&it| it >= level)
            .filter(|_| side < 0.0 || heights[heights.len() - 1] >= level)?;
        let Some(below) = heights[..reached].iter().rposition(|&it| it < level) else {
            return Some(self.knots[0].exp());
        };
        let part = (level - heights[below]) / (heights[below + 1] - heights[below]);
        Some((self.knots[below] + part * (self.knots[below + 1] - self.knots[below])).exp())
    }
}

/// Adds `weight` times the outer product of `stencil`, from that row and column on.
fn add_square(matrix: &mut DMatrix<f64>, first: usize, stencil: &[f64], weight: f64) {
    for (row, a) in (first..).zip(stencil) {
        (first..).zip(stencil).for_each(|(column, b)| matrix[(row, column)] += weight * a * b);
    }
}
