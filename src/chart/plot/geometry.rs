//! Rectangles, and the clipping of lines to them. plotters would clamp points to the edge instead,
//! which draws a false flat line.

use super::scene::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

fn between(a: Point, b: Point, t: f64) -> Point {
    (a.0 + t * (b.0 - a.0), a.1 + t * (b.1 - a.1))
}

impl Rect {
    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn x(&self, fraction: f64) -> f64 {
        self.left + fraction * self.width()
    }

    pub fn y(&self, fraction: f64) -> f64 {
        self.bottom - fraction * self.height()
    }

    /// The fraction of the width at pixel `x`, from 0 to 1.
    pub fn fraction(&self, x: f64) -> f64 {
        ((x - self.left) / self.width()).clamp(0.0, 1.0)
    }

    /// How far inside each edge a point lies.
    fn depths(&self, (x, y): Point) -> [f64; 4] {
        [x - self.left, self.right - x, y - self.top, self.bottom - y].map(|depth| depth + 1e-6)
    }

    pub fn contains(&self, point: Point) -> bool {
        self.depths(point).iter().all(|&depth| depth >= 0.0)
    }

    /// The pieces of a line that lie inside (Liang and Barsky).
    pub(super) fn clip_line(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let mut pieces: Vec<Vec<Point>> = Vec::new();
        let mut joined = false;
        for (&a, &b) in points.iter().zip(points.iter().skip(1)) {
            let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
            for (from, to) in self.depths(a).into_iter().zip(self.depths(b)) {
                match (from < 0.0, to < 0.0) {
                    (true, true) => leave = -1.0,
                    (true, false) => enter = enter.max(from / (from - to)),
                    (false, true) => leave = leave.min(from / (from - to)),
                    (false, false) => {}
                }
            }
            if enter <= leave {
                match pieces.last_mut() {
                    Some(piece) if joined => piece.push(between(a, b, leave)),
                    _ => pieces.push(vec![between(a, b, enter), between(a, b, leave)]),
                }
            }
            joined = enter <= leave && leave == 1.0;
        }
        pieces
    }

    /// The part of a polygon that lies inside (Sutherland and Hodgman).
    pub(super) fn clip_area(&self, mut points: Vec<Point>) -> Vec<Point> {
        for edge in 0..4 {
            let mut kept = Vec::new();
            for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)) {
                let (from, to) = (self.depths(a)[edge], self.depths(b)[edge]);
                if from >= 0.0 {
                    kept.push(a);
                }
                if (from < 0.0) != (to < 0.0) {
                    kept.push(between(a, b, from / (from - to)));
                }
            }
            points = kept;
        }
        points
    }
}

/// Points along a line, about `spacing` apart.
pub(super) fn walk(line: &[Point], spacing: f64) -> Vec<Point> {
    let mut points = Vec::new();
    let mut next = 0.0;
    for (&a, &b) in line.iter().zip(line.iter().skip(1)) {
        let length = (b.0 - a.0).hypot(b.1 - a.1);
        while next < length {
            points.push(between(a, b, next / length));
            next += spacing;
        }
        next -= length;
    }
    points
}

/// A line with a point every few pixels, along a cubic that never overshoots the given points
/// (Fritsch and Butland 1984). Steps stay steps.
pub(super) fn smooth(points: &[Point]) -> Vec<Point> {
    let secant = |i: usize| Some((points.get(i)?, points.get(i + 1)?));
    let slope = |i| secant(i).map(|(a, b)| (b.1 - a.1) / (b.0 - a.0));
    let tangent = |i: usize| match (i.checked_sub(1).and_then(slope), slope(i)) {
        (Some(a), Some(b)) if a * b > 0.0 => 2.0 / (1.0 / a + 1.0 / b),
        (Some(only), None) | (None, Some(only)) => only,
        _ => 0.0,
    };
    let mut line = Vec::new();
    for (i, &(x, y)) in points.iter().enumerate() {
        line.push((x, y));
        let Some((_, next)) = secant(i) else { break };
        let (run, rise) = (next.0 - x, next.1 - y);
        let parts = (run / 2.5).min(24.0) as usize;
        let (start, end) = (tangent(i) * run, tangent(i + 1) * run);
        line.extend((1..parts).map(|part| part as f64 / parts as f64).map(|t| {
            let bend = (1.0 - t) * (start - rise) - t * (end - rise);
            (x + t * run, y + t * rise + t * (1.0 - t) * bend)
        }));
    }
    line
}

/// Offsets from −½ to ½ for the dot at `index`. Multiples of two irrational numbers fill a square
/// evenly.
pub fn jitter(index: usize) -> Point {
    let along = |step: f64| (0.5 + index as f64 * step).fract() - 0.5;
    (along(0.754_877_7), along(0.569_840_3))
}
