//! Draws curves, with their bands and fills.

use super::geometry::{smooth, walk};
use super::painter::{Label, Painter};
use super::scene::Point;
use super::{Curve, Font, Shape, Style};

const BAND_OPACITY: f64 = 0.17;

impl<'a> Painter<'a> {
    pub fn areas(&mut self, curve: &Curve) {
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

    pub fn curve(&mut self, curve: &'a Curve) {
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
            if curve.style == Style::Dashed || ink.is_dashed() {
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
}
