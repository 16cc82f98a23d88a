//! One draw of a group's distribution, and many.

use super::MAX_TRACES;
use crate::rows::Rows;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
pub struct Draw {
    /// At the nodes of the grid, in working units. Its area is `rest`.
    pub density: Vec<f32>,
    /// The share of each point mass.
    pub point_masses: Vec<f32>,
    /// The share that lies in no point mass.
    pub rest: f32,
    /// The quantities that `Model::trace_names` lists.
    pub traces: [f32; MAX_TRACES],
}

impl Draw {
    pub fn new(nodes: usize, point_masses: usize) -> Self {
        Self {
            density: vec![0.0; nodes],
            point_masses: vec![0.0; point_masses],
            rest: 1.0,
            ..Self::default()
        }
    }
}

/// The parts of [`Draw`], with a row for each draw.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Draws {
    pub densities: Rows,
    pub point_masses: Rows,
    pub traces: Rows,
}

impl Draws {
    pub fn push(&mut self, draw: &Draw) {
        self.densities.push(&draw.density);
        self.point_masses.push(&draw.point_masses);
        self.traces.push(&draw.traces);
    }

    pub fn append(&mut self, later: Self) {
        self.densities.append(later.densities);
        self.point_masses.append(later.point_masses);
        self.traces.append(later.traces);
    }
}
