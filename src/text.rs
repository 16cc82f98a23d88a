//! Numbers as they stand in messages and sentences.

/// A value in full, for a message.
pub fn shown(value: f64) -> String {
    if value == 0.0 || (1e-6..1e15).contains(&value.abs()) {
        (value + 0.0).to_string()
    } else {
        format!("{value:e}")
    }
}

/// A probability that never rounds to certainty, nor across the line of a verdict.
pub fn percent(probability: f64) -> String {
    match 100.0 * probability {
        ..1.0 => "under 1%".to_owned(),
        percent if percent > 99.0 => "over 99%".to_owned(),
        percent @ (5.0..5.5 | 94.5..95.0) => format!("{:.1}%", (10.0 * percent).floor() / 10.0),
        percent => format!("{percent:.0}%"),
    }
}

/// A value to so many significant digits.
pub fn rounded(value: f64, digits: usize) -> String {
    shown(format!("{value:.*e}", digits - 1).parse().unwrap_or(value))
}
