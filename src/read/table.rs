//! One input as a table: its text, its format and its header.

use super::cell::{Cell, Number};
use super::error::ReadError;
use super::header::Header;
use super::list::List;
use super::options::{MAX_COLUMNS, TableOptions};
use super::rows::{Cursor, Format, Row, Visit};
use super::{json, label, sniff, units, words};

/// Formats and headers are guessed from this much text.
const HEAD_BYTES: usize = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Text,
    /// A sheet, written with tabs.
    Sheet,
    Json,
}

pub struct Table {
    text: String,
    pub origin: Origin,
    pub format: Format,
    pub header: Header,
    /// The unit that was taken off the numbers.
    pub unit: Option<&'static str>,
}

/// How far a pass over a table has come.
#[derive(Default)]
pub struct Pass {
    cursor: Cursor,
    rows: usize,
    pub comments: usize,
}

impl Table {
    /// Takes text whose lines end in `\n`.
    pub fn new(
        mut text: String,
        mut origin: Origin,
        options: &TableOptions,
    ) -> Result<Self, ReadError> {
        check_is_data(head(&text))?;
        if let Some(table) =
            (origin == Origin::Text).then(|| json::table(&text)).transpose()?.flatten()
        {
            (text, origin) = (table, Origin::Json);
        }
        let mut format = format_of(head(&text), origin, options);
        let spaced = matches!(format, Format::Spaced(_));
        let unit = units::find(&text, spaced);
        if let Some(unit) = unit {
            text = units::remove(&text, unit, spaced);
            format = format_of(head(&text), origin, options);
        }
        let rows = format.first_rows(head(&text));
        let header = match (&format, origin) {
            (Format::List(list), _) if list.named => Header::given(&["group", "value"], None),
            (Format::List(list), _) if list.code => Header::given(&["value"], None),
            (_, Origin::Json) if !rows.is_empty() => {
                Header::given(&rows[0].cells().collect::<Vec<_>>(), Some(&rows[0]))
            }
            _ => Header::find(&rows, options.header),
        };
        if header.names.len() > MAX_COLUMNS {
            return Err(ReadError::TooManyColumns);
        }
        Ok(Self { text, origin, format, header, unit })
    }

    /// Visits the data rows in the next `bytes`, and returns the share of the text that is done.
    pub fn advance(&self, pass: &mut Pass, bytes: usize, visit: Visit) -> Result<f64, ReadError> {
        let Pass { cursor, rows, comments } = pass;
        let header = self.header.row.as_ref().filter(|row| row.cells().any(super::cell::is_text));
        self.format.scan(&self.text, cursor, bytes, &mut |row| {
            *rows += 1;
            // Files that were joined repeat their header.
            if *rows <= self.header.skip || header.is_some_and(|header| header.fields == row.fields)
            {
                return Ok(());
            }
            if self.origin != Origin::Json && row.is_comment(self.header.names.len()) {
                *comments += 1;
                return Ok(());
            }
            visit(row)
        })?;
        Ok(if cursor.offset < self.text.len() {
            cursor.offset as f64 / self.text.len() as f64
        } else {
            1.0
        })
    }

    /// In a sheet or in JSON, `1.204` was stored as a number and cannot be 1204.
    pub fn read(&self, text: &str) -> Cell {
        match Cell::of(text) {
            Cell::Number(number)
                if self.origin != Origin::Text && number.point.is_some() && text.contains('.') =>
            {
                Cell::Number(Number { comma: None, ..number })
            }
            cell => cell,
        }
    }

    /// Whether a row's cells may have slipped into the wrong columns.
    pub fn is_misaligned(&self, row: &Row) -> bool {
        let width = self.header.names.len();
        match &self.format {
            Format::Delimited(b'\t') | Format::List(_) => false,
            Format::Spaced(spans) if spans.is_empty() => row.fields.len() != width,
            _ => row.fields.len() > width && row.width() > width,
        }
    }

    /// A row's line, or in JSON its record's number.
    pub fn line(&self, row: &Row) -> usize {
        row.line - usize::from(self.origin == Origin::Json)
    }

    pub fn column(&self, name: &str) -> Result<usize, ReadError> {
        let names = &self.header.names;
        label::position(names.iter(), name).ok_or_else(|| ReadError::NoColumn {
            name: words::quote(name),
            known: words::quote_all(names),
        })
    }
}

fn format_of(head: &str, origin: Origin, options: &TableOptions) -> Format {
    match origin {
        Origin::Text => sniff::format(head, options.separator),
        Origin::Sheet => List::evident(head)
            .filter(|list| !list.code && options.header.is_none())
            .map_or(Format::Delimited(b'\t'), Format::List),
        Origin::Json => Format::Delimited(b'\t'),
    }
}

fn head(text: &str) -> &str {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    match head.rfind('\n') {
        Some(end) if head.len() < text.len() && end > HEAD_BYTES / 2 => &head[..end],
        _ => head,
    }
}

fn check_is_data(head: &str) -> Result<(), ReadError> {
    let start = head.trim_start();
    let controls = head.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    let opens = |tag: &str| start.get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag));
    if start.is_empty() {
        Err(ReadError::Empty)
    } else if controls > 2 && controls * 20 > head.len() || opens("%PDF") {
        Err(ReadError::Binary)
    } else if ["<!doctype", "<html", "<?xml", "<table"].into_iter().any(opens) {
        Err(ReadError::Markup)
    } else {
        Ok(())
    }
}
