//! Lays a plot out: title, legend, axes and caption around the frame.

use super::scene::Point;
use super::{Axis, Font, Frame, Ink, Measure, Plot, Scene, Shape};

const STRIP_GAP: f64 = 4.0;

/// A scene in the making.
pub(super) struct Sheet<'a> {
    pub shapes: Vec<Shape>,
    pub measure: Measure<'a>,
}

impl Sheet<'_> {
    /// Writes `text` with the fraction `align` of its width to the left of `at`.
    pub fn write(&mut self, text: &str, at: Point, align: f64, font: Font, ink: Ink) {
        let text: String = text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
        let width = (self.measure)(&text, font);
        if !text.is_empty() {
            let at = (at.0 - align * width, at.1);
            self.shapes.push(Shape::Text { text, at, width, font, ink });
        }
    }

    /// `text`, with its middle left out if it is wider than `room`.
    pub fn fit(&self, text: &str, font: Font, room: f64) -> String {
        let letters: Vec<char> = text.chars().collect();
        let mut fitted = text.to_owned();
        let mut half = (letters.len() / 2).min(60);
        while (self.measure)(&fitted, font) > room && half > 0 {
            half -= 1;
            let (start, end) = (&letters[..half], &letters[letters.len() - half..]);
            fitted = start.iter().chain(&['…']).chain(end).collect();
        }
        fitted
    }

    fn wrap(&self, text: &str, font: Font, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if (self.measure)(&format!("{line} {word}"), font) <= room => {
                    *line = format!("{line} {word}");
                }
                _ => lines.push(self.fit(word, font, room)),
            }
        }
        lines
    }
}

impl Plot {
    /// The plot at a size in pixels. To stand `alone`, it gets a title, a margin and a background.
    pub fn layout(&self, size: (f64, f64), alone: bool, measure: Measure) -> Scene {
        let mut sheet = Sheet { shapes: Vec::new(), measure };
        let margin = if alone { 20.0 } else { 1.0 };
        let (right, bottom) = (size.0 - margin, size.1 - margin);
        let mut free = Frame { left: margin, top: margin, right, bottom };
        if alone {
            sheet.shapes.push(Shape::block((0.0, 0.0), size, Ink::Background, 1.0));
            let title = sheet.fit(&self.title, Font::TITLE, free.width());
            sheet.write(&title, (free.left, free.top + 8.0), 0.0, Font::TITLE, Ink::Text);
            free.top += 28.0;
        }
        free.top += self.draw_legend(&mut sheet, free);
        for line in sheet.wrap(&self.caption, Font::SMALL, free.width()).iter().rev() {
            sheet.write(line, (free.left, free.bottom - 6.0), 0.0, Font::SMALL, Ink::Muted);
            free.bottom -= 15.0;
        }
        let frame = self.draw_axes(&mut sheet, free);
        self.draw_marks(&mut sheet, frame, alone);
        self.draw_strips(&mut sheet, frame);
        Scene { size, frame, shapes: sheet.shapes }
    }

    /// Returns its height.
    fn draw_legend(&self, sheet: &mut Sheet, free: Frame) -> f64 {
        let (mut x, mut y) = (free.left, free.top + 8.0);
        for key in &self.legend {
            let label = sheet.fit(&key.label, Font::PLAIN, (free.width() - 20.0).min(260.0));
            let width = 19.0 + (sheet.measure)(&label, Font::PLAIN);
            if x > free.left && x + width > free.right {
                (x, y) = (free.left, y + 17.0);
            }
            let strokes: &[Point] = if key.dashed { &[(0., 5.), (9., 14.)] } else { &[(0., 14.)] };
            let stroke =
                |&(from, to): &Point| Shape::rule((x + from, y), (x + to, y), key.ink, 3.0);
            sheet.shapes.extend(strokes.iter().map(stroke));
            sheet.write(&label, (x + 19.0, y), 0.0, Font::PLAIN, Ink::Text);
            x += width + 14.0;
        }
        if self.legend.is_empty() { 0.0 } else { y + 14.0 - free.top }
    }

    fn strip_height(&self) -> f64 {
        (44.0 / self.strips.len() as f64).clamp(5.0, 13.0)
    }

    fn draw_axes(&self, sheet: &mut Sheet, free: Frame) -> Frame {
        let strips = self.strips.len() as f64 * self.strip_height();
        let strips = if strips > 0.0 { strips + STRIP_GAP } else { 0.0 };
        let line = |axis: &Axis| if axis.title.is_empty() { 0.0 } else { 18.0 };
        let top = free.top + 8.0 + line(&self.y) + if self.top.is_some() { 18.0 } else { 0.0 };
        let below = 20.0 + line(&self.x) + if self.caption.is_empty() { 0.0 } else { 5.0 };
        let bottom = (free.bottom - below - strips).max(top + 10.0);

        let levels = self.y.ticks((((bottom - top) / 46.0) as usize).max(4));
        let widths = levels.iter().map(|tick| (sheet.measure)(&tick.label, Font::SMALL));
        let left = free.left + widths.fold(0.0, f64::max) + 8.0;
        let frame = Frame { left, top, right: (free.right - 6.0).max(left + 10.0), bottom };
        for tick in levels {
            let y = frame.y(self.y.fraction(tick.value));
            sheet.shapes.push(Shape::rule((left, y), (frame.right, y), Ink::Grid, 1.0));
            sheet.write(&tick.label, (left - 7.0, y), 1.0, Font::SMALL, Ink::Muted);
        }
        let mut title = |axis: &Axis, at, align| {
            let text = sheet.fit(&axis.title, Font::PLAIN, free.width());
            sheet.write(&text, at, align, Font::PLAIN, Ink::Muted);
        };
        let base = bottom + strips;
        title(&self.y, (free.left, free.top + 8.0), 0.0);
        title(&self.x, (free.right, base + 30.0), 1.0);
        if let Some(axis) = &self.top {
            title(axis, (free.right, free.top + 8.0), 1.0);
            draw_ticks(sheet, axis, Frame { bottom: top, ..frame }, -1.0, free);
        }
        draw_ticks(sheet, &self.x, Frame { bottom: base, ..frame }, 1.0, free);
        let points = vec![(left, bottom), (frame.right, bottom)];
        sheet.shapes.push(Shape::Path { points, ink: Ink::Muted, opacity: 0.6, width: 1.0 });
        frame
    }

    fn draw_strips(&self, sheet: &mut Sheet, frame: Frame) {
        let height = self.strip_height();
        for (row, strip) in self.strips.iter().enumerate() {
            let middle = frame.bottom + STRIP_GAP + (row as f64 + 0.5) * height;
            let radius = if strip.x.len() <= 40 { 2.3 } else { 1.7 };
            let opacity = (6.0 / (strip.x.len() as f64).sqrt()).clamp(0.28, 0.8);
            for (i, &value) in strip.x.iter().enumerate().filter(|(_, x)| self.x.contains(**x)) {
                // Multiples of two irrational numbers fill a square evenly.
                let jitter = |step: f64| (0.5 + i as f64 * step).fract() - 0.5;
                let fraction = self.x.fraction(value + strip.scatter * jitter(0.754_877_7));
                let x = frame.x(fraction.clamp(0.0, 1.0));
                let at = (x, middle + (height - 5.0) * jitter(0.569_840_3));
                sheet.shapes.push(Shape::Dot { at, radius, ink: strip.ink, opacity });
            }
        }
    }
}

/// Ticks along the bottom of `edge`, pointing down (1) or up (−1), with labels within `free`.
fn draw_ticks(sheet: &mut Sheet, axis: &Axis, edge: Frame, direction: f64, free: Frame) {
    let widths = axis.ticks(6).into_iter().map(|tick| (sheet.measure)(&tick.label, Font::SMALL));
    let pitch = widths.fold(26.0, f64::max) + 34.0;
    let mut taken: Vec<Point> = Vec::new();
    for tick in axis.ticks((edge.width() / pitch) as usize) {
        let (x, y) = (edge.x(axis.fraction(tick.value)), edge.bottom);
        let width = (sheet.measure)(&tick.label, Font::SMALL);
        let start = (x - width / 2.0).min(free.right - width).max(free.left);
        if taken.iter().all(|&(from, to)| start > to + 10.0 || start + width < from - 10.0) {
            taken.push((start, start + width));
            sheet.shapes.push(Shape::rule((x, y), (x, y + 4.0 * direction), Ink::Muted, 1.0));
            sheet.write(&tick.label, (start, y + 13.0 * direction), 0.0, Font::SMALL, Ink::Muted);
        }
    }
}
