//! What one cell holds: a number as people write it, a missing value, or text.

use super::options::Mark;
use super::words::{is_one_of, narrow};

const MISSING: &str = "na n/a n.a. n.a nan -nan null none nil missing nd n.d. . .. - -- – — ? \\n \
    <na> <null> (null) nat np.nan undefined k.a. #n/a #na #nv #n/d #n/b #div/0! #value! #num! \
    #ref! #name? #null! #wert! #zahl!";
const INFINITE: &str = "inf infinity ∞ np.inf";
const SIGNS: [&str; 24] = [
    "%", "‰", "R$", "US$", "A$", "C$", "$", "€", "£", "¥", "￥", "₹", "₩", "₽", "₺", "₪", "USD",
    "EUR", "GBP", "CHF", "kr.", "kr", "zł", "Kč",
];
const MINUS: [char; 5] = ['-', '−', '–', '‐', '－'];
const THOUSANDS: [char; 7] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '٬'];
const LONGEST_NUMBER: usize = 64;
/// No word for a missing or infinite value has more bytes.
const LONGEST_WORD: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Blank,
    Missing,
    Infinite,
    Text,
    Number(Number),
}

/// A number under each decimal mark that fits it. At least one does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub point: Option<f64>,
    pub comma: Option<f64>,
    /// A percent or currency sign.
    pub unit: Option<&'static str>,
}

impl Number {
    pub fn with(self, mark: Mark) -> Option<f64> {
        match mark {
            Mark::Point => self.point,
            Mark::Comma => self.comma,
        }
    }

    /// The value, if it is written without a fraction.
    pub fn whole(self) -> Option<f64> {
        self.point.filter(|x| self.point == self.comma && x.fract() == 0.0)
    }
}

impl Cell {
    /// Reads trimmed text.
    pub fn of(text: &str) -> Self {
        if text.is_empty() {
            return Self::Blank;
        }
        match plain(text).or_else(|| decorated(text)) {
            Some(Number { point, comma, .. }) if point.or(comma).is_some_and(f64::is_infinite) => {
                Self::Infinite
            }
            Some(number) => Self::Number(number),
            None if text.len() > LONGEST_WORD => Self::Text,
            None if is_one_of(text, MISSING) => Self::Missing,
            None if is_one_of(signed(text).1, INFINITE) => Self::Infinite,
            None => Self::Text,
        }
    }

    pub fn number(self) -> Option<Number> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

pub fn is_number(text: &str) -> bool {
    Cell::of(text).number().is_some()
}

pub fn is_text(text: &str) -> bool {
    Cell::of(text) == Cell::Text
}

/// The number in a cell that gives only a bound, as `<0.5` does.
pub fn bound_in(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['<', '>', '≤', '≥'])?.trim_start_matches(['=', ' ']);
    is_number(rest).then_some(rest)
}

pub fn is_censored(text: &str) -> bool {
    bound_in(text).is_some()
}

/// How many cells are numbers, and how many are text.
pub fn census<'a>(cells: impl Iterator<Item = &'a str>) -> (usize, usize) {
    cells.fold((0, 0), |(numbers, texts), cell| match Cell::of(cell) {
        Cell::Number(_) => (numbers + 1, texts),
        Cell::Text => (numbers, texts + 1),
        _ => (numbers, texts),
    })
}

/// The common case, as programs write it.
fn plain(text: &str) -> Option<Number> {
    if !text.as_bytes().last()?.is_ascii_digit() {
        return None;
    }
    let point = text.parse().ok();
    point?;
    let comma = match text.bytes().rev().position(|byte| byte == b'.') {
        None => point,
        Some(3) => {
            // Up to three digits, a point and three more may also be thousands.
            let body = signed(text).1;
            let is_grouped = (5..=7).contains(&body.len())
                && !body.starts_with('0')
                && !body.contains(['e', 'E']);
            point.filter(|_| is_grouped).map(|x: f64| (1000.0 * x).round())
        }
        Some(_) => None,
    };
    Some(Number { point, comma, unit: None })
}

fn signed(text: &str) -> (f64, &str) {
    match text.strip_prefix(MINUS) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn without_unit(text: &str) -> (Option<&'static str>, &str) {
    if text.starts_with(|c: char| c.is_ascii_digit())
        && text.ends_with(|c: char| c.is_ascii_digit())
    {
        return (None, text);
    }
    let strip =
        |unit| Some((Some(unit), text.strip_prefix(unit).or(text.strip_suffix(unit))?.trim()));
    let (first, last) = (text.bytes().next(), text.bytes().last());
    let may_fit = |unit: &&str| unit.bytes().next() == first || unit.bytes().last() == last;
    SIGNS.into_iter().filter(may_fit).find_map(strip).unwrap_or((None, text))
}

/// Accounts write a negative number as `(5)` or `5-`.
fn negated(text: &str) -> Option<&str> {
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    bracketed.or(text.strip_prefix(MINUS)).or(text.strip_suffix('-'))
}

fn decorated(text: &str) -> Option<Number> {
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        let is_wide = text.contains(|c| ('０'..='９').contains(&c));
        return is_wide.then(|| decorated(&text.chars().map(narrow).collect::<String>()))?;
    }
    // The sign may stand outside the unit or inside it. An apostrophe marks a number kept as text.
    let text = text.trim_start_matches(['\'', '+']);
    let outer = negated(text);
    let (unit, body) = without_unit(outer.unwrap_or(text));
    let inner = if outer.is_none() { negated(body) } else { None };
    let sign = if outer.or(inner).is_some() { -1.0 } else { 1.0 };
    let body = inner.unwrap_or(body);
    let point = unsigned(body, '.', ',').map(|x| sign * x);
    let comma = unsigned(body, ',', '.').map(|x| sign * x);
    point.or(comma).map(|_| Number { point, comma, unit })
}

/// Digits with a decimal `mark`, and perhaps thousands separators or an exponent.
fn unsigned(text: &str, mark: char, other: char) -> Option<f64> {
    let mut digits = [0; LONGEST_NUMBER];
    let mut length = 0;
    let (mut in_whole, mut in_exponent) = (true, false);
    let mut separator = None;
    for c in text.chars() {
        let byte = match c {
            '0'..='9' => c as u8,
            'e' | 'E' if separator.is_none() => {
                (in_whole, in_exponent) = (false, true);
                b'e'
            }
            '+' if in_exponent => b'+',
            _ if in_exponent && MINUS.contains(&c) => b'-',
            _ if in_whole && c == mark => {
                in_whole = false;
                b'.'
            }
            _ if in_whole && (c == other || THOUSANDS.contains(&c)) => {
                separator = Some(c);
                continue;
            }
            _ => return None,
        };
        *digits.get_mut(length)? = byte;
        length += 1;
    }
    if separator.is_some_and(|c| !is_grouped(text.split(mark).next().unwrap_or(text), c)) {
        return None;
    }
    str::from_utf8(&digits[..length]).ok()?.parse().ok()
}

/// Digits in threes, or as in India: 12,34,567.
fn is_grouped(whole: &str, separator: char) -> bool {
    let fits = |size: usize| {
        let last = whole.matches(separator).count();
        whole.split(separator).enumerate().all(|(i, group)| {
            let sizes = if i == 0 {
                1..=size
            } else if i == last {
                3..=3
            } else {
                size..=size
            };
            sizes.contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    !whole.starts_with('0') && (fits(3) || separator == ',' && fits(2))
}
