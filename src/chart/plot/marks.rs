//! Draws what lies within the frame: curves, marks and their labels.

use super::frame::{smooth, walk};
use super::labels::{Place, Room};
use super::layout::Sheet;
use super::scene::Point;
use super::{Curve, Font, Frame, Ink, Mark, Plot, Shape, Style};

const BAND_OPACITY: f64 = 0.17;

/// A text, and the points beside which it may stand, each with a cost.
struct Label<'a> {
    text: &'a str,
    ink: Ink,
    font: Font,
    anchors: Vec<(Point, f64)>,
    /// Whether a short line ties it to its anchor, when it stands to one side.
    leader: bool,
}

struct Painter<'a> {
    plot: &'a Plot,
    frame: Frame,
    shapes: Vec<Shape>,
    room: Room,
    labels: Vec<Label<'a>>,
}

impl Plot {
    pub(super) fn pixel(&self, frame: Frame, x: f64, y: f64) -> Point {
        (frame.x(self.x.fraction(x)), frame.y(self.y.fraction(y)))
    }

    pub(super) fn draw_marks(&self, sheet: &mut Sheet, frame: Frame, alone: bool) {
        let (shapes, room) = (Vec::new(), Room::new(frame));
        let mut painter = Painter { plot: self, frame, shapes, room, labels: Vec::new() };
        self.marks.iter().for_each(|mark| painter.behind(mark));
        self.curves.iter().for_each(|curve| painter.areas(curve));
        self.curves.iter().for_each(|curve| painter.curve(curve));
        painter.in_front(alone);
        let Painter { mut room, labels, shapes, .. } = painter;
        sheet.shapes.extend(shapes);
        // What is drawn on top chooses first.
        for Label { text, ink, font, anchors, leader } in labels.into_iter().rev() {
            let text = sheet.fit(text, font, frame.width() * 0.48);
            let width = (sheet.measure)(&text, font);
            let Some(Place { at, anchor, clear }) = room.place(&anchors, width) else { continue };
            if !clear {
                let (from, to) = ((at.0 - 2.0, at.1 - 7.0), (at.0 + width + 2.0, at.1 + 7.0));
                sheet.shapes.push(Shape::block(from, to, Ink::Background, 0.8));
            }
            sheet.write(&text, at, 0.0, font, ink);
            let end = anchor.0.clamp(at.0 - 3.0, at.0 + width + 3.0);
            if leader && end != anchor.0 {
                let end = (end, at.1 + 0.2 * (anchor.1 - at.1));
                sheet.shapes.push(Shape::rule(anchor, end, ink, 0.8));
            }
        }
    }
}

impl<'a> Painter<'a> {
    fn pixels(&self, x: &[f64], y: &[f64]) -> Vec<Point> {
        let points = x.iter().zip(y).map(|(&x, &y)| self.plot.pixel(self.frame, x, y));
        points.filter(|(x, y)| x.is_finite() && y.is_finite()).collect()
    }

    fn area(&mut self, points: Vec<Point>, ink: Ink, opacity: f64) {
        let points = self.frame.clip_area(points);
        if points.len() > 2 {
            self.shapes.push(Shape::Area { points, ink, opacity });
        }
    }

    fn block(&mut self, (x0, y0): Point, (x1, y1): Point, ink: Ink, opacity: f64) {
        self.area(vec![(x0, y0), (x1, y0), (x1, y1), (x0, y1)], ink, opacity);
    }

    fn dot(&mut self, at: Point, radius: f64, ink: Ink) {
        if self.frame.contains(at) {
            let dot = |radius, ink| Shape::Dot { at, radius, ink, opacity: 1.0 };
            self.shapes.extend([dot(radius + 1.5, Ink::Background), dot(radius, ink)]);
        }
    }

    /// Two arrowheads, which say that a line can be dragged.
    fn grip(&mut self, (x, y): Point, ink: Ink) {
        for side in [-1.0, 1.0] {
            let (base, tip) = (x + 3.5 * side, x + 10.0 * side);
            self.area(vec![(base, y - 5.0), (tip, y), (base, y + 5.0)], ink, 1.0);
        }
        self.room.add_line(&[(x - 10.0, y), (x + 12.0, y)], 4.0);
    }

    fn rule(&mut self, from: Point, to: Point, ink: Ink, width: f64) {
        for points in self.frame.clip_line(&[from, to]) {
            self.room.add_line(&points, 1.0);
            self.shapes.push(Shape::Path { points, ink, opacity: 1.0, width });
        }
    }

    fn behind(&mut self, mark: &'a Mark) {
        let Frame { left, top, right, bottom } = self.frame;
        match *mark {
            Mark::Span { from, to, ink } => {
                let x = |value| self.frame.x(self.plot.x.fraction(value));
                self.block((x(from), top), (x(to), bottom), ink, 0.09);
            }
            Mark::Level { y, ref label } => {
                let y = self.frame.y(self.plot.y.fraction(y));
                self.rule((left, y), (right, y), Ink::Muted, 0.6);
                let anchors = vec![((right + 11.0, y), 0.0), ((left - 10.0, y), 9.0)];
                self.labels.push(Label {
                    text: label,
                    ink: Ink::Muted,
                    font: Font::SMALL,
                    anchors,
                    leader: false,
                });
            }
            Mark::Marker { .. } | Mark::Stem { .. } => {}
        }
    }

    fn areas(&mut self, curve: &Curve) {
        if !matches!(curve.style, Style::Line | Style::Dashed) {
            return;
        }
        let zero = vec![0.0; curve.x.len()];
        let fill = (curve.fill > 0.0).then_some((&zero, &curve.y, curve.fill));
        let band = curve.band.as_ref().map(|(lower, upper)| (lower, upper, BAND_OPACITY));
        for (lower, upper, opacity) in fill.into_iter().chain(band) {
            let mut outline = smooth(&self.pixels(&curve.x, upper));
            outline.extend(smooth(&self.pixels(&curve.x, lower)).into_iter().rev());
            self.area(outline, curve.ink, opacity);
        }
    }

    fn curve(&mut self, curve: &'a Curve) {
        let points = self.pixels(&curve.x, &curve.y);
        match curve.style {
            Style::Line | Style::Dashed => self.line(curve, &points),
            Style::Dots => {
                if let Some((lower, upper)) = &curve.band {
                    let ends = self.pixels(&curve.x, upper);
                    for (from, to) in self.pixels(&curve.x, lower).into_iter().zip(ends) {
                        self.rule(from, to, curve.ink, curve.width);
                    }
                }
                points.into_iter().for_each(|at| self.dot(at, 2.0 * curve.width, curve.ink));
            }
            Style::Bars => {
                let (from, to) = self.plot.x.range;
                let half = (curve.width * self.frame.width() / (to - from) / 2.0).min(24.0);
                let zero = self.frame.y(self.plot.y.fraction(0.0));
                for (x, y) in points {
                    self.block((x - half, y), (x + half, zero), curve.ink, curve.opacity);
                }
            }
        }
    }

    fn line(&mut self, curve: &'a Curve, points: &[Point]) {
        let Curve { ink, opacity, width, .. } = *curve;
        let mut anchors = Vec::new();
        for piece in self.frame.clip_line(&smooth(points)) {
            self.room.add_line(&piece, opacity * opacity);
            if curve.labelled {
                anchors.extend(walk(&piece, 9.0));
            }
            let path = |points| Shape::Path { points, ink, opacity, width };
            if curve.style == Style::Dashed || ink.repeats() {
                let steps = walk(&piece, 3.0);
                self.shapes.extend(steps.chunks(3).map(|dash| path(dash.to_vec())));
            } else {
                self.shapes.push(path(piece));
            }
        }
        // A curve is best named at its peak or, if it ends at its highest, halfway up.
        let (top, bottom) = super::extent(anchors.iter().map(|point| point.1));
        let rises = anchors.last().is_some_and(|last| last.1 < top + 1.0);
        let best = if rises { (top + bottom) / 2.0 } else { top };
        // Down in the tails, where all curves meet, a label could be anyone's.
        anchors.retain(|at| at.1 <= bottom - 0.15 * (bottom - top));
        let anchors = anchors.into_iter().map(|at| (at, 0.35 * (at.1 - best).abs())).collect();
        let font = if width < 2.0 { Font::PLAIN } else { Font::LABEL };
        self.labels.push(Label { text: &curve.name, ink, font, anchors, leader: true });
    }

    fn in_front(&mut self, alone: bool) {
        let Frame { left, top, right, bottom } = self.frame;
        let mut stems: Vec<f64> = Vec::new();
        for mark in &self.plot.marks {
            let (at, ink, text) = match *mark {
                Mark::Marker { x, y, ink, ref label } if self.plot.x.contains(x) => {
                    let at = self.plot.pixel(self.frame, x, y);
                    self.rule((at.0, top), (at.0, bottom), ink, 1.5);
                    if !alone {
                        let height = if self.plot.y.fraction(y) > 0.5 { 0.2 } else { 0.8 };
                        self.grip((at.0, self.frame.y(height)), ink);
                    }
                    (at, ink, label)
                }
                Mark::Stem { x, share, ink, ref label } if self.plot.x.contains(x) => {
                    // Stems at one value stand side by side: outward, clear of the curves, if they fit.
                    let x = self.frame.x(self.plot.x.fraction(x));
                    let step = 7.0 * (2.0 * x - left - right).signum();
                    let slots = (0..3).chain((-12..0).rev()).map(|slot| x + step * f64::from(slot));
                    let mut free =
                        slots.filter(|x| (left..=right).contains(x) && !stems.contains(x));
                    let x = free.next().unwrap_or(x);
                    stems.push(x);
                    let at = (x, self.frame.y(share));
                    self.rule((x, bottom), at, ink, 3.0);
                    (at, ink, label)
                }
                _ => continue,
            };
            self.dot(at, 5.0, ink);
            let beside =
                |step: i32| ((at.0, at.1 + 8.0 * f64::from(step)), f64::from(step.abs() * 6));
            let anchors = (-3..=5).map(beside).collect();
            self.labels.push(Label { text, ink, font: Font::LABEL, anchors, leader: false });
        }
    }
}
