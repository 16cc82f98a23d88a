//! A small plotting layer. A [`Plot`] says what to show, in data units. [`Plot::layout`] turns it
//! into a [`Scene`] of shapes in pixels, which any plotters backend paints.

mod axis;
mod curves;
mod geometry;
mod labels;
mod layout;
mod marks;
mod painter;
mod readout;
mod scene;
mod theme;

pub use axis::{Axis, Tick, Ticks, extent};
pub use geometry::{Rect, jitter};
pub use readout::{Readout, ReadoutRow};
pub use scene::{FINE, Font, Scene, Shape, TextWidth, estimate_width};
pub use theme::{COLOURS, Ink, Theme};

use crate::interval::Interval;

#[derive(Clone, Debug, Default)]
pub struct Plot {
    /// Drawn in exports only.
    pub title: String,
    /// The chart in words, for those who cannot see it.
    pub description: String,
    /// Small print under the chart.
    pub caption: String,
    pub x: Axis,
    pub y: Axis,
    /// A second scale for `x`, along the top. It has the range of `x`.
    pub top: Option<Axis>,
    /// Turns a value of `x` into the heading of a read-out, where the plain value will not do.
    pub heading: Option<fn(f64) -> String>,
    /// Drawn in order, the last on top.
    pub curves: Vec<Curve>,
    pub marks: Vec<Mark>,
    /// Rows of raw values under the curves.
    pub strips: Vec<Strip>,
    pub legend: Vec<Key>,
    /// Texts at values of `y`, right of the frame. A narrow chart leaves them out.
    pub column: Vec<Tick>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Line,
    Dashed,
    /// A dot for each point, with the band as whiskers.
    Dots,
    /// A bar for each point, one unit of `x` apart.
    Bars,
}

/// Points with ascending `x`. Whatever lies outside the axes is clipped.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    /// A curve with a name appears in read-outs.
    pub name: String,
    /// Whether to write the name beside the curve.
    pub labelled: bool,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// The lower and the upper edge.
    pub band: Option<(Vec<f64>, Vec<f64>)>,
    /// The opacity of the area between the curve and zero.
    pub fill: f64,
    pub ink: Ink,
    pub style: Style,
    /// In pixels.
    pub width: f64,
    pub opacity: f64,
}

impl Curve {
    pub fn new(x: &[f64], y: &[f64], ink: Ink) -> Self {
        Self { x: x.to_vec(), y: y.to_vec(), ink, width: 2.25, opacity: 1.0, ..Self::default() }
    }

    /// Names it in read-outs.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Names it in read-outs and on the chart.
    pub fn labelled(self, name: impl Into<String>) -> Self {
        Self { labelled: true, ..self.named(name) }
    }

    pub fn with_band(self, lower: &[f64], upper: &[f64]) -> Self {
        Self { band: Some((lower.to_vec(), upper.to_vec())), ..self }
    }
}

#[derive(Clone, Debug)]
pub enum Mark {
    /// A tinted range of `x`, behind the curves.
    Span { from: f64, to: f64, ink: Ink },
    /// A horizontal line, behind the curves.
    Level { y: f64, label: String },
    /// A vertical line, behind the curves.
    Upright { x: f64, label: String },
    /// A filled polygon, behind the curves.
    Area { points: Vec<(f64, f64)>, ink: Ink, opacity: f64 },
    /// A straight line, behind the curves.
    Segment { from: (f64, f64), to: (f64, f64), ink: Ink, opacity: f64 },
    /// Raw values, behind the curves.
    Cloud { points: Vec<(f64, f64)>, ink: Ink },
    /// A dot that stands out, with its radius in pixels.
    Dot { at: (f64, f64), radius: f64, ink: Ink },
    /// An interval of `x`, with a dot of that radius. An arrowhead says that it leaves the frame.
    Whisker { y: f64, x: Interval, radius: f64, ink: Ink },
    /// A text with the fraction `align` of its width to the left of `at`, kept within the frame.
    Text { at: (f64, f64), text: String, align: f64, font: Font, ink: Ink },
    /// A vertical line to drag, with a labelled dot at height `y`.
    Marker { x: f64, y: f64, ink: Ink, label: String },
    /// A share held by one value. Its height is that share of the chart's, whatever the `y` axis.
    Stem { x: f64, share: f64, ink: Ink, label: String },
}

#[derive(Clone, Debug)]
pub struct Strip {
    pub x: Vec<f64>,
    pub ink: Ink,
    /// Tied values are scattered over this width, in data units.
    pub scatter: f64,
}

/// An entry of the legend.
#[derive(Clone, Debug)]
pub struct Key {
    pub label: String,
    pub ink: Ink,
    pub dashed: bool,
}

impl Key {
    pub fn new(label: impl Into<String>, ink: Ink) -> Self {
        Self { label: label.into(), ink, dashed: ink.is_dashed() }
    }
}
