//! Normal curves on a grid, for the kernel estimate and the mixture alike.

use crate::data::{Grid, Support};
use crate::normal::PEAK;
use crate::simd::single::exp;
use std::ops::Range;
use wide::f32x4;

/// A curve is drawn out to this many SDs, where it has fallen to 4 millionths of its height.
pub const REACH: f64 = 5.0;
/// Up to this many SDs a cell, the trapezoid rule keeps a curve's mass to 0.03%.
pub const WIDEST_CELL: f64 = 1.5;

/// exp(−z²/2).
#[inline(always)]
fn bell(z: f32x4) -> f32x4 {
    exp(z * z * -0.5)
}

/// The normal distribution function, to 1e-7 (Abramowitz and Stegun, 26.2.17).
#[inline(always)]
fn below(z: f32x4) -> f32x4 {
    let t = f32x4::ONE / (z.abs().fast_min(f32x4::splat(10.0)) * 0.231_641_9 + 1.0);
    let series = [-1.821_256, 1.781_477_9, -0.356_563_78, 0.319_381_53]
        .iter()
        .fold(f32x4::splat(1.330_274_4), |sum, &term| sum * t + term);
    let tail = bell(z) * series * t * PEAK as f32;
    z.simd_lt(f32x4::ZERO).select(tail, f32x4::ONE - tail)
}

/// A grid seen in the coordinate in which the curves are normal.
pub struct Raster {
    nodes: Vec<f64>,
    edges: Vec<f64>,
    /// The mean derivative of that coordinate over each cell.
    slopes: Vec<f32>,
    /// One over each cell's width on the grid itself.
    per_width: Vec<f32>,
    mirrors: Support,
    /// Whether to give cell averages even of the curves that the grid resolves.
    averaged: bool,
    scratch: Vec<f32x4>,
}

impl Raster {
    /// `map` gives the coordinate of a point of the grid. Mass that passes one
    /// of the `mirrors`, which are given on the grid, is reflected.
    pub fn new(grid: &Grid, mirrors: Support, map: impl Fn(f64) -> f64) -> Self {
        let mapped = |&at: &f64| map(at);
        let edges: Vec<f64> = grid.edges().iter().map(mapped).collect();
        let per_width: Vec<f32> =
            grid.weights().map(|width| width.max(1e-30).recip() as f32).collect();
        let slope = |(ends, per_width): (&[f64], &f32)| (ends[1] - ends[0]) as f32 * per_width;
        Self {
            nodes: grid.nodes().iter().map(mapped).collect(),
            slopes: edges.windows(2).zip(&per_width).map(slope).collect(),
            edges,
            per_width,
            mirrors: Support {
                lower: mirrors.lower.as_ref().map(mapped),
                upper: mirrors.upper.as_ref().map(mapped),
            },
            averaged: grid.is_rounded(),
            scratch: Vec::new(),
        }
    }

    /// For a map that bends so sharply that values at the nodes would not keep the mass.
    pub fn averaged(self) -> Self {
        Self { averaged: true, ..self }
    }

    /// Gives the two end cells all the mass that lies beyond them.
    pub fn with_open_ends(mut self) -> Self {
        self.edges[0] = f64::MIN;
        self.edges[self.nodes.len()] = f64::MAX;
        self
    }

    /// Adds a normal curve of the given mass to `density`, and returns the nodes it touched.
    pub fn add(&mut self, mean: f64, sd: f64, mass: f64, density: &mut [f32]) -> Range<usize> {
        let (mut first, mut end) = (usize::MAX, 0);
        let mirrors = self.mirrors;
        let mut draw = |mean: f64, sd: f64| {
            let touched = self.add_image(mean, sd, mass, density);
            if !touched.is_empty() {
                (first, end) = (first.min(touched.start), end.max(touched.end));
            }
        };
        match (mirrors.lower, mirrors.upper) {
            (None, None) => draw(mean, sd),
            (Some(mirror), None) | (None, Some(mirror)) => {
                draw(mean, sd);
                draw(2.0 * mirror - mean, sd);
            }
            (Some(lower), Some(upper)) => {
                // Between two mirrors the images repeat, and a curve as wide as their period is flat.
                let period = 2.0 * (upper - lower);
                let sd = sd.min(period);
                let repeats = (REACH * sd / period) as i32 + 1;
                for offset in [mean - lower, lower - mean].map(|at| at.rem_euclid(period)) {
                    (-repeats..=repeats)
                        .for_each(|turn| draw(lower + offset + f64::from(turn) * period, sd));
                }
            }
        }
        first.min(end)..end
    }

    fn cell(&self, at: f64) -> usize {
        self.edges[1..self.nodes.len()].partition_point(|&edge| edge <= at)
    }

    fn add_image(&mut self, mean: f64, sd: f64, mass: f64, density: &mut [f32]) -> Range<usize> {
        let (from, to) = (mean - REACH * sd, mean + REACH * sd);
        if to < self.edges[0] || from > self.edges[self.nodes.len()] {
            return 0..0;
        }
        let cells = self.cell(from)..self.cell(to) + 1;
        let resolves = |sds: &f64| {
            let cell = self.cell(mean + sds * sd);
            self.edges[cell + 1] - self.edges[cell] <= WIDEST_CELL * sd
        };
        let density = &mut density[cells.clone()];
        if !self.averaged && [-2.5, 0.0, 2.5].iter().all(resolves) {
            let heights = evaluate(&self.nodes[cells.clone()], mean, sd, bell, &mut self.scratch);
            let scale = (mass * PEAK / sd) as f32;
            for ((sum, height), slope) in
                density.iter_mut().zip(heights).zip(&self.slopes[cells.clone()])
            {
                *sum += scale * height * slope;
            }
        } else {
            let edges = &self.edges[cells.start..=cells.end];
            let shares = evaluate(edges, mean, sd, below, &mut self.scratch);
            for ((sum, ends), per_width) in
                density.iter_mut().zip(shares.windows(2)).zip(&self.per_width[cells.clone()])
            {
                *sum += mass as f32 * (ends[1] - ends[0]).max(0.0) * per_width;
            }
        }
        cells
    }
}

/// Applies `curve` to the standardised `points`, four at a time.
#[inline(always)]
fn evaluate<'a>(
    points: &[f64],
    mean: f64,
    sd: f64,
    curve: impl Fn(f32x4) -> f32x4,
    scratch: &'a mut Vec<f32x4>,
) -> &'a [f32] {
    let per_sd = sd.recip();
    scratch.resize(points.len().div_ceil(4), f32x4::ZERO);
    for (z, point) in bytemuck::cast_slice_mut::<_, f32>(scratch).iter_mut().zip(points) {
        *z = ((point - mean) * per_sd) as f32;
    }
    scratch.iter_mut().for_each(|z| *z = curve(*z));
    &bytemuck::cast_slice(scratch)[..points.len()]
}
