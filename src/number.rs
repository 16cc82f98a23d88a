//! Numbers as people read them.

/// A value in full, for a message.
pub fn shown(value: f64) -> String {
    if value == 0.0 || (1e-6..1e15).contains(&value.abs()) {
        (value + 0.0).to_string()
    } else {
        format!("{value:e}")
    }
}

/// `value` to the decimal place of `resolution`, so that values that far apart stay distinct.
pub fn at_resolution(value: f64, resolution: f64) -> String {
    let place = (resolution.abs().log10() + 1e-9).floor();
    if !value.is_finite() || !place.is_finite() {
        return if value == 0.0 { "0".into() } else { "–".into() };
    }
    let rounded = (value / 10f64.powf(place)).round();
    let magnitude = rounded.abs().log10().floor() + place;
    let long = place < -5.0 && magnitude < -3.0 || place >= 6.0 && magnitude >= 7.0;
    let text = if rounded == 0.0 {
        "0".into()
    } else if long || magnitude >= 15.0 {
        format!("{:.*e}", (magnitude - place).clamp(0.0, 15.0) as usize, value)
    } else {
        format!("{:.*}", (-place).clamp(0.0, 20.0) as usize, value)
    };
    text.replace('-', "−")
}

/// At least `digits` significant digits.
pub fn significant(value: f64, digits: i32) -> String {
    at_resolution(value, value / 10f64.powi(digits - 1))
}

/// At most `digits` significant digits, without trailing zeros.
pub fn short(value: f64, digits: i32) -> String {
    trimmed(significant(value, digits))
}

/// A number without the trailing zeros of its decimals.
pub fn trimmed(text: String) -> String {
    let (mantissa, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    if !mantissa.contains('.') {
        return text;
    }
    format!("{}{exponent}", mantissa.trim_end_matches('0').trim_end_matches('.'))
}

/// A share in whole percent.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A share in percent, with digits enough to tell the rarer side: 0.57%, 18.0% or 99.43%.
pub fn rate(share: f64) -> String {
    let rarer = 100.0 * share.min(1.0 - share);
    format!(
        "{}%",
        at_resolution(100.0 * share, if rarer > 0.0 { (rarer / 20.0).min(0.1) } else { 1.0 })
    )
}

/// A probability that never rounds to certainty, nor onto or across the line of a verdict.
pub fn chance_in_words(probability: f64) -> String {
    // Compared as for a verdict, so that the two agree to the last bit.
    let is_open = probability.max(1.0 - probability) < 0.95;
    match 100.0 * probability {
        ..1.0 => "under 1%".to_owned(),
        percent if percent > 99.0 => "over 99%".to_owned(),
        percent @ (..5.5 | 94.5..) if is_open => format!("{:.1}%", percent.clamp(5.1, 94.9)),
        percent => format!("{percent:.0}%"),
    }
}

/// The same, where there is little room.
pub fn chance(probability: f64) -> String {
    chance_in_words(probability).replace("under ", "<").replace("over ", ">")
}

/// A whole number with its thousands marked.
pub fn count(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", count(n / 1000), n % 1000) }
}
