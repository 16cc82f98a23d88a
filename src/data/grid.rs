//! The points on which all densities of a run are drawn and integrated, in working units.

use super::Sample;
use crate::order::sorted_by;
use serde::{Deserialize, Serialize};

/// Away from an anchor, each cell is wider than the last by this share. The trapezoid rule then
/// errs by about GROWTH² / 6 = 0.3% of the mass out there.
const GROWTH: f64 = 0.125;
/// Cells over the bulk of one sample.
const BULK_CELLS: f64 = 80.0;

/// Where a density may be positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Support {
    pub lower: Option<f64>,
    pub upper: Option<f64>,
}

/// A place that needs cells no wider than `spacing`.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub at: f64,
    pub spacing: f64,
}

impl Anchor {
    /// Anchors that resolve a sample's bulk and peaks: closest where its quantiles are.
    pub fn along(sample: &Sample) -> Vec<Self> {
        let intervals = (sample.len() / 12).clamp(2, 24);
        let spread = sample.spread();
        let quantiles: Vec<f64> =
            (0..=intervals).map(|i| sample.quantile(i as f64 / intervals as f64)).collect();
        let mut anchors = Vec::new();
        for ends in quantiles.windows(2).filter(|ends| ends[1] > ends[0]) {
            let spacing =
                ((ends[1] - ends[0]) * intervals as f64 / BULK_CELLS).max(spread / 1000.0);
            anchors.extend(
                [ends[0], ends[0].midpoint(ends[1]), ends[1]].map(|at| Self { at, spacing }),
            );
        }
        anchors
    }
}

/// Ascending nodes, each in its own cell. A cell's width is its node's weight in an integral.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    nodes: Vec<f64>,
    edges: Vec<f64>,
    support: Support,
    rounded: bool,
}

impl Grid {
    /// The trapezoid rule on `nodes`.
    pub fn from_nodes(nodes: Vec<f64>, support: Support) -> Self {
        let mut edges = vec![nodes[0]];
        edges.extend(nodes.windows(2).map(|pair| pair[0].midpoint(pair[1])));
        edges.push(nodes[nodes.len() - 1]);
        Self { nodes, edges, support, rounded: false }
    }

    /// Equal steps from one bound to the other.
    pub fn even(lower: f64, upper: f64, steps: usize) -> Self {
        let nodes =
            (0..=steps).map(|i| lower + (upper - lower) * (i as f64 / steps as f64)).collect();
        Self::from_nodes(nodes, Support { lower: Some(lower), upper: Some(upper) })
    }

    /// A grid over `range` (cut to the support) that is as fine as the anchors ask and widens
    /// smoothly away from them. All spacings grow alike if it would pass `most_nodes`;
    /// `resolution` then divides them.
    pub fn graded(
        anchors: &[Anchor],
        range: (f64, f64),
        support: Support,
        most_nodes: usize,
        resolution: f64,
    ) -> Self {
        let from = support.lower.map_or(range.0, |lower| lower.max(range.0));
        let to = support.upper.map_or(range.1, |upper| upper.min(range.1));
        let mut coarseness = 1.0;
        let mut nodes = march(anchors, from, to, coarseness, GROWTH);
        while nodes.len() > most_nodes && coarseness < 1e3 {
            coarseness *= 1.05 * nodes.len() as f64 / most_nodes as f64;
            nodes = march(anchors, from, to, coarseness, GROWTH);
        }
        if resolution != 1.0 {
            nodes = march(anchors, from, to, coarseness / resolution, GROWTH / resolution);
        }
        Self::from_nodes(nodes, support)
    }

    /// The grid for rounded data: `snap` moves each edge to one between two possible values.
    pub fn snapped(&self, snap: impl Fn(f64) -> f64) -> Self {
        let mut edges: Vec<f64> = self.edges.iter().map(|&edge| snap(edge)).collect();
        // One edge, reached from the levels on its two sides, differs by rounding error.
        edges.dedup_by(|next, kept| *next - *kept <= 1e-9 * kept.abs().max(1.0));
        let nodes = edges.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        Self { nodes, edges, support: self.support, rounded: true }
    }

    pub fn nodes(&self) -> &[f64] {
        &self.nodes
    }

    /// One more than the nodes.
    pub fn edges(&self) -> &[f64] {
        &self.edges
    }

    pub fn support(&self) -> Support {
        self.support
    }

    /// Whether values stand for whole cells, so that a density is a cell's mass over its width.
    pub fn is_rounded(&self) -> bool {
        self.rounded
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn weights(&self) -> impl Iterator<Item = f64> + '_ {
        self.edges.windows(2).map(|pair| pair[1] - pair[0])
    }

    pub fn integrate(&self, values: &[f32]) -> f64 {
        self.weights().zip(values).map(|(weight, &value)| weight * f64::from(value)).sum()
    }

    /// The cell that holds `at`, or the nearer end.
    pub fn cell(&self, at: f64) -> usize {
        self.edges[1..self.size()].partition_point(|&edge| edge <= at)
    }

    /// How many of the sample's values each cell holds; the end cells take those beyond.
    pub fn counts(&self, sample: &Sample) -> Vec<f64> {
        let mut below = vec![0];
        below.extend(self.edges[1..self.size()].iter().map(|&edge| sample.count_below(edge)));
        below.push(sample.len());
        below.windows(2).map(|pair| (pair[1] - pair[0]) as f64).collect()
    }
}

/// Walks from `from` to `to` in the longest steps that every anchor allows.
fn march(anchors: &[Anchor], from: f64, to: f64, coarseness: f64, growth: f64) -> Vec<f64> {
    let mut cones = sorted_by(anchors, |anchor| anchor.at);
    cones.iter_mut().for_each(|cone| cone.spacing *= coarseness);
    let allowed = |cone: Anchor, at: f64| cone.spacing + growth * (at - cone.at).abs();
    // After a sweep each way, only the two anchors next to a point can limit its step.
    let sweeps =
        (1..cones.len()).map(|i| (i, i - 1)).chain((1..cones.len()).rev().map(|i| (i - 1, i)));
    for (this, neighbour) in sweeps {
        cones[this].spacing = cones[this].spacing.min(allowed(cones[neighbour], cones[this].at));
    }
    let step_at = |at: f64| {
        let next = cones.partition_point(|cone| cone.at < at);
        let near = &cones[next.saturating_sub(1)..(next + 1).min(cones.len())];
        let longest =
            near.iter().fold((to - from) / 16.0, |step, &cone| step.min(allowed(cone, at)));
        longest.max(at.abs() * 1e-13)
    };
    let mut nodes = vec![from];
    let mut at = from;
    loop {
        let step = step_at(at + step_at(at) / 2.0);
        if to - at <= 2.0 * step {
            nodes.extend([at.midpoint(to), to]);
            return nodes;
        }
        at += step;
        nodes.push(at);
    }
}
