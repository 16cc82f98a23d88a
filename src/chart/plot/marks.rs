//! Draws marks: some behind the curves, and some in front.

use super::painter::{Label, Painter};
use super::scene::Point;
use super::{Font, Ink, Mark, Rect, Shape};
use crate::interval::Interval;

/// The radius and the opacity of one among so many raw values.
pub(super) fn dot_style(count: usize) -> (f64, f64) {
    let radius = match count {
        ..=8 => 3.4,
        9..=40 => 2.3,
        _ => 1.7,
    };
    (radius, (6.0 / (count as f64).sqrt()).clamp(0.28, 0.8))
}

impl<'a> Painter<'a> {
    fn at(&self, (x, y): (f64, f64)) -> Point {
        self.plot.pixel(self.frame, x, y)
    }

    fn whisker(&mut self, y: f64, x: Interval, radius: f64, ink: Ink) {
        let Rect { left, right, .. } = self.frame;
        let [from, middle, to] = [x.lower, x.median, x.upper].map(|x| self.at((x, y)));
        // On a log axis, a bound below zero has no place, and `max` puts it off the left end.
        let (from, to, y) = (from.0.max(left - 1.0), to.0.min(right + 1.0), middle.1);
        self.rule((from, y), (to, y), ink, (radius / 2.0).max(1.25));
        for (leaves, tip, base) in [(from < left - 0.5, left, 7.0), (to > right + 0.5, right, -7.0)]
        {
            if leaves {
                self.area(vec![(tip + base, y - 4.5), (tip, y), (tip + base, y + 4.5)], ink, 1.0);
            }
        }
        if radius > 0.0 {
            self.dot(middle, radius, ink);
        }
    }

    pub fn behind(&mut self, mark: &'a Mark) {
        let Rect { left, top, right, bottom } = self.frame;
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
            Mark::Upright { x, ref label } => {
                let x = self.frame.x(self.plot.x.fraction(x));
                self.rule((x, top), (x, bottom), Ink::Muted, 1.0);
                let down = |step: u8| f64::from(step) * 16.0;
                let anchors = (0..4).map(|step| ((x, top + 18.0 + down(step)), down(step)));
                let (ink, font, anchors) = (Ink::Muted, Font::PLAIN, anchors.collect());
                self.labels.push(Label { text: label, ink, font, anchors, leader: false });
            }
            Mark::Area { ref points, ink, opacity } => {
                self.area(points.iter().map(|&at| self.at(at)).collect(), ink, opacity);
            }
            Mark::Segment { from, to, ink, opacity } => {
                for points in self.frame.clip_line(&[self.at(from), self.at(to)]) {
                    self.shapes.push(Shape::Path { points, ink, opacity, width: 1.25 });
                }
            }
            Mark::Cloud { ref points, ink } => {
                let (radius, opacity) = dot_style(points.len());
                for &point in points {
                    let at = self.at(point);
                    if self.frame.contains(at) {
                        self.shapes.push(Shape::Dot { at, radius: 1.2 * radius, ink, opacity });
                    }
                }
            }
            _ => {}
        }
    }

    pub fn in_front(&mut self, alone: bool) {
        let Rect { left, top, right, bottom } = self.frame;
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
                Mark::Dot { at, radius, ink } => {
                    self.dot(self.at(at), radius, ink);
                    continue;
                }
                Mark::Whisker { y, x, radius, ink } => {
                    self.whisker(y, x, radius, ink);
                    continue;
                }
                _ => continue,
            };
            self.dot(at, 5.0, ink);
            let beside =
                |step: i32| ((at.0, at.1 + 8.0 * f64::from(step)), f64::from(step.abs() * 6));
            let anchors = (-7..=7).map(beside).collect();
            self.labels.push(Label { text, ink, font: Font::LABEL, anchors, leader: false });
        }
    }
}
