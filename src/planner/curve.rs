//! A smooth chance against the size, from successes and failures at scattered sizes.
//!
//! The log odds are linear between knots that are evenly spaced in ln n, under a second-order random
//! walk: a Bayesian P-spline (Lang and Brezger 2004, doi:10.1198/1061860043010). Newton's method
//! finds the mode, and its curvature gives the band.

use nalgebra::{Cholesky, DMatrix, DVector};

const KNOTS_PER_DOUBLING: f64 = 4.0;
/// Prior SDs: of the log odds, of their slope in ln n, and of the change of that slope over one
/// unit of ln n. The last lies between the power of a t test, whose slope goes from 1.5 to 7 within
/// two units, and the nearly straight curves that a small pilot gives.
const LEVEL_SD: f64 = 12.0;
const SLOPE_SD: f64 = 6.0;
const BEND_SD: f64 = 1.4;
const Z90: f64 = 1.645;

pub struct LogOdds {
    /// ln n at the knots.
    knots: Vec<f64>,
    /// By [`Edge`].
    heights: [Vec<f64>; 3],
}

/// The estimate, or an edge of its 90% band.
#[derive(Clone, Copy)]
pub enum Edge {
    Lower,
    Middle,
    Upper,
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
                let sd: Vec<f64> = (0..size).map(|it| factor.solve(&unit(it))[it].sqrt()).collect();
                let edge = |z: f64| mode.iter().zip(&sd).map(|(mode, sd)| mode + z * sd).collect();
                let knots = (0..size).map(|it| from + step * it as f64).collect();
                return Self { knots, heights: [-Z90, 0.0, Z90].map(edge) };
            }
        }
    }

    /// For a chance that more values cannot lower.
    pub fn rising(mut self) -> Self {
        let [lower, middle, upper] = &mut self.heights;
        for knot in 1..self.knots.len() {
            lower[knot] = lower[knot].max(lower[knot - 1]);
            middle[knot] = middle[knot].max(middle[knot - 1]);
        }
        let mut least = f64::MAX;
        for (upper, middle) in upper.iter_mut().zip(middle).rev() {
            least = least.min(upper.max(*middle));
            *upper = least;
        }
        self
    }

    pub fn sizes(&self) -> impl Iterator<Item = f64> {
        self.knots.iter().map(|knot| knot.exp())
    }

    /// At the knots.
    pub fn chances(&self, edge: Edge) -> impl Iterator<Item = f64> {
        self.heights[edge as usize].iter().copied().map(logistic)
    }

    pub fn chance_at(&self, size: f64) -> f64 {
        logistic(interpolated(&self.knots, &self.heights[Edge::Middle as usize], size.ln()))
    }

    /// The least size at which a rising curve reaches `chance`.
    pub fn reaches(&self, chance: f64, edge: Edge) -> Option<f64> {
        let (level, heights) = ((chance / (1.0 - chance)).ln(), &self.heights[edge as usize]);
        (heights[heights.len() - 1] >= level)
            .then(|| interpolated(heights, &self.knots, level).exp())
    }
}

/// `x` does not fall. Beyond its ends the result is constant.
fn interpolated(x: &[f64], y: &[f64], at: f64) -> f64 {
    match x.partition_point(|&it| it < at) {
        0 => y[0],
        above if above == x.len() => y[above - 1],
        above => {
            let part = (at - x[above - 1]) / (x[above] - x[above - 1]);
            y[above - 1] + part * (y[above] - y[above - 1])
        }
    }
}

/// Adds `weight` times the outer product of `stencil`, from that row and column on.
fn add_square(matrix: &mut DMatrix<f64>, first: usize, stencil: &[f64], weight: f64) {
    for (row, a) in (first..).zip(stencil) {
        (first..).zip(stencil).for_each(|(column, b)| matrix[(row, column)] += weight * a * b);
    }
}
