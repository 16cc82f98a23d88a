//! Shapes in pixels, and their painting by plotters.

use super::{Ink, Rect, Theme};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle};
use plotters_backend::{DrawingBackend, DrawingErrorKind};
use plotters_svg::SVGBackend;

/// plotters has whole-number coordinates, so it gets this many to the pixel.
pub const FINE: f64 = 16.0;
const FAMILY: &str = "Inter, system-ui, Helvetica, Arial, sans-serif";
/// plotters-svg divides font sizes by this.
const SVG_FONT_FACTOR: f64 = 1.24;

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
}

impl Font {
    pub const SMALL: Self = Self { size: 11.0, bold: false };
    pub const PLAIN: Self = Self { size: 12.0, bold: false };
    pub const LABEL: Self = Self { size: 12.5, bold: true };
    pub const TITLE: Self = Self { size: 16.0, bold: true };

    pub fn css(self) -> String {
        format!("{} {}px {FAMILY}", if self.bold { "bold" } else { "normal" }, self.size)
    }
}

/// The width of a text in pixels.
pub type TextWidth<'a> = &'a dyn Fn(&str, Font) -> f64;

/// A generous width, for when the reader's font is unknown: about that of DejaVu Sans, the widest
/// of the usual fallbacks.
pub fn estimate_width(text: &str, font: Font) -> f64 {
    let ems = text.chars().map(|letter| match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'l' | 'j' => 0.32,
        't' | 'f' | 'r' | '(' | ')' | '-' => 0.4,
        'M' | 'W' | 'm' | '%' | '@' | '…' | '—' | '\u{2e80}'.. => 1.0,
        'w' | '−' | '+' | '=' | '<' | '>' | '→' | '←' => 0.84,
        _ if letter.is_uppercase() => 0.76,
        _ => 0.63,
    });
    ems.sum::<f64>() * font.size * if font.bold { 1.13 } else { 1.0 }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Path {
        points: Vec<Point>,
        ink: Ink,
        opacity: f64,
        width: f64,
    },
    Area {
        points: Vec<Point>,
        ink: Ink,
        opacity: f64,
    },
    Dot {
        at: Point,
        radius: f64,
        ink: Ink,
        opacity: f64,
    },
    /// `at` is the middle of its left end. In a font of another width, the point at the fraction
    /// `align` of it stays in place.
    Text {
        text: String,
        at: Point,
        width: f64,
        align: f64,
        font: Font,
        ink: Ink,
    },
}

impl Shape {
    pub(super) fn rule(from: Point, to: Point, ink: Ink, width: f64) -> Self {
        Self::Path { points: vec![from, to], ink, opacity: 1.0, width }
    }

    pub(super) fn block((x0, y0): Point, (x1, y1): Point, ink: Ink, opacity: f64) -> Self {
        Self::Area { points: vec![(x0, y0), (x1, y0), (x1, y1), (x0, y1)], ink, opacity }
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub size: (f64, f64),
    pub frame: Rect,
    pub shapes: Vec<Shape>,
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

impl Scene {
    /// Paints on a backend whose unit is 1 / [`FINE`] of a pixel.
    pub fn paint<B: DrawingBackend>(
        &self,
        backend: &mut B,
        theme: Theme,
        font_factor: f64,
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        let colour = |ink, opacity| {
            let (red, green, blue) = theme.rgb(ink);
            RGBAColor(red, green, blue, opacity)
        };
        let style = |ink, opacity, width: f64| ShapeStyle {
            color: colour(ink, opacity),
            filled: width == 0.0,
            stroke_width: (width * FINE) as u32,
        };
        for shape in &self.shapes {
            match *shape {
                Shape::Path { ref points, ink, opacity, width } => backend
                    .draw_path(points.iter().copied().map(fine), &style(ink, opacity, width))?,
                Shape::Area { ref points, ink, opacity } => backend
                    .fill_polygon(points.iter().copied().map(fine), &style(ink, opacity, 0.0))?,
                Shape::Dot { at, radius, ink, opacity } => {
                    let radius = (radius * FINE) as u32;
                    backend.draw_circle(fine(at), radius, &style(ink, opacity, 0.0), true)?;
                }
                Shape::Text { ref text, at, width, align, font, ink } => {
                    let (anchor, align) = match align {
                        ..0.25 => (HPos::Left, 0.0),
                        0.75.. => (HPos::Right, 1.0),
                        _ => (HPos::Center, 0.5),
                    };
                    let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
                    let size = font.size * FINE * font_factor;
                    let style = FontDesc::new(FontFamily::Name(FAMILY), size, weight)
                        .color(&colour(ink, 1.0))
                        .pos(Pos::new(anchor, VPos::Center));
                    backend.draw_text(text, &style, fine((at.0 + align * width, at.1)))?;
                }
            }
        }
        backend.present()
    }

    pub fn svg(&self, theme: Theme) -> String {
        let mut svg = String::new();
        let (width, height) = fine(self.size);
        let mut backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        // Writing to a string cannot fail.
        let _ = self.paint(&mut backend, theme, SVG_FONT_FACTOR);
        drop(backend);
        let (shown_width, shown_height) = self.size;
        svg.replacen(
            &format!(r#"width="{width}" height="{height}""#),
            &format!(r#"width="{shown_width}" height="{shown_height}" stroke-linejoin="round""#),
            1,
        )
    }
}
