//! What the named curves say at one position.

use super::{Curve, Plot, Rect, Style, Theme, Ticks};
use serde::Serialize;

/// A read-out lists no more curves than this: those drawn on top.
const MAX_ROWS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Readout {
    /// In pixels, as are `top`, `bottom` and each row's `y`.
    pub x: f64,
    pub top: f64,
    pub bottom: f64,
    pub heading: String,
    pub rows: Vec<ReadoutRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ReadoutRow {
    pub name: String,
    pub value: String,
    /// Empty for a curve without a band.
    pub range: String,
    pub colour: String,
    pub y: f64,
}

impl Curve {
    fn is_discrete(&self) -> bool {
        matches!(self.style, Style::Dots | Style::Bars)
    }

    /// `values`, one for each point of the curve, read at `x`.
    fn read(&self, values: &[f64], x: f64) -> Option<f64> {
        if self.is_discrete() {
            return values.get(self.x.iter().position(|at| (at - x).abs() < 0.5)?).copied();
        }
        let i = self.x.partition_point(|&at| at <= x).checked_sub(1)?;
        let (&from, &low) = (self.x.get(i)?, values.get(i)?);
        match (self.x.get(i + 1), values.get(i + 1)) {
            (Some(to), Some(high)) => Some(low + (high - low) * (x - from) / (to - from)),
            _ => (from == x).then_some(low),
        }
    }
}

impl Plot {
    /// The read-out at a fraction of the frame's width. Dots and bars are read at whole numbers.
    pub fn readout(&self, frame: Rect, fraction: f64, theme: Theme) -> Option<Readout> {
        let named: Vec<&Curve> = self.curves.iter().filter(|c| !c.name.is_empty()).collect();
        let x = self.x.value(fraction);
        let x = if named.iter().all(|curve| curve.is_discrete()) { x.round() } else { x };
        let row = |curve: &&Curve| {
            let y = curve.read(&curve.y, x)?;
            let edge = |values| curve.read(values, x).map(|edge| self.y.format(edge));
            let range = curve.band.as_ref().and_then(|(lower, upper)| edge(lower).zip(edge(upper)));
            Some(ReadoutRow {
                name: curve.name.clone(),
                value: self.y.format(y),
                range: range
                    .map(|(lower, upper)| format!("{lower} to {upper}"))
                    .unwrap_or_default(),
                colour: theme.css(curve.ink),
                y: self.pixel(frame, x, y).1.clamp(frame.top, frame.bottom),
            })
        };
        let shown = &named[named.len().saturating_sub(MAX_ROWS)..];
        let rows: Vec<ReadoutRow> = shown.iter().filter_map(row).collect();
        let given = match &self.x.ticks {
            Ticks::Given(ticks) => ticks.iter().find(|tick| tick.value == x),
            _ => None,
        };
        let heading = match (self.heading, given) {
            (Some(heading), _) => heading(x),
            (None, Some(tick)) => tick.label.clone(),
            (None, None) => self.x.format(x),
        };
        let (x, top, bottom) = (frame.x(self.x.fraction(x)), frame.top, frame.bottom);
        (!rows.is_empty()).then_some(Readout { x, top, bottom, heading, rows })
    }
}
