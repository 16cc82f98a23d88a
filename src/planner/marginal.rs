//! One population, as its quantile function.

use crate::data::rounding::Lattice;
use crate::normal;
use serde::{Deserialize, Serialize};

/// Linear between knots. A point mass is a flat stretch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marginal {
    /// From 0 to 1.
    levels: Vec<f64>,
    values: Vec<f64>,
    /// The origin and the step to which all but the point masses are rounded.
    rounding: Option<(f64, f64)>,
}

/// `mass` spread evenly from one value to another, or held by one value.
#[derive(Clone, Copy)]
pub struct Piece {
    pub from: f64,
    pub to: f64,
    pub mass: f64,
}

impl Marginal {
    /// `spread` is ascending. The masses need not add up to one.
    pub fn new(spread: &[Piece], point_masses: &[(f64, f64)], lattice: Option<Lattice>) -> Self {
        let (mut pieces, mut waiting) = (Vec::new(), point_masses.iter().peekable());
        let point = |&(at, mass): &(f64, f64)| Piece { from: at, to: at, mass };
        for mut piece in spread.iter().copied() {
            while let Some(next) = waiting.next_if(|next| next.0 < piece.to) {
                if next.0 > piece.from {
                    let mass = piece.mass * (next.0 - piece.from) / (piece.to - piece.from);
                    pieces.push(Piece { to: next.0, mass, ..piece });
                    piece = Piece { from: next.0, mass: piece.mass - mass, ..piece };
                }
                pieces.push(point(next));
            }
            pieces.push(piece);
        }
        pieces.extend(waiting.map(point));
        let total: f64 = pieces.iter().map(|piece| piece.mass).sum();
        let (mut levels, mut values, mut below) = (Vec::new(), Vec::new(), 0.0);
        for piece in pieces.iter().filter(|piece| piece.mass > 0.0) {
            if values.last() != Some(&piece.from) {
                levels.push(below / total);
                values.push(piece.from);
            }
            below += piece.mass;
            levels.push(below / total);
            values.push(piece.to);
        }
        Self { levels, values, rounding: lattice.map(|it| (it.origin, it.step)) }
    }

    /// That of an increasing function of a standard normal value.
    pub fn of_normal_score(value: impl Fn(f64) -> f64) -> Self {
        let scores = || (-200..=200).map(|i| f64::from(i) / 40.0);
        let mut levels: Vec<f64> = scores().map(normal::cdf).collect();
        (levels[0], levels[400]) = (0.0, 1.0);
        Self { levels, values: scores().map(value).collect(), rounding: None }
    }

    pub fn yes_no(rate: f64) -> Self {
        Self::new(&[], &[(0.0, 1.0 - rate), (1.0, rate)], None)
    }

    pub fn quantile(&self, level: f64) -> f64 {
        let above = self.levels.partition_point(|&it| it <= level).clamp(1, self.levels.len() - 1);
        let Piece { from, to, mass } = self.piece(above - 1);
        if from == to {
            return from;
        }
        let value = from + (to - from) * ((level - self.levels[above - 1]) / mass).min(1.0);
        self.rounding
            .map_or(value, |(origin, step)| origin + step * ((value - origin) / step).round())
    }

    fn piece(&self, index: usize) -> Piece {
        let mass = self.levels[index + 1] - self.levels[index];
        Piece { from: self.values[index], to: self.values[index + 1], mass }
    }

    fn pieces(&self) -> impl Iterator<Item = Piece> {
        (0..self.levels.len() - 1).map(|index| self.piece(index)).filter(|piece| piece.mass > 0.0)
    }

    pub fn mean(&self) -> f64 {
        self.pieces().map(|it| it.mass * it.from.midpoint(it.to)).sum()
    }

    pub fn sd(&self) -> f64 {
        let mean = self.mean();
        let square =
            |it: Piece| (it.from.midpoint(it.to) - mean).powi(2) + (it.to - it.from).powi(2) / 12.0;
        self.pieces().map(|it| it.mass * square(it)).sum::<f64>().sqrt()
    }

    /// The quantile at `level`; without one, the mean.
    pub fn statistic(&self, level: Option<f64>) -> f64 {
        level.map_or_else(|| self.mean(), |level| self.quantile(level))
    }

    /// Under a function that keeps the order.
    pub fn map(mut self, increasing: impl Fn(f64) -> f64) -> Self {
        self.values.iter_mut().for_each(|value| *value = increasing(*value));
        self
    }

    /// Each value with its share, if point masses are all there is.
    pub fn shares(&self) -> Option<Vec<(f64, f64)>> {
        self.pieces().map(|it| (it.from == it.to).then_some((it.from, it.mass))).collect()
    }
}
