//! Text to rows of cells, a stretch at a time.

use super::aligned::{self, Span};
use super::delimited;
use super::list::List;
use super::row::{Row, Visit};
use crate::read::error::ReadError;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum Format {
    Delimited(u8),
    /// Columns between spaces; with spans, at known places in the line.
    Spaced(Vec<Span>),
    /// Each number is a row.
    List(List),
}

/// How far a text has been read.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub offset: usize,
    pub lines: usize,
    /// Where in the text the list that is being read has its name.
    name: Range<usize>,
}

impl Cursor {
    pub fn at(offset: usize, lines: usize) -> Self {
        Self { offset, lines, name: 0..0 }
    }
}

impl Format {
    /// Visits the rows that start within the next `bytes` of a text whose lines end in `\n`.
    pub fn scan<'a>(
        &self,
        text: &'a str,
        cursor: &mut Cursor,
        bytes: usize,
        visit: Visit<'_, 'a>,
    ) -> Result<(), ReadError> {
        let end = cursor.offset.saturating_add(bytes).min(text.len());
        let mut row = Row::default();
        if let Self::Delimited(delimiter) = *self {
            let mut splitter = delimited::Splitter::new(text, delimiter, cursor.offset);
            while cursor.offset < end {
                row.line = cursor.lines + 1;
                cursor.lines += splitter.next_row(&mut row)?;
                cursor.offset = splitter.offset();
                if !row.is_decoration() {
                    visit(&row)?;
                }
            }
            return Ok(());
        }
        let mut visit = |row: &Row<'a>| if row.is_decoration() { Ok(()) } else { visit(row) };
        let mut name = &text[cursor.name.clone()];
        for line in text[cursor.offset..].split_inclusive('\n') {
            cursor.offset += line.len();
            cursor.lines += 1;
            row.line = cursor.lines;
            if let Self::List(list) = self {
                list.scan_line(line.trim(), &mut name, &mut row, &mut visit)?;
            } else if let Self::Spaced(spans) = self {
                aligned::split(line.trim_end(), spans, &mut row.fields);
                visit(&row)?;
            }
            if cursor.offset >= end {
                break;
            }
        }
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        cursor.name = start..start + name.len();
        Ok(())
    }

    /// All the rows from a cursor on.
    pub fn rows<'a>(&self, text: &'a str, mut cursor: Cursor) -> Result<Vec<Row<'a>>, ReadError> {
        let mut rows = Vec::new();
        self.scan(text, &mut cursor, usize::MAX, &mut |row| {
            rows.push(row.clone());
            Ok(())
        })?;
        Ok(rows)
    }

    /// The first rows, to guess from. A fault in the text ends them, and is met again later.
    pub fn first_rows<'a>(&self, head: &'a str) -> Vec<Row<'a>> {
        const ENOUGH: usize = 400;
        let mut rows = Vec::new();
        let _ = self.scan(head, &mut Cursor::default(), usize::MAX, &mut |row| {
            rows.push(row.clone());
            if rows.len() < ENOUGH { Ok(()) } else { Err(ReadError::TooManyValues) }
        });
        rows
    }

    /// Whether a row's cells may have slipped into the wrong columns.
    #[inline]
    pub fn is_misaligned(&self, row: &Row, width: usize) -> bool {
        match self {
            Self::Delimited(b'\t') | Self::List(_) => false,
            Self::Spaced(spans) if spans.is_empty() => row.fields.len() != width,
            _ => row.fields.len() > width && row.width() > width,
        }
    }
}
