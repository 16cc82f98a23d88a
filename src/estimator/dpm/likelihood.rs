//! Each component's weighted density at each site, four sites at a time.

use super::Component;
use super::bins::{Bins, Cell, Site};
use crate::simd::single::exp;
use std::borrow::Cow;
use wide::f32x4;

pub struct Likelihood {
    pub cells: Vec<Cell>,
    /// The number of values.
    pub n: f64,
    /// The square root of each cell's count.
    pub roots: Vec<f32x4>,
    single_sites: bool,
    pub at: Vec<f32x4>,
    pub variance: Vec<f32x4>,
    /// One row for each of the `size` components, and then those of a proposal.
    rows: Vec<f32x4>,
    size: usize,
    /// The mixture's density at each site, as it is and as last proposed.
    pub totals: Vec<f32x4>,
    pub proposed: Vec<f32x4>,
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
    /// Of a `share` of each cell's values, but at least one.
    pub fn new(whole: &Bins, share: f64) -> Self {
        let thin = |cell: &Cell| Cell {
            count: (f64::from(cell.count) * share).round().max(1.0) as u32,
            ..*cell
        };
        let cells: Vec<Cell> = whole.cells.iter().map(thin).collect();
        let column = |field: fn(&Site) -> f32| lanes(whole.sites.iter().map(field));
        Self {
            n: cells.iter().map(|cell| f64::from(cell.count)).sum(),
            roots: lanes(cells.iter().map(|cell| (cell.count as f32).sqrt())),
            single_sites: cells.len() == whole.sites.len(),
            cells,
            at: column(|site| site.at),
            variance: column(|site| site.variance),
            rows: Vec::new(),
            size: 0,
            totals: column(|_| 0.0),
            proposed: column(|_| 0.0),
        }
    }

    pub fn row(&self, component: usize) -> &[f32x4] {
        &self.rows[component * self.at.len()..][..self.at.len()]
    }

    pub fn set(&mut self, components: &[Component]) {
        self.size = 0;
        self.sum_with(&[], components);
        self.size = components.len();
        std::mem::swap(&mut self.totals, &mut self.proposed);
    }

    /// The gain in log-likelihood from putting `added` in the place of the components at `removed`.
    pub fn propose(&mut self, removed: &[usize], added: &[Component]) -> f64 {
        self.sum_with(removed, added);
        let (proposed, present) = (self.by_cell(&self.proposed), self.by_cell(&self.totals));
        let cells = proposed.iter().zip(present.iter()).zip(&self.roots);
        let terms = cells.map(|((&new, &old), &root)| (new / old).ln() * (root * root).round());
        f64::from(terms.fold(f32x4::ZERO, |sum, term| sum + term).reduce_add())
    }

    /// Carries out the last proposal. `removed` is in ascending order.
    pub fn accept(
        &mut self,
        components: &mut Vec<Component>,
        removed: &[usize],
        added: &[Component],
    ) {
        components.extend(added);
        for &index in removed.iter().rev() {
            components.swap_remove(index);
            let width = self.at.len();
            self.rows.copy_within(
                components.len() * width..(components.len() + 1) * width,
                index * width,
            );
        }
        self.size = components.len();
        std::mem::swap(&mut self.totals, &mut self.proposed);
    }

    fn sum_with(&mut self, removed: &[usize], added: &[Component]) {
        self.rows.truncate(self.size * self.at.len());
        for component in added {
            let height = (0.5 * (component.weight.powi(2) / component.variance).ln()) as f32;
            let slope = (-0.5 / component.variance) as f32;
            let mean = component.mean.clamp(-1e18, 1e18) as f32;
            self.rows.extend(self.at.iter().zip(&self.variance).map(|(&at, &variance)| {
                exp(((at - mean) * (at - mean) + variance) * slope + height)
            }));
        }
        self.proposed.fill(f32x4::ZERO);
        for (index, row) in self.rows.chunks_exact(self.at.len()).enumerate() {
            if !removed.contains(&index) {
                self.proposed.iter_mut().zip(row).for_each(|(total, &term)| *total += term);
            }
        }
    }

    /// Adds up each cell's sites.
    fn by_cell<'a>(&self, sites: &'a [f32x4]) -> Cow<'a, [f32x4]> {
        if self.single_sites {
            return sites.into();
        }
        let (mut sums, mut rest) = (vec![f32x4::ONE; self.roots.len()], flat(sites));
        for (sum, cell) in flat_mut(&mut sums).iter_mut().zip(&self.cells) {
            *sum = rest.split_off(..cell.sites).map_or(0.0, |sites| sites.iter().sum());
        }
        sums.into()
    }

    /// For each of some components, which have the given `rows` in a mixture with the given
    /// `totals`: the derivatives of each cell's log-likelihood, times the root of its count, by the
    /// log weight (their total weight held), the mean (in SDs) and the log variance.
    pub fn scores(
        &self,
        components: &[Component],
        rows: &[usize],
        totals: &[f32x4],
        out: &mut Vec<f32x4>,
    ) {
        let factors: Vec<f32x4> = self
            .roots
            .iter()
            .zip(self.by_cell(totals).iter())
            .map(|(&root, &total)| root / total)
            .collect();
        let mut joint = vec![f32x4::ZERO; self.at.len()];
        for &row in rows {
            joint.iter_mut().zip(self.row(row)).for_each(|(sum, &term)| *sum += term);
        }
        let joint_weight = Component::total_weight(components);
        let mut slopes = [(); 3].map(|()| joint.clone());
        out.clear();
        for (component, &row) in components.iter().zip(rows) {
            let (share, mean) = ((component.weight / joint_weight) as f32, component.mean as f32);
            let per_sd = component.variance.sqrt().recip() as f32;
            for (site, &term) in self.row(row).iter().enumerate() {
                // Far out, `term` is only the floor of `exp`, which must not be magnified.
                let far = f32x4::splat(100.0);
                let z = ((self.at[site] - mean) * per_sd).fast_max(-far).fast_min(far);
                let square = (z * z + self.variance[site] * (per_sd * per_sd)).fast_min(far);
                slopes[0][site] = term - joint[site] * share;
                slopes[1][site] = term * z;
                slopes[2][site] = term * (square - 1.0) * 0.5;
            }
            for slopes in &slopes {
                // Dropping what is negligible keeps their products clear of slow subnormal numbers.
                out.extend(self.by_cell(slopes).iter().zip(&factors).map(|(&slope, &factor)| {
                    let floor = f32x4::splat(1e-10);
                    (slope * factor + floor) - floor
                }));
            }
        }
    }
}
