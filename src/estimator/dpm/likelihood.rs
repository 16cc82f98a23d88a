//! Each component's weighted density at each site, four sites at a time.

use super::Component;
use super::cells::{Cell, Cells, Site};
use crate::estimator::kde::raster::exp2;
use std::f64::consts::LOG2_E;
use wide::f32x4;

pub struct Likelihood {
    pub cells: Vec<Cell>,
    pub at: Vec<f32x4>,
    pub variance: Vec<f32x4>,
    /// One row per component.
    rows: Vec<f32x4>,
    /// The sum of the rows.
    pub totals: Vec<f32x4>,
    /// The totals of a proposed mixture.
    proposed: Vec<f32x4>,
    /// Each cell's count, and the ratio of its proposed to its present likelihood.
    counts: Vec<f32x4>,
    ratios: Vec<f32x4>,
}

fn lanes(values: impl ExactSizeIterator<Item = f32>) -> Vec<f32x4> {
    let mut lanes = vec![f32x4::ZERO; values.len().div_ceil(4)];
    flat_mut(&mut lanes).iter_mut().zip(values).for_each(|(lane, value)| *lane = value);
    lanes
}

pub fn flat(lanes: &[f32x4]) -> &[f32] {
    bytemuck::cast_slice(lanes)
}

pub fn flat_mut(lanes: &mut [f32x4]) -> &mut [f32] {
    bytemuck::cast_slice_mut(lanes)
}

impl Likelihood {
    pub fn new(cells: &Cells) -> Self {
        let column = |field: fn(&Site) -> f32| lanes(cells.sites.iter().map(field));
        let mut likelihood = Self {
            cells: cells.cells.clone(),
            at: column(|site| site.at),
            variance: column(|site| site.variance),
            rows: Vec::new(),
            totals: column(|_| 0.0),
            proposed: column(|_| 0.0),
            counts: Vec::new(),
            ratios: vec![f32x4::ONE; cells.cells.len().div_ceil(4)],
        };
        likelihood.thin(cells, 1.0);
        likelihood
    }

    /// Keeps only a share of each cell's values, but at least one.
    pub fn thin(&mut self, whole: &Cells, share: f64) {
        for (cell, whole) in self.cells.iter_mut().zip(&whole.cells) {
            cell.count = (f64::from(whole.count) * share).round().max(1.0) as u32;
        }
        self.counts = lanes(self.cells.iter().map(|cell| cell.count as f32));
    }

    pub fn row(&self, component: usize) -> &[f32x4] {
        &self.rows[component * self.at.len()..][..self.at.len()]
    }

    pub fn set(&mut self, components: &[Component]) {
        self.rows.clear();
        components.iter().for_each(|component| self.push(component));
        sum_rows(&self.rows, &[], &mut self.totals);
    }

    fn push(&mut self, component: &Component) {
        let height = (0.5 * (component.weight.powi(2) / component.variance).log2()) as f32;
        let slope = (-0.5 * LOG2_E / component.variance) as f32;
        let mean = component.mean.clamp(-1e18, 1e18) as f32;
        self.rows.extend(
            self.at.iter().zip(&self.variance).map(|(&at, &variance)| {
                exp2(((at - mean) * (at - mean) + variance) * slope + height)
            }),
        );
    }

    /// Puts `added` in the place of the components at `removed` (in descending order), if that
    /// raises the log-likelihood by more than `threshold`.
    pub fn exchange(
        &mut self,
        components: &mut Vec<Component>,
        removed: &[usize],
        added: &[Component],
        threshold: f64,
    ) {
        let width = self.at.len();
        added.iter().for_each(|component| self.push(component));
        sum_rows(&self.rows, removed, &mut self.proposed);
        if self.gain() > threshold {
            components.extend(added);
            for &index in removed {
                components.remove(index);
                self.rows.drain(index * width..(index + 1) * width);
            }
            std::mem::swap(&mut self.totals, &mut self.proposed);
        }
        self.rows.truncate(components.len() * width);
    }

    fn gain(&mut self) -> f64 {
        let (mut proposed, mut present) = (flat(&self.proposed), flat(&self.totals));
        for (ratio, cell) in flat_mut(&mut self.ratios).iter_mut().zip(&self.cells) {
            let sum = |sites: &mut &[f32]| -> f32 {
                sites.split_off(..cell.sites).map_or(0.0, |sites| sites.iter().sum())
            };
            *ratio = sum(&mut proposed) / sum(&mut present);
        }
        let terms = self.ratios.iter().zip(&self.counts).map(|(ratio, &count)| ratio.ln() * count);
        f64::from(terms.fold(f32x4::ZERO, |sum, term| sum + term).reduce_add())
    }
}

fn sum_rows(rows: &[f32x4], skipped: &[usize], totals: &mut [f32x4]) {
    totals.fill(f32x4::ZERO);
    for (index, row) in rows.chunks_exact(totals.len()).enumerate() {
        if !skipped.contains(&index) {
            totals.iter_mut().zip(row).for_each(|(total, &term)| *total += term);
        }
    }
}
