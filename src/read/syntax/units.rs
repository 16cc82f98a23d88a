//! What numbers are measured in: the unit of `12 ms`, and the signs of `12%` and `$12`.

use super::cell::DURATION;
use crate::read::label::FEW_LABELS;
use crate::read::words::is_one_of;

/// Units that could be nothing else, even in a cell by themselves.
pub const UNITS: &str = "kg mg µg km cm mm µm nm ms sec min ml °C kPa mmHg Hz mV years";
/// These are units only after a number.
const SUFFIXES: &str = "s h g m ns us µs μs mL kB KB MB GB days";
/// These are known only in headings.
const OTHERS: &str =
    "lb lbs oz in inch inches ft mi mph l usd eur gbp seconds minutes hours months";
const EXAMINED_BYTES: usize = 1 << 14;

fn all() -> impl Iterator<Item = &'static str> {
    UNITS.split(' ').chain(SUFFIXES.split(' '))
}

fn named(cell: &str) -> Option<&'static str> {
    all().find(|&unit| unit == cell)
}

/// Whether what a heading has in brackets is a unit, as `lb` and `mg/dL` are and `men` is not.
pub fn is_unit(text: &str) -> bool {
    named(text).is_some()
        || text.contains(['/', '°', '%', '$', '€', '£'])
        || is_one_of(text, OTHERS)
}

/// The units that a column with these distinct cells gives to the column before it, if it does.
/// Letters alone, such as `m` and `s`, may as well be codes.
pub fn of_column<'a>(levels: impl Iterator<Item = &'a str>) -> Option<Vec<&'static str>> {
    let units: Option<Vec<&str>> = levels.map(named).collect();
    units.filter(|units| units.len() == 1 || units.iter().any(|unit| unit.len() > 1))
}

/// Whether a cell starts with a number and a unit, as `1.2 s` and `1m30s` do.
pub fn has_unit(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    text.starts_with(|c: char| c.is_ascii_digit()) && word.and_then(named).is_some()
}

/// Each place where `unit` follows a number, with that number's digits. A space may come between
/// them, unless spaces set the columns apart.
fn places<'a>(
    text: &'a str,
    unit: &'a str,
    spaced: bool,
) -> impl Iterator<Item = (usize, &'a str)> {
    text.match_indices(unit).filter_map(move |(at, _)| {
        let (before, after) = (&text[..at], &text[at + unit.len()..]);
        let before = before.strip_suffix([' ', '\u{a0}']).filter(|_| !spaced).unwrap_or(before);
        let rest = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_word = |c: char| c.is_alphanumeric() || c == '/' || c == '_';
        let is_measure = before.ends_with(|c: char| c.is_ascii_digit())
            && !rest.ends_with(is_word)
            && !after.starts_with(is_word);
        is_measure.then(|| (at, &before[rest.len()..]))
    })
}

/// The unit that the text's measurements carry, if they do. Labels such as the doses `10 mg` and
/// `20 mg` are told from measurements by standing beside other numbers, and by being few or in
/// order.
pub fn find(text: &str, spaced: bool) -> Option<&'static str> {
    let head = &text[..text.floor_char_boundary(EXAMINED_BYTES)];
    let unit = all().max_by_key(|unit| places(head, unit, spaced).count())?;
    let (mut distinct, mut measures, mut falls, mut previous) = (Vec::new(), 0, 0, 0.0);
    for (_, number) in places(head, unit, spaced) {
        let number: f64 = number.parse().unwrap_or(previous);
        (measures, falls, previous) =
            (measures + 1, falls + usize::from(number < previous), number);
        if distinct.len() <= FEW_LABELS && !distinct.contains(&number) {
            distinct.push(number);
        }
    }
    let ends_number =
        |pair: &&[u8]| pair[0].is_ascii_digit() && !matches!(pair[1], b'0'..=b'9' | b'.');
    let numbers = head.as_bytes().windows(2).filter(ends_number).count();
    (distinct.len() > FEW_LABELS && 5 * falls > measures || 3 * measures > 2 * numbers)
        .then_some(unit)
}

/// The text without `unit` after its numbers. Aligned columns stay aligned.
pub fn remove(text: &str, unit: &str, spaced: bool) -> String {
    let (mut plain, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, _) in places(text, unit, spaced) {
        plain.push_str(&text[copied..at]);
        plain.extend(unit.chars().map(|_| ' '));
        copied = at + unit.len();
    }
    plain + &text[copied..]
}

/// One spelling for the signs and units that mean the same.
pub fn usual(unit: &str) -> &str {
    match unit {
        "USD" | "US$" => "$",
        "EUR" => "€",
        "GBP" => "£",
        "￥" => "¥",
        "kr." => "kr",
        "sec" | DURATION => "s",
        "us" | "μs" => "µs",
        "mL" => "ml",
        unit => unit,
    }
}
