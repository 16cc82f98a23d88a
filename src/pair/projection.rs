//! The linear map from a density on one grid to the masses in other cells.
//!
//! Within each of its cells the density is taken as a straight line, with the slope between its
//! neighbours. That keeps every cell's mass, changes nothing where the cells are the same, and errs
//! in the second order elsewhere (van Leer 1977, doi:10.1016/0021-9991(77)90095-X).

use crate::data::Grid;
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// Four neighbouring nodes' part of one cell's mass.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Stencil {
    cell: u32,
    first_node: u32,
    weights: [f32; 4],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Projection(Vec<Stencil>);

impl Projection {
    /// Onto the cells between `edges`, which ascend in the grid's units. Unless it is `sloped`, the
    /// density is level in each of its cells.
    pub fn new(grid: &Grid, edges: &[f64], sloped: bool) -> Self {
        let (nodes, own, last) = (grid.nodes(), grid.edges(), grid.size() - 1);
        let mut stencils = Vec::new();
        for (cell, ends) in edges.windows(2).enumerate() {
            let sources = grid.cell(ends[0])..=grid.cell(ends[1]);
            let start = sources.start().saturating_sub(1);
            let mut weights = vec![0.0; sources.end() + 2 - start];
            for node in sources {
                let (from, to) = (ends[0].max(own[node]), ends[1].min(own[node + 1]));
                let width = own[node + 1] - own[node];
                if to - from <= 1e-9 * width {
                    continue;
                }
                weights[node - start] += to - from;
                if sloped && 0 < node && node < last && to - from < (1.0 - 1e-9) * width {
                    let offset = from.midpoint(to) - own[node].midpoint(own[node + 1]);
                    let moment = (to - from) * offset / (nodes[node + 1] - nodes[node - 1]);
                    weights[node + 1 - start] += moment;
                    weights[node - 1 - start] -= moment;
                }
            }
            let mut next = 0;
            while let Some(skipped) = weights[next..].iter().position(|&weight| weight != 0.0) {
                let first_node = (start + next + skipped).min(grid.size().saturating_sub(4));
                let weight = |lane: usize| {
                    let index =
                        (first_node + lane).checked_sub(start).filter(|&index| index >= next);
                    index.and_then(|index| weights.get(index)).map_or(0.0, |&weight| weight as f32)
                };
                stencils.push(Stencil {
                    cell: cell as u32,
                    first_node: first_node as u32,
                    weights: std::array::from_fn(weight),
                });
                next = (first_node + 4 - start).min(weights.len());
            }
        }
        Self(stencils)
    }

    /// Adds each cell's mass to `masses`. Beside a spike, a slope can make one slightly negative.
    pub fn add(&self, density: &[f32], masses: &mut [f32]) {
        if density.len() < 4 {
            let padded: [f32; 4] = std::array::from_fn(|i| density.get(i).copied().unwrap_or(0.0));
            return self.add(&padded, masses);
        }
        for &Stencil { cell, first_node, weights } in &self.0 {
            let values = density[first_node as usize..].first_chunk().copied().unwrap_or_default();
            masses[cell as usize] +=
                (f32x4::from_array(values) * f32x4::from_array(weights)).reduce_add();
        }
    }
}
