//! What one cell holds: a number as people write it, a missing value, or text.

use crate::data::group::Side;
use crate::read::options::Mark;
use crate::read::words::{is_one_of, narrow};

const MISSING: &str = "na n/a n.a. n.a nan -nan null none nil missing . .. - -- – — ? \\n \
    <na> <null> (null) nat np.nan undefined k.a. #n/a #na #nv #n/d #n/b #div/0! #value! #num! \
    #ref! #name? #null! #wert! #zahl!";
const INFINITE: &str = "inf infinity ∞ np.inf";
/// What instruments and laboratories write for a value beyond their range.
const ABOVE: &str = "over ovrflw overflow ovfl tntc aloq >loq >uloq >ulq >max saturated";
const BELOW: &str = "nd n.d. n.d under underflow bdl bld blq bql bloq <lod <loq <lloq <dl <mdl <rl \
    <min undetected";
/// The unit of a number that is written as `m:ss` or `h:mm:ss`. Its value is in seconds.
pub const DURATION: &str = "m:ss";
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
    /// A value that is known only to lie beyond a limit, which the cell may state.
    Beyond(Side, Option<Number>),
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
    /// With a decimal point, if that fits.
    #[inline]
    pub fn likeliest(self) -> f64 {
        self.point.or(self.comma).unwrap_or_default()
    }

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
        match plain(text).or_else(|| decorated(text)).or_else(|| duration(text)) {
            Some(Number { point, comma, .. }) if point.or(comma).is_some_and(f64::is_infinite) => {
                Self::Infinite
            }
            Some(number) => Self::Number(number),
            None => beyond(text).unwrap_or_else(|| Self::of_word(text)),
        }
    }

    fn of_word(text: &str) -> Self {
        if text.len() > LONGEST_WORD || text.ends_with(|c: char| c.is_ascii_digit()) {
            Self::Text
        } else if is_one_of(text, MISSING) {
            Self::Missing
        } else if is_one_of(text, ABOVE) {
            Self::Beyond(Side::Above, None)
        } else if is_one_of(text, BELOW) {
            Self::Beyond(Side::Below, None)
        } else if is_one_of(signed(text).1, INFINITE) {
            Self::Infinite
        } else {
            Self::Text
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

/// A cell such as `<0.5`, `>= 100` or `< LOD`.
fn beyond(text: &str) -> Option<Cell> {
    let rest = text.strip_prefix(['<', '>', '≤', '≥'])?.trim_start_matches(['=', ' ']);
    let (side, sign) =
        if text.starts_with(['<', '≤']) { (Side::Below, '<') } else { (Side::Above, '>') };
    match plain(rest).or_else(|| decorated(rest)).or_else(|| duration(rest)) {
        Some(limit) => limit.likeliest().is_finite().then_some(Cell::Beyond(side, Some(limit))),
        None => Some(Cell::of_word(&format!("{sign}{rest}"))),
    }
}

/// Whether a cell states a limit, as `<0.5` does.
pub fn is_censored(text: &str) -> bool {
    matches!(Cell::of(text), Cell::Beyond(_, Some(_)))
}

/// `26:55`, `1:02:03` or `1:23.45`, in seconds.
fn duration(text: &str) -> Option<Number> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let sixtieths = |part: &str| (part.len() == 2 && is_digits(part) && part < "60").then_some(());
    let (sign, body) = signed(text);
    let (larger, seconds) = body.rsplit_once(':')?;
    let (seconds, fraction) = seconds.split_once(['.', ',']).unwrap_or((seconds, "0"));
    let (hours, minutes) = match larger.split_once(':') {
        Some((hours, minutes)) => sixtieths(minutes).map(|()| (hours, minutes))?,
        None => ("0", larger),
    };
    sixtieths(seconds).filter(|()| [hours, minutes, fraction].into_iter().all(is_digits))?;
    let number = |part: &str| part.parse::<u32>().ok().map(u64::from);
    let whole = 3600 * number(hours)? + 60 * number(minutes)? + number(seconds)?;
    let value = Some(sign * format!("{whole}.{fraction}").parse::<f64>().ok()?);
    Some(Number { point: value, comma: value, unit: Some(DURATION) })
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
