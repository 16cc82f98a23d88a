//! The small parts of sentences: intervals, units and lists.

use crate::interval::Interval;
use crate::number::{at_resolution, count, short, trimmed};

/// The precision that an interval's width deserves.
pub fn resolution(Interval { median, lower, upper }: Interval) -> f64 {
    let width = upper - lower;
    // An end far out, such as that of a ratio of few events, must not blur the rest.
    let nearer = Some((median - lower).min(upper - median)).filter(|&it| it > width / 1e6);
    let reach = width.min(4.0 * nearer.unwrap_or(width));
    if width > 0.0 { (reach / 10.0).max(median.abs() / 1e9) } else { median / 100.0 }
}

/// The median and the ends.
pub fn figures(interval: Interval) -> [String; 3] {
    [interval.median, interval.lower, interval.upper]
        .map(|x| at_resolution(x, resolution(interval)))
}

/// "5.9 mm (4.1 to 7.7)". `unit` begins with its space, if it takes one.
pub fn bracketed(interval: Interval, unit: &str) -> String {
    let [median, lower, upper] = figures(interval);
    if interval.lower == interval.upper {
        return format!("{}{unit}", trimmed(median));
    }
    format!("{median}{unit} ({lower} to {upper})")
}

/// `interval` under a monotone function.
pub fn mapped(interval: Interval, map: impl Fn(f64) -> f64) -> Interval {
    let (from, to) = (map(interval.lower), map(interval.upper));
    Interval { median: map(interval.median), lower: from.min(to), upper: from.max(to) }
}

/// A share, or a difference of shares, in percent.
pub fn in_percent(shares: Interval) -> Interval {
    mapped(shares, |share| 100.0 * share)
}

/// A ratio, as a change in percent.
pub fn percent_change(ratio: Interval) -> Interval {
    mapped(ratio, |ratio| 100.0 * (ratio - 1.0))
}

/// The unit at the end of an axis label such as "Mass (g)" or "Time [ms]"; else nothing.
pub fn unit_of(label: &str) -> &str {
    let inner = label.trim_end().strip_suffix([')', ']']).and_then(|it| it.rsplit_once(['(', '[']));
    let is_unit = |unit: &&str| {
        unit.chars().count() <= 10
            && !unit.contains(char::is_whitespace)
            && !unit.starts_with(|first: char| first.is_ascii_digit())
    };
    inner.map(|(_, unit)| unit).filter(is_unit).unwrap_or_default()
}

/// "median" or "99th percentile".
pub fn quantile_name(level: f64) -> String {
    let number = short(100.0 * level, 6);
    let suffix = match number.as_bytes() {
        b"50" => return "median".into(),
        [.., b'1', _] => "th",
        [.., b'1'] => "st",
        [.., b'2'] => "nd",
        [.., b'3'] => "rd",
        _ => "th",
    };
    format!("{number}{suffix} percentile")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "1 mouse" or "8 mice".
pub fn counted(n: usize, noun: &str) -> String {
    let plural = match noun {
        _ if n == 1 => noun.to_owned(),
        "mouse" => "mice".into(),
        "child" => "children".into(),
        "person" => "people".into(),
        "man" | "woman" => noun.replace("an", "en"),
        "larva" => "larvae".into(),
        "fish" | "sheep" | "deer" | "species" | "series" => noun.into(),
        _ => match noun.as_bytes() {
            [.., b's' | b'x'] | [.., b'c' | b's', b'h'] => format!("{noun}es"),
            [.., before, b'y'] if !b"aeiou".contains(before) => {
                format!("{}ies", &noun[..noun.len() - 1])
            }
            _ => format!("{noun}s"),
        },
    };
    format!("{} {plural}", count(n))
}
