//! The grid's cells and the point masses together: all that a drawn distribution is made of.

use crate::data::Grid;
use crate::data::frame::Frame;
use crate::order::sorted_by;

pub struct Cells {
    /// Their indices in a draw, which has the nodes and then the point masses, by ascending position.
    pub order: Vec<usize>,
    /// Where each begins and ends, in working units.
    pub spans: Vec<(f64, f64)>,
}

impl Cells {
    pub fn new(frame: &Frame, grid: &Grid) -> Self {
        let atoms = frame.recording.atoms.iter().map(|atom| frame.scale.to_working(atom.value));
        let spans: Vec<(f64, f64)> = grid
            .edges()
            .windows(2)
            .map(|ends| (ends[0], ends[1]))
            .chain(atoms.map(|at| (at, at)))
            .collect();
        let order =
            sorted_by(&(0..spans.len()).collect::<Vec<_>>(), |&cell| spans[cell].0 + spans[cell].1);
        Self { order, spans }
    }

    /// A group's counts, by ascending position.
    pub fn counts(&self, frame: &Frame, grid: &Grid, group: usize) -> Vec<f64> {
        let mut counts = grid.counts(&frame.samples[group]);
        counts.extend(frame.recording.atoms.iter().map(|atom| atom.counts[group] as f64));
        self.order.iter().map(|&cell| counts[cell]).collect()
    }
}
