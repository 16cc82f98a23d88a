//! Draws what lies within the frame, and finds room for its labels.

use super::labels::{Place, Room};
use super::layout::Sheet;
use super::scene::Point;
use super::{Font, Ink, Mark, Plot, Rect, Shape};

/// A text, and the points beside which it may stand, each with a cost.
pub(super) struct Label<'a> {
    pub text: &'a str,
    pub ink: Ink,
    pub font: Font,
    pub anchors: Vec<(Point, f64)>,
    /// Whether a short line ties it to its anchor, when it stands to one side.
    pub leader: bool,
}

pub(super) struct Painter<'a> {
    pub plot: &'a Plot,
    pub frame: Rect,
    pub shapes: Vec<Shape>,
    pub room: Room,
    pub labels: Vec<Label<'a>>,
}

impl Plot {
    pub(super) fn pixel(&self, frame: Rect, x: f64, y: f64) -> Point {
        (frame.x(self.x.fraction(x)), frame.y(self.y.fraction(y)))
    }

    pub(super) fn draw_marks(&self, sheet: &mut Sheet, frame: Rect, alone: bool) {
        let (shapes, room) = (Vec::new(), Room::new(frame));
        let mut painter = Painter { plot: self, frame, shapes, room, labels: Vec::new() };
        self.marks.iter().for_each(|mark| painter.behind(mark));
        self.curves.iter().for_each(|curve| painter.areas(curve));
        self.curves.iter().for_each(|curve| painter.curve(curve));
        painter.in_front(alone);
        let Painter { mut room, labels, shapes, .. } = painter;
        sheet.shapes.extend(shapes);
        for mark in &self.marks {
            let Mark::Text { at, ref text, align, font, ink } = *mark else { continue };
            let text = sheet.fit(text, font, frame.width());
            let ((x, y), width) = (self.pixel(frame, at.0, at.1), (sheet.measure)(&text, font));
            let start = (x - align * width).min(frame.right - width).max(frame.left);
            sheet.write(&text, (start + align * width, y), align, font, ink);
            room.reserve((start, y), width);
        }
        // What is drawn on top chooses first.
        for Label { text, ink, font, anchors, leader } in labels.into_iter().rev() {
            let text = sheet.fit(text, font, frame.width() * 0.75);
            let width = (sheet.measure)(&text, font);
            let Some(Place { at, anchor, clear }) = room.place(&anchors, width) else { continue };
            if !clear {
                let (from, to) = ((at.0 - 2.0, at.1 - 7.0), (at.0 + width + 2.0, at.1 + 7.0));
                sheet.shapes.push(Shape::block(from, to, Ink::Background, 0.8));
            }
            let align = ((anchor.0 - at.0) / width).clamp(0.0, 1.0);
            sheet.write(&text, (at.0 + align * width, at.1), align, font, ink);
            let end = anchor.0.clamp(at.0 - 3.0, at.0 + width + 3.0);
            if leader && end != anchor.0 {
                let end = (end, at.1 + 0.2 * (anchor.1 - at.1));
                sheet.shapes.push(Shape::rule(anchor, end, ink, 0.8));
            }
        }
    }
}

impl Painter<'_> {
    pub fn pixels(&self, x: &[f64], y: &[f64]) -> Vec<Point> {
        let points = x.iter().zip(y).map(|(&x, &y)| self.plot.pixel(self.frame, x, y));
        points.filter(|(x, y)| x.is_finite() && y.is_finite()).collect()
    }

    pub fn area(&mut self, points: Vec<Point>, ink: Ink, opacity: f64) {
        let points = self.frame.clip_area(points);
        if points.len() > 2 {
            self.shapes.push(Shape::Area { points, ink, opacity });
        }
    }

    pub fn block(&mut self, (x0, y0): Point, (x1, y1): Point, ink: Ink, opacity: f64) {
        self.area(vec![(x0, y0), (x1, y0), (x1, y1), (x0, y1)], ink, opacity);
    }

    pub fn dot(&mut self, at: Point, radius: f64, ink: Ink) {
        if self.frame.contains(at) {
            let dot = |radius, ink| Shape::Dot { at, radius, ink, opacity: 1.0 };
            self.shapes.extend([dot(radius + 1.5, Ink::Background), dot(radius, ink)]);
        }
    }

    /// Two arrowheads, which say that a line can be dragged.
    pub fn grip(&mut self, (x, y): Point, ink: Ink) {
        for side in [-1.0, 1.0] {
            let (base, tip) = (x + 3.5 * side, x + 10.0 * side);
            self.area(vec![(base, y - 5.0), (tip, y), (base, y + 5.0)], ink, 1.0);
        }
        self.room.add_line(&[(x - 10.0, y), (x + 12.0, y)], 4.0);
    }

    pub fn rule(&mut self, from: Point, to: Point, ink: Ink, width: f64) {
        for points in self.frame.clip_line(&[from, to]) {
            self.room.add_line(&points, width * width);
            self.shapes.push(Shape::Path { points, ink, opacity: 1.0, width });
        }
    }
}
