//! Lays a plot out: title, legend, axes and caption around the frame.

use super::geometry::jitter;
use super::marks::dot_style;
use super::scene::Point;
use super::{Axis, Font, Ink, Plot, Rect, Scene, Shape, TextWidth, Tick, Ticks};

const LINE_HEIGHT: f64 = 14.0;
const FEW_ROWS: usize = 12;
const STRIP_GAP: f64 = 4.0;
/// The names of rows take at most this share of the width.
const SIDE_SHARE: f64 = 0.34;
/// The column of texts is left out if the frame would be narrower than this.
const LEAST_WIDTH: f64 = 190.0;

/// A scene in the making.
pub(super) struct Sheet<'a> {
    pub shapes: Vec<Shape>,
    pub measure: TextWidth<'a>,
}

impl Sheet<'_> {
    /// Writes `text` with the fraction `align` of its width to the left of `at`.
    pub fn write(&mut self, text: &str, at: Point, align: f64, font: Font, ink: Ink) {
        let text: String = text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
        let width = (self.measure)(&text, font);
        if !text.is_empty() {
            let at = (at.0 - align * width, at.1);
            self.shapes.push(Shape::Text { text, at, width, align, font, ink });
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
        for word in text.split(' ').filter(|word| !word.is_empty()) {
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
    /// The height in pixels at which each of many rows has a line of text. A few fit anywhere.
    pub fn least_height(&self) -> f64 {
        let Ticks::Rows(rows) = &self.y.ticks else { return 0.0 };
        if rows.len() > FEW_ROWS { rows.len() as f64 * (LINE_HEIGHT + 4.0) + 140.0 } else { 0.0 }
    }

    /// The plot at a size in pixels. To stand `alone`, it gets a title, a margin and a background.
    pub fn layout(&self, size: (f64, f64), alone: bool, measure: TextWidth) -> Scene {
        let mut sheet = Sheet { shapes: Vec::new(), measure };
        let margin = if alone { 20.0 } else { 1.0 };
        let (right, bottom) = (size.0 - margin, size.1 - margin);
        let mut free = Rect { left: margin, top: margin, right, bottom };
        if alone {
            sheet.shapes.push(Shape::block((0.0, 0.0), size, Ink::Background, 1.0));
            for line in sheet.wrap(&self.title, Font::TITLE, free.width()) {
                sheet.write(&line, (free.left, free.top + 8.0), 0.0, Font::TITLE, Ink::Text);
                free.top += 20.0;
            }
            free.top += 8.0;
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
    fn draw_legend(&self, sheet: &mut Sheet, free: Rect) -> f64 {
        let (mut x, mut y) = (free.left, free.top + 8.0);
        for key in &self.legend {
            let label = sheet.fit(&key.label, Font::PLAIN, free.width() - 20.0);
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

    fn draw_axes(&self, sheet: &mut Sheet, free: Rect) -> Rect {
        let strips = self.strips.len() as f64 * self.strip_height();
        let strips = if strips > 0.0 { strips + STRIP_GAP } else { 0.0 };
        let line = |axis: &Axis| if axis.title.is_empty() { 0.0 } else { 18.0 };
        let top = free.top + 8.0 + line(&self.y) + if self.top.is_some() { 18.0 } else { 0.0 };
        let below = 20.0 + line(&self.x) + if self.caption.is_empty() { 0.0 } else { 5.0 };
        let bottom = (free.bottom - below - strips).max(top + 10.0);

        let levels = self.y.ticks((((bottom - top) / 46.0) as usize).max(4));
        let has_rows = matches!(self.y.ticks, Ticks::Rows(_));
        let (font, ink) =
            if has_rows { (Font::PLAIN, Ink::Text) } else { (Font::SMALL, Ink::Muted) };
        let side = SIDE_SHARE * free.width();
        let widest = |ticks: &[Tick]| {
            ticks
                .iter()
                .flat_map(|tick| tick.label.lines())
                .map(|line| (sheet.measure)(line, font))
                .fold(0.0, f64::max)
        };
        let left = free.left + widest(&levels).min(side) + 8.0;
        let column = Some(widest(&self.column))
            .filter(|&width| width > 0.0 && free.right - left - width >= LEAST_WIDTH);
        let right = free.right - column.map_or(6.0, |width| width + 12.0);
        let frame = Rect { left, top, right: right.max(left + 10.0), bottom };
        let height = |tick: &Tick| frame.y(self.y.fraction(tick.value));
        let pitch = frame.height() / levels.len() as f64;
        for tick in &levels {
            let y = height(tick);
            if !has_rows {
                sheet.shapes.push(Shape::rule((left, y), (frame.right, y), Ink::Grid, 1.0));
            }
            let mut lines: Vec<String> =
                tick.label.lines().flat_map(|line| sheet.wrap(line, font, side)).collect();
            if lines.len() as f64 * LINE_HEIGHT > pitch {
                lines =
                    tick.label.lines().take(1).map(|line| sheet.fit(line, font, side)).collect();
            }
            for (i, line) in lines.iter().enumerate() {
                let y = y + LINE_HEIGHT * (i as f64 - (lines.len() - 1) as f64 / 2.0);
                sheet.write(line, (left - 7.0, y), 1.0, font, ink);
            }
        }
        for tick in self.column.iter().filter(|_| column.is_some()) {
            sheet.write(&tick.label, (free.right, height(tick)), 1.0, font, ink);
        }
        let x_title = (sheet.measure)(&self.x.title, Font::PLAIN);
        let fits = column.is_some() && x_title < frame.right - free.left;
        let mut title = |axis: &Axis, at, align| {
            let text = sheet.fit(&axis.title, Font::PLAIN, free.width());
            sheet.write(&text, at, align, Font::PLAIN, Ink::Muted);
        };
        let base = bottom + strips;
        title(&self.y, (free.left, free.top + 8.0), 0.0);
        title(&self.x, (if fits { frame.right } else { free.right }, base + 30.0), 1.0);
        if let Some(axis) = &self.top {
            title(axis, (free.right, free.top + 8.0), 1.0);
            draw_ticks(sheet, axis, Rect { bottom: top, ..frame }, -1.0, free);
        }
        let ticks = draw_ticks(sheet, &self.x, Rect { bottom: base, ..frame }, 1.0, free);
        let grid = ticks.into_iter().filter(|_| has_rows);
        sheet.shapes.extend(grid.map(|x| Shape::rule((x, top), (x, bottom), Ink::Grid, 1.0)));
        let points = vec![(left, bottom), (frame.right, bottom)];
        sheet.shapes.push(Shape::Path { points, ink: Ink::Muted, opacity: 0.6, width: 1.0 });
        frame
    }

    fn draw_strips(&self, sheet: &mut Sheet, frame: Rect) {
        let height = self.strip_height();
        for (row, strip) in self.strips.iter().enumerate() {
            let middle = frame.bottom + STRIP_GAP + (row as f64 + 0.5) * height;
            let (radius, opacity) = dot_style(strip.x.len());
            for (i, &value) in strip.x.iter().enumerate().filter(|(_, x)| self.x.contains(**x)) {
                let (along, across) = jitter(i);
                let fraction = self.x.fraction(value + strip.scatter * along);
                let x = frame.x(fraction.clamp(0.0, 1.0));
                let at = (x, middle + (height - 5.0) * across);
                sheet.shapes.push(Shape::Dot { at, radius, ink: strip.ink, opacity });
            }
        }
    }
}

/// Ticks along the bottom of `edge`, pointing down (1) or up (−1), with labels within `free`.
/// Returns where they stand.
fn draw_ticks(sheet: &mut Sheet, axis: &Axis, edge: Rect, direction: f64, free: Rect) -> Vec<f64> {
    let widths = axis.ticks(6).into_iter().map(|tick| (sheet.measure)(&tick.label, Font::SMALL));
    let pitch = widths.fold(26.0, f64::max) + 34.0;
    let (mut taken, mut drawn): (Vec<Point>, _) = (Vec::new(), Vec::new());
    for tick in axis.ticks(((edge.width() / pitch) as usize).max(4)) {
        let (x, y) = (edge.x(axis.fraction(tick.value)), edge.bottom);
        let width = (sheet.measure)(&tick.label, Font::SMALL);
        let start = (x - width / 2.0).min(free.right - width).max(free.left);
        if taken.iter().all(|&(from, to)| start > to + 10.0 || start + width < from - 10.0) {
            taken.push((start, start + width));
            sheet.shapes.push(Shape::rule((x, y), (x, y + 4.0 * direction), Ink::Muted, 1.0));
            let at = (start + width / 2.0, y + 13.0 * direction);
            sheet.write(&tick.label, at, 0.5, Font::SMALL, Ink::Muted);
            drawn.push(x);
        }
    }
    drawn
}
