//! One column of one input, at four bytes a cell.

use super::dictionary::Dictionary;
use crate::number::shown;
use crate::read::options::Mark;
use crate::read::syntax::cell::{Cell, Number};
use crate::read::syntax::row::unescaped;
use std::ops::Range;

/// A cell. The lowest two bits say what the others are.
///
/// - `WORD`: an index into the column's dictionary.
/// - `SHORT`, `SHORT_COMMA`: a number just as written, with a sign bit, three bits for the number of
///   decimals, and 26 for the digits.
/// - `LONG`: two bits for the mark that fits, and an index into the column's other numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(u32);

const WORD: u32 = 0;
const LONG: u32 = 1;
const SHORT: u32 = 2;
const SHORT_COMMA: u32 = 3;
/// Whole numbers of this many digits, and the powers of ten below, are exact as floats. So their
/// quotient is correctly rounded (Clinger 1990, doi:10.1145/93542.93557).
const EXACT_DIGITS: usize = 15;
const TENS: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// A number with an exponent or many digits.
#[inline(never)]
fn float(text: &str) -> Option<f64> {
    text.parse()
        .ok()
        .filter(|x: &f64| text.ends_with(|c: char| c.is_ascii_digit()) && x.is_finite())
}

impl Code {
    /// The first word of every dictionary.
    pub const BLANK: Self = Self(WORD);

    #[inline]
    pub fn word(self) -> Option<usize> {
        (self.0 & 3 == WORD).then_some((self.0 >> 2) as usize)
    }

    /// A short number's sign, decimals and digits.
    #[inline]
    fn parts(self) -> (f64, usize, u32) {
        (if self.0 & 4 == 0 { 1.0 } else { -1.0 }, (self.0 >> 3 & 7) as usize, self.0 >> 6)
    }
}

/// Rows, a few thousand at a time. V8 optimises a wasm function between its calls, never during one,
/// so one loop over a whole column would run at half speed the first time.
pub fn stretches(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    const ROWS: usize = 4096;
    let end = rows.end;
    rows.step_by(ROWS).map(move |start| start..end.min(start + ROWS))
}

/// The cells from a column's first filled row to its last.
pub struct Column {
    start: usize,
    pub codes: Vec<Code>,
    long: Vec<f64>,
    pub words: Dictionary,
    /// In a sheet or in JSON, `1.204` was stored as a number and cannot be 1204.
    is_stored: bool,
}

impl Column {
    pub fn new(is_stored: bool, rows: usize) -> Self {
        let mut words = Dictionary::default();
        words.intern("");
        Self { start: 0, codes: Vec::with_capacity(rows), long: Vec::new(), words, is_stored }
    }

    /// Sets a cell below those that are set, and returns how many cells the column gained.
    #[inline(always)]
    pub fn put(&mut self, row: usize, text: &str) -> usize {
        let code = match self.plain(text) {
            Some(code) => code,
            // A ditto mark.
            None if matches!(text, "\"" | "〃") => self.code(row.wrapping_sub(1)),
            None => Code((self.words.intern(text) as u32) << 2 | WORD),
        };
        let before = self.codes.len();
        if self.start + before != row {
            self.start = if before == 0 { row } else { self.start };
            self.codes.resize(row - self.start, Code::BLANK);
        }
        self.codes.push(code);
        self.codes.len() - before
    }

    /// The common case: digits, with perhaps a minus, a decimal mark or an exponent.
    #[inline(always)]
    fn plain(&mut self, text: &str) -> Option<Code> {
        let is_negative = text.as_bytes().first() == Some(&b'-');
        let body = &text.as_bytes()[usize::from(is_negative)..];
        let mut digits = 0u64;
        let mut run = |bytes: &[u8]| {
            let mut length = 0;
            while let Some(digit @ 0..10) = bytes.get(length).map(|byte| byte.wrapping_sub(b'0')) {
                digits = digits.wrapping_mul(10).wrapping_add(digit.into());
                length += 1;
            }
            length
        };
        let whole = run(body);
        // `007` is a label that keeps its zeros, and so is a serial number too long for a float.
        if whole == 0 || whole > 1 && body[0] == b'0' || whole > EXACT_DIGITS {
            return None;
        }
        let mark = match body.get(whole) {
            Some(b'.') => Some(Mark::Point),
            Some(b',') => Some(Mark::Comma),
            _ => None,
        };
        let decimals = if mark.is_some() { run(&body[whole + 1..]) } else { 0 };
        if whole + usize::from(decimals > 0) + decimals < body.len()
            || whole + decimals > EXACT_DIGITS
        {
            return float(text).map(|value| self.long(value, mark));
        }
        if digits < 1 << 26 && decimals < 8 {
            let tag = if mark == Some(Mark::Comma) { SHORT_COMMA } else { SHORT };
            let sign = u32::from(is_negative) << 2;
            return Some(Code((digits as u32) << 6 | (decimals as u32) << 3 | sign | tag));
        }
        let size = digits as i64 as f64 / TENS[decimals];
        Some(self.long(if is_negative { -size } else { size }, mark))
    }

    #[inline(always)]
    fn long(&mut self, value: f64, mark: Option<Mark>) -> Code {
        let mark = mark.map_or(0, |mark| 1 + mark as u32);
        self.long.push(value);
        Code((self.long.len() as u32 - 1) << 4 | mark << 2 | LONG)
    }

    /// Forgets the cells from a row on.
    pub fn truncate(&mut self, row: usize) {
        self.codes.truncate(row.saturating_sub(self.start));
        let filled = self.codes.iter().rposition(|&code| code != Code::BLANK);
        self.codes.truncate(filled.map_or(0, |last| last + 1));
    }

    pub fn close(&mut self) {
        self.codes.shrink_to_fit();
        self.long.shrink_to_fit();
        self.words.close();
    }

    pub fn rows(&self) -> Range<usize> {
        self.start..self.start + self.codes.len()
    }

    /// The rows without the missing cells that fill out a short column.
    pub fn unpadded(&self) -> Range<usize> {
        let is_padding = |code: &&Code| matches!(self.cell(**code), Cell::Blank | Cell::Missing);
        self.start..self.rows().end - self.codes.iter().rev().take_while(is_padding).count()
    }

    #[inline]
    pub fn code(&self, row: usize) -> Code {
        self.codes.get(row.wrapping_sub(self.start)).copied().unwrap_or(Code::BLANK)
    }

    /// The same for cells that are written the same.
    #[inline]
    pub fn key(&self, code: Code) -> u64 {
        match code.0 & 3 {
            LONG => self.long[(code.0 >> 4) as usize].to_bits(),
            _ => code.0.into(),
        }
    }

    /// The value of a cell that is no word, if the mark fits it.
    #[inline(always)]
    pub fn value(&self, code: Code, mark: Mark) -> Option<f64> {
        if code.0 & 3 == LONG {
            let own = code.0 >> 2 & 3;
            let fits = own == 0 || own == 1 + mark as u32;
            return fits.then(|| self.long[(code.0 >> 4) as usize]);
        }
        let (sign, decimals, digits) = code.parts();
        let own = if code.0 & 3 == SHORT { Mark::Point } else { Mark::Comma };
        if decimals == 0 || own == mark {
            return Some(sign * f64::from(digits) / TENS[decimals]);
        }
        // Up to three digits, a mark and three more may also be thousands.
        let is_grouped = decimals == 3 && (1000..1_000_000).contains(&digits);
        (is_grouped && !(self.is_stored && own == Mark::Point)).then(|| sign * f64::from(digits))
    }

    #[inline(always)]
    pub fn cell(&self, code: Code) -> Cell {
        match code.word() {
            Some(word) => self.words.cell(word),
            None => {
                let (point, comma) = (self.value(code, Mark::Point), self.value(code, Mark::Comma));
                Cell::Number(Number { point, comma, unit: None })
            }
        }
    }

    /// The cell as it was written, but that a long number loses its final zeros.
    pub fn text(&self, code: Code) -> String {
        let (sign, decimals, digits) = code.parts();
        let (text, has_comma) = match code.0 & 3 {
            WORD => return unescaped(self.words.word((code.0 >> 2) as usize)),
            LONG => {
                (shown(self.long[(code.0 >> 4) as usize]), self.value(code, Mark::Point).is_none())
            }
            tag => (
                format!("{:.decimals$}", sign * f64::from(digits) / TENS[decimals]),
                tag == SHORT_COMMA,
            ),
        };
        if has_comma { text.replace('.', ",") } else { text }
    }
}
