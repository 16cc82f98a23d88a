//! An axis: the map from values to positions, and its ticks.

use crate::number::{at_resolution, percent, short, significant};

#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    pub value: f64,
    pub label: String,
}

#[derive(Clone, Debug, Default)]
pub enum Ticks {
    /// At round numbers.
    #[default]
    Round,
    /// At whole numbers.
    Whole,
    Percent,
    /// These, as far as there is room. The earlier ones have priority.
    Given(Vec<Tick>),
    /// The names of rows, down a `y` axis. The grid then follows `x`.
    Rows(Vec<Tick>),
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub title: String,
    pub range: (f64, f64),
    pub log: bool,
    pub ticks: Ticks,
}

/// The least and the greatest of the finite values; (∞, −∞) if there is none.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.fold((f64::INFINITY, f64::NEG_INFINITY), |(a, b), value| (a.min(value), b.max(value)))
}

impl Axis {
    /// A linear axis. A range without width is widened.
    pub fn new(title: impl Into<String>, (from, to): (f64, f64)) -> Self {
        let range = if !(from.is_finite() && to.is_finite()) {
            (0.0, 1.0)
        } else if from < to {
            (from, to)
        } else {
            let half = if from == 0.0 { 1.0 } else { from.abs() / 2.0 };
            (from - half, from + half)
        };
        Self { title: title.into(), range, ..Self::default() }
    }

    /// Rows from the top down, one unit high each and centred on 0, 1, 2 and so on.
    pub fn rows(names: impl IntoIterator<Item = String>) -> Self {
        let tick = |(row, label)| Tick { value: row as f64, label };
        let ticks: Vec<Tick> = names.into_iter().enumerate().map(tick).collect();
        Self {
            range: (ticks.len() as f64 - 0.5, -0.5),
            ticks: Ticks::Rows(ticks),
            ..Self::default()
        }
    }

    /// With more room at each end, as fractions of the range.
    pub fn padded(self, before: f64, after: f64) -> Self {
        Self { range: (self.value(-before), self.value(1.0 + after)), ..self }
    }

    pub fn with_ticks(self, ticks: Ticks) -> Self {
        Self { ticks, ..self }
    }

    /// Where `value` lies: 0 at the start of the range, 1 at its end.
    pub fn fraction(&self, value: f64) -> f64 {
        let (from, to) = self.range;
        if self.log { (value / from).ln() / (to / from).ln() } else { (value - from) / (to - from) }
    }

    pub fn value(&self, fraction: f64) -> f64 {
        let (from, to) = self.range;
        if self.log { from * (to / from).powf(fraction) } else { from + fraction * (to - from) }
    }

    pub fn contains(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.fraction(value))
    }

    /// A value on this axis, as precise as a position on it.
    pub fn format(&self, value: f64) -> String {
        let width = self.range.1 - self.range.0;
        match &self.ticks {
            Ticks::Percent => percent(value),
            Ticks::Whole => at_resolution(value, 1.0),
            _ if self.log && width > self.range.0 => significant(value, 3),
            _ => at_resolution(value, width / 100.0),
        }
    }

    /// About `count` ticks or fewer, within the range and with distinct labels.
    pub fn ticks(&self, count: usize) -> Vec<Tick> {
        let (from, to) = self.range;
        let mut ticks = match &self.ticks {
            Ticks::Given(ticks) | Ticks::Rows(ticks) => ticks.clone(),
            _ if self.log && to > 8.0 * from => decade_ticks(from, to, count),
            _ => self.even_ticks(count),
        };
        ticks.retain(|tick| self.contains(tick.value));
        ticks.dedup_by(|a, b| a.label == b.label);
        ticks
    }

    fn even_ticks(&self, count: usize) -> Vec<Tick> {
        let (from, to) = self.range;
        let least = if matches!(self.ticks, Ticks::Whole) { 1.0 } else { 0.0 };
        let rough = ((to - from) / count.max(2) as f64).max(least);
        let power = 10f64.powf(rough.log10().floor());
        let multiple = [1.0, 2.0, 5.0].into_iter().find(|m| m * power * 1.3 >= rough);
        let step = multiple.unwrap_or(10.0) * power;
        let first = (from / step - 1e-9).ceil();
        let label = |value| match self.ticks {
            Ticks::Percent => format!("{}%", at_resolution(100.0 * value, 100.0 * step)),
            _ => at_resolution(value, step),
        };
        let values = (0..2 * count + 4).map(|i| (first + i as f64) * step);
        values.map(|value| Tick { value, label: label(value) }).collect()
    }
}

fn decade_ticks(from: f64, to: f64, count: usize) -> Vec<Tick> {
    let per_decade = count.max(2) as f64 / (to / from).log10();
    let multiples: &[f64] = match per_decade {
        5.0.. => &[1.0, 2.0, 3.0, 5.0, 7.0],
        2.6.. => &[1.0, 2.0, 5.0],
        1.6.. => &[1.0, 3.0],
        _ => &[1.0],
    };
    let stride = (1.0 / per_decade).round().max(1.0) as usize;
    let decades = (from.max(1e-300).log10().floor() as i32..=to.log10() as i32).step_by(stride);
    let values = decades.flat_map(|decade| multiples.iter().map(move |m| m * 10f64.powi(decade)));
    values.map(|value| Tick { value, label: short(value, 1) }).collect()
}
