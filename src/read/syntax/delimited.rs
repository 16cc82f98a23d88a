//! Cells between delimiters, quoted as in RFC 4180.
//!
//! Unlike a general CSV parser this copies nothing, and does not let a stray quotation mark swallow
//! rows.

use super::cell::is_number;
use super::row::Row;
use crate::read::error::ReadError;
use wide::u8x16;

const BLOCK: usize = 16;

pub struct Splitter<'a> {
    text: &'a str,
    delimiter: u8,
    /// Where the next cell starts.
    offset: usize,
    /// A bit for each delimiter or line end from `offset` on, in the block that starts at `block`.
    ends: u32,
    block: usize,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, delimiter: u8, offset: usize) -> Self {
        let mut splitter = Self { text, delimiter, offset, ends: 0, block: 0 };
        splitter.load(offset);
        splitter
    }

    pub fn offset(&self) -> usize {
        self.offset.min(self.text.len())
    }

    /// The text is taken to be followed by line ends.
    #[inline(always)]
    fn load(&mut self, start: usize) {
        let rest = self.text.as_bytes().get(start..).unwrap_or_default();
        let bytes = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [b'\n'; BLOCK];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let is = |byte| u8x16::from_array(bytes).simd_eq(u8x16::splat(byte));
        (self.block, self.ends) = (start, (is(self.delimiter) | is(b'\n')).to_bitmask());
    }

    #[inline(always)]
    fn next_end(&mut self) -> usize {
        while self.ends == 0 {
            self.load(self.block + BLOCK);
        }
        let end = self.block + self.ends.trailing_zeros() as usize;
        self.ends &= self.ends - 1;
        end
    }

    /// Fills the row, and returns how many lines it has.
    #[inline(always)]
    pub fn next_row(&mut self, row: &mut Row<'a>) -> Result<usize, ReadError> {
        let (bytes, row_start, mut lines) = (self.text.as_bytes(), self.offset, 1);
        row.fields.clear();
        loop {
            let (start, mut end) = (self.offset, self.next_end());
            let mut field = &self.text[start..end];
            if bytes.get(start) == Some(&b'"') && !self.is_ditto(row_start, start, end) {
                field = self.quoted(start, &mut end, row.line, &mut lines)?;
            }
            row.fields.push(field);
            self.offset = end + 1;
            if bytes.get(end).is_none_or(|&byte| byte == b'\n') {
                return Ok(lines);
            }
        }
    }

    /// The cell that opens with a quotation mark at `start`, in the row that starts on `line`. It
    /// moves `end` past the closing mark, and adds to the row's `lines`.
    #[inline(never)]
    fn quoted(
        &mut self,
        start: usize,
        end: &mut usize,
        line: usize,
        lines: &mut usize,
    ) -> Result<&'a str, ReadError> {
        let (text, bytes, before) = (self.text, self.text.as_bytes(), *lines);
        let close = closing_quote(bytes, start).ok_or(ReadError::OpenQuote(line))?;
        while *end < close {
            *lines += usize::from(bytes[*end] == b'\n');
            *end = self.next_end();
        }
        let is_tidy = close + 1 == *end || text[close + 1..*end].trim().is_empty();
        if *lines > before && (!is_tidy || hides_rows(&text[start..close])) {
            return Err(ReadError::OpenQuote(line + before - 1));
        }
        Ok(if is_tidy { &text[start + 1..close] } else { &text[start..*end] })
    }

    /// The number of delimiters on each line from an offset on.
    fn widths(&self, text: &str) -> impl Iterator<Item = usize> {
        text.lines().map(|line| line.bytes().filter(|&byte| byte == self.delimiter).count())
    }

    /// A quotation mark by itself, which nothing on its line closes, in a row as wide as the next.
    fn is_ditto(&self, row_start: usize, start: usize, end: usize) -> bool {
        if end != start + 1
            || self.text[end..].split('\n').next().is_some_and(|it| it.contains('"'))
        {
            return false;
        }
        let mut widths = self.widths(&self.text[row_start..]);
        let own = widths.next();
        widths.next().is_none_or(|next| Some(next) == own)
    }
}

/// Whether a quoted cell of several lines holds whole rows, between two stray quotation marks.
fn hides_rows(cell: &str) -> bool {
    let lines: Vec<&str> = cell.lines().collect();
    let [_, inner @ .., _] = &lines[..] else { return false };
    let are_rows = |delimiter: char| {
        let has_number = |line: &&str| line.split(delimiter).any(is_number);
        let width = |line: &&str| line.matches(delimiter).count();
        inner.iter().all(|line| width(line) > 0 && width(line) == width(&inner[0]))
            && inner.iter().any(has_number)
    };
    [',', ';', '\t', '|'].into_iter().any(are_rows)
}

fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += bytes[at..].iter().position(|&byte| byte == b'"')?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}
