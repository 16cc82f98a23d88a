//! The linear map from a density on one grid to the masses in other cells.
//!
//! Within each of its cells the density is taken as a straight line, with the slope between its
//! neighbours. That keeps every cell's mass, changes nothing where the cells are the same, and errs
//! in the second order elsewhere (van Leer 1977, doi:10.1016/0021-9991(77)90095-X).

use crate::data::Grid;
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// Four consecutive nodes' parts of the masses of four consecutive cells, one node to a cell.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Diagonal {
    first_node: usize,
    weights: f32x4,
}

impl Diagonal {
    #[inline(always)]
    fn of(&self, density: &[f32]) -> f32x4 {
        let nodes = density.get(self.first_node..).and_then(<[f32]>::first_chunk);
        nodes.map_or(f32x4::ZERO, |&nodes| self.weights * f32x4::from_array(nodes))
    }
}

/// A sparse matrix, stored by diagonals for each four cells. Equal cells need only one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Projection {
    first: Vec<Diagonal>,
    /// Each with the index of its four cells.
    further: Vec<(usize, Diagonal)>,
    /// The cell, node and weight of the entries whose diagonal would pass an end of the grid.
    loose: Vec<(usize, usize, f32)>,
    has_slopes: bool,
}

/// A diagonal starts this many nodes before the first that its cells lie over, at most.
const LEAD: usize = 4;

impl Projection {
    /// Onto the cells between `edges`, which ascend in the grid's units. Unless it is `sloped`, the
    /// density is level in each of its cells.
    pub fn new(grid: &Grid, edges: &[f64], sloped: bool) -> Self {
        let (nodes, own, last) = (grid.nodes(), grid.edges(), grid.size() - 1);
        let under: Vec<usize> = edges.iter().map(|&edge| grid.cell(edge)).collect();
        let mut projection = Self::default();
        for first in (0..edges.len() - 1).step_by(4) {
            let end = (first + 4).min(edges.len() - 1);
            let mut diagonals = vec![[0.0; 4]; under[end].saturating_sub(under[first]) + LEAD + 2];
            for (lane, cell) in (first..end).enumerate() {
                let mut add = |node: usize, weight: f64| {
                    diagonals[node + LEAD - lane - under[first]][lane] += weight;
                };
                for node in under[cell].max(under[first])..=under[cell + 1].min(under[end]) {
                    let (from, to) =
                        (edges[cell].max(own[node]), edges[cell + 1].min(own[node + 1]));
                    let width = own[node + 1] - own[node];
                    if to - from <= 1e-9 * width {
                        continue;
                    }
                    add(node, to - from);
                    if sloped && 0 < node && node < last && to - from < (1.0 - 1e-9) * width {
                        let offset = from.midpoint(to) - own[node].midpoint(own[node + 1]);
                        let moment = (to - from) * offset / (nodes[node + 1] - nodes[node - 1]);
                        add(node + 1, moment);
                        add(node - 1, -moment);
                        projection.has_slopes = true;
                    }
                }
            }
            projection.push(&diagonals, under[first], grid.size());
        }
        projection
    }

    /// Takes the diagonals of the next four cells, which start `LEAD` nodes before `node`.
    fn push(&mut self, diagonals: &[[f64; 4]], node: usize, nodes: usize) {
        let (four, mut whole) = (self.first.len(), Vec::new());
        for (weights, led) in diagonals.iter().zip(node..).filter(|it| *it.0 != [0.0; 4]) {
            let weights = weights.map(|weight| weight as f32);
            match led.checked_sub(LEAD).filter(|first_node| first_node + 4 <= nodes) {
                Some(first_node) => {
                    whole.push(Diagonal { first_node, weights: weights.into() });
                }
                None => {
                    let lanes = (0..4).filter(|&lane| weights[lane] != 0.0);
                    self.loose
                        .extend(lanes.map(|it| (4 * four + it, led + it - LEAD, weights[it])));
                }
            }
        }
        self.first.push(whole.pop().unwrap_or_default());
        self.further.extend(whole.into_iter().map(|diagonal| (four, diagonal)));
    }

    /// Writes the cells' masses, four to a vector.
    pub fn apply(&self, density: &[f32], masses: &mut Vec<f32x4>) {
        masses.resize(self.first.len(), f32x4::ZERO);
        for (masses, diagonal) in masses.iter_mut().zip(&self.first) {
            *masses = diagonal.of(density);
        }
        for (four, diagonal) in &self.further {
            masses[*four] += diagonal.of(density);
        }
        let cells: &mut [f32] = bytemuck::cast_slice_mut(masses);
        self.loose.iter().for_each(|&(cell, node, weight)| cells[cell] += weight * density[node]);
        // Beside a spike, a slope can make a mass slightly negative.
        if self.has_slopes {
            masses.iter_mut().for_each(|masses| *masses = masses.fast_max(f32x4::ZERO));
        }
    }

    /// Likewise, as a new list. Zeros follow the last cell.
    pub fn masses(&self, density: &[f64]) -> Vec<f32> {
        let mut masses = Vec::new();
        self.apply(&density.iter().map(|&height| height as f32).collect::<Vec<_>>(), &mut masses);
        bytemuck::pod_collect_to_vec(&masses)
    }
}
