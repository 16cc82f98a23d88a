//! Finds room for direct labels: near their own line, and clear of the others.

use super::Rect;
use super::geometry::walk;
use super::scene::Point;

const CELL: f64 = 4.0;
const HALF_HEIGHT: f64 = 7.0;
/// A label that would cover this much ink is left out. The legend and the read-outs remain.
const TOO_CROWDED: f64 = 400.0;

pub(super) struct Place {
    /// The middle of the label's left end.
    pub at: Point,
    pub anchor: Point,
    /// Whether no line runs through it.
    pub clear: bool,
}

/// How much ink each cell of the frame holds.
pub(super) struct Room {
    frame: Rect,
    columns: usize,
    ink: Vec<f64>,
}

impl Room {
    pub fn new(frame: Rect) -> Self {
        let cells = |length: f64| (length / CELL) as usize + 1;
        let columns = cells(frame.width());
        Self { frame, columns, ink: vec![0.0; columns * cells(frame.height())] }
    }

    fn cells(&self, from: Point, to: Point) -> impl Iterator<Item = usize> + use<> {
        let Rect { left, top, right, bottom } = self.frame;
        let column = |x: f64| ((x.min(right) - left) / CELL) as usize;
        let row = |y: f64| ((y.min(bottom) - top) / CELL) as usize;
        let (first, last, columns) = (column(from.0), column(to.0), self.columns);
        (row(from.1)..=row(to.1)).flat_map(move |row| row * columns + first..=row * columns + last)
    }

    fn add(&mut self, from: Point, to: Point, weight: f64) {
        for cell in self.cells(from, to) {
            self.ink[cell] += weight;
        }
    }

    fn sum(&self, from: Point, to: Point) -> f64 {
        self.cells(from, to).map(|cell| self.ink[cell]).sum()
    }

    pub fn add_line(&mut self, line: &[Point], weight: f64) {
        for point in walk(line, CELL) {
            self.add(point, point, weight);
        }
    }

    /// Keeps other labels away from a text whose left end has its middle at this point.
    pub fn reserve(&mut self, (x, y): Point, width: f64) {
        let (across, down) = (3.0, HALF_HEIGHT + 3.0);
        self.add((x - across, y - down), (x + width + across, y + down), TOO_CROWDED);
    }

    /// Takes the best place beside one of the anchors, each of which has a cost of its own.
    pub fn place(&mut self, anchors: &[(Point, f64)], width: f64) -> Option<Place> {
        let corners = |(x, y): Point, pad: f64| {
            ((x - pad, y - HALF_HEIGHT - pad), (x + width + pad, y + HALF_HEIGHT + pad))
        };
        let (left, centre) = (-width - 14.0, -width / 2.0);
        let offsets =
            [(centre, -15.0), (14.0, -9.0), (left, -9.0), (14.0, 11.0), (left, 11.0), (6.0, -15.0)];
        let mut best = (TOO_CROWDED, None);
        for &((x, y), cost) in anchors {
            for (rank, (dx, dy)) in offsets.into_iter().enumerate() {
                let at = (x + dx, y + dy);
                let (from, to) = corners(at, 0.0);
                if self.frame.contains(from) && self.frame.contains(to) {
                    let (near_from, near_to) = corners(at, 8.0);
                    let near = self.sum(near_from, near_to) % TOO_CROWDED;
                    let covered = self.sum(from, to);
                    let cost = cost + 3.0 * rank.min(2) as f64 + 14.0 * covered + 0.4 * near;
                    if cost < best.0 {
                        best = (cost, Some(Place { at, anchor: (x, y), clear: covered < 0.5 }));
                    }
                }
            }
        }
        self.reserve(best.1.as_ref()?.at, width);
        best.1
    }
}
