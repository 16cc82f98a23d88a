//! The sample in a size that does not grow with it.

use super::warp::Warp;
use crate::data::{Grid, Sample, Support};
use serde::{Deserialize, Serialize};

const MOST_SITES_PER_CELL: f64 = 48.0;
/// Sites reach this many spreads beyond a mirror, or beyond an end cell of rounded data.
const OVERHANG: f64 = 2.5;

/// A narrow place where values lie. They count with their variance about it, so that no
/// component gains by shrinking onto it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Site {
    pub at: f32,
    pub variance: f32,
}

/// Values that lie at one of the next `sites` sites, which are equally wide.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cell {
    pub count: u32,
    pub sites: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bins {
    pub cells: Vec<Cell>,
    pub sites: Vec<Site>,
}

/// Enough cells that binning errs by much less than the posterior's spread.
pub fn budget(n: usize) -> usize {
    (80.0 * (n as f64).powf(0.1)) as usize
}

impl Bins {
    /// Halves the cell whose count times width is greatest, until there are `most`. Peaks get
    /// narrow cells, and gaps and outliers are cut at once.
    pub fn binned(sample: &Sample, warp: &Warp, most: usize) -> Self {
        let gauge = warp.tamed();
        let need = |run: &[f64]| {
            let width = gauge.place(run[run.len() - 1]) - gauge.place(run[0]);
            width * run.len() as f64
        };
        let mut runs = vec![(need(sample.values()), sample.values())];
        while runs.len() < most {
            let widest = (0..runs.len()).max_by(|&a, &b| runs[a].0.total_cmp(&runs[b].0));
            let Some(index) = widest.filter(|&index| runs[index].0 > 0.0) else { break };
            let run = runs[index].1;
            let middle = gauge.place(run[0]).midpoint(gauge.place(run[run.len() - 1]));
            let cut = run.partition_point(|&value| gauge.place(value) < middle);
            let (left, right) = run.split_at(cut.clamp(1, run.len() - 1));
            runs.splice(index..=index, [(need(left), left), (need(right), right)]);
        }
        let mut cells = Self::default();
        for (index, &(_, run)) in runs.iter().enumerate() {
            let (at, mut variance) = warp.moments(run);
            if run.len() > 1 && run[0] == run[run.len() - 1] {
                // Tied values were rounded, to a step no longer than the way to their neighbours.
                let before = index.checked_sub(1).and_then(|before| runs[before].1.last());
                let after = runs.get(index + 1).map(|after| &after.1[0]);
                let gaps =
                    before.into_iter().chain(after).map(|&next| (warp.place(next) - at).abs());
                variance = gaps.fold(0.25, f64::min).powi(2) / 12.0;
            }
            cells.cells.push(Cell { count: run.len() as u32, sites: 1 });
            cells.sites.push(Site { at: at as f32, variance: variance as f32 });
        }
        cells
    }

    /// Lets each value near one of the `mirrors` have come from its image beyond.
    pub fn mirrored(self, mirrors: Support, warp: &Warp) -> Self {
        let mirrors =
            mirrors.lower.into_iter().chain(mirrors.upper).map(|at| warp.place(at) as f32);
        let mut cells = Self::default();
        for (cell, &site) in self.cells.iter().zip(&self.sites) {
            let near =
                mirrors.clone().filter(|mirror| f64::from(site.at - mirror).abs() < OVERHANG);
            let images = near.map(|mirror| Site { at: 2.0 * mirror - site.at, ..site });
            cells.cells.push(Cell { count: cell.count, sites: 1 + images.clone().count() });
            cells.sites.extend(std::iter::once(site).chain(images));
        }
        cells
    }

    /// Each value lies anywhere in its cell of the grid, which is cut into narrow sites.
    pub fn rounded(sample: &Sample, grid: &Grid, warp: &Warp) -> Self {
        let mut edges: Vec<f64> = grid.edges().iter().map(|&edge| warp.place(edge)).collect();
        let widest = 0.5 * (sample.len() as f64).powf(-0.18);
        edges[0] -= OVERHANG;
        edges[grid.size()] += OVERHANG;
        let mut cells = Self::default();
        for (ends, count) in edges.windows(2).zip(grid.counts(sample)).filter(|cell| cell.1 > 0.0) {
            let sites = ((ends[1] - ends[0]) / widest).ceil().clamp(1.0, MOST_SITES_PER_CELL);
            let width = (ends[1] - ends[0]) / sites;
            cells.cells.push(Cell { count: count as u32, sites: sites as usize });
            cells.sites.extend((0..sites as usize).map(|site| Site {
                at: (ends[0] + (site as f64 + 0.5) * width) as f32,
                variance: (width * width / 12.0) as f32,
            }));
        }
        cells
    }

    /// The first site of each cell. These ascend.
    pub fn places(&self) -> Vec<Site> {
        let mut next = 0;
        let first = |cell: &Cell| {
            next += cell.sites;
            self.sites[next - cell.sites]
        };
        self.cells.iter().map(first).collect()
    }

    pub fn total(&self) -> f64 {
        self.cells.iter().map(|cell| f64::from(cell.count)).sum()
    }
}
