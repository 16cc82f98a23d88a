//! Text to rows of cells, a stretch at a time.

use super::aligned::{self, Span};
use super::cell::is_text;
use super::error::ReadError;
use super::list::List;
use csv::StringRecord;

#[derive(Clone, Debug, PartialEq)]
pub enum Format {
    Delimited(u8),
    /// Columns between spaces; with spans, at known places in the line.
    Spaced(Vec<Span>),
    /// Each number is a row.
    List(List),
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: usize,
    pub fields: StringRecord,
}

/// Text without the spaces and quotes around it.
pub fn bare(text: &str) -> &str {
    if matches!(text.as_bytes(), [b'('..=b'~', .., b'('..=b'~'] | [b'('..=b'~']) {
        return text;
    }
    let text = text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
    });
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [("\"", "\""), ("'", "'"), ("=\"", "\""), ("“", "”")]
        .into_iter()
        .find_map(inside)
        .map_or(text, str::trim)
}

/// Whether a line that starts so is a comment, as `#N/A` is not.
pub fn opens_comment(text: &str) -> bool {
    (text.starts_with('#') || text.starts_with("//") || text.starts_with("% ")) && is_text(text)
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", bare)
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.fields.iter().map(bare)
    }

    /// The number of cells up to the last that is filled.
    pub fn width(&self) -> usize {
        self.fields.len() - self.cells().rev().take_while(|cell| cell.is_empty()).count()
    }

    pub fn text(&self) -> String {
        self.cells().filter(|cell| !cell.is_empty()).take(30).collect::<Vec<_>>().join(" ")
    }

    /// A label such as `#1` starts a row of the table's width, and has no space after the sign.
    pub fn is_comment(&self, width: usize) -> bool {
        let first = self.cell(0);
        opens_comment(first)
            && (width == 1
                || self.fields.len() != width
                || first.len() == 1
                || first.contains("# "))
    }

    /// Empty rows, rules and code fences.
    fn is_decoration(&self) -> bool {
        let is_rule =
            |cell: &str| cell.len() >= 3 && cell.bytes().all(|byte| b"-=:+ ".contains(&byte));
        let mut filled = self.cells().filter(|cell| !cell.is_empty());
        filled
            .next()
            .is_none_or(|first| first.starts_with("```") || is_rule(first) && filled.all(is_rule))
    }
}

/// How far a text has been read.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub offset: usize,
    lines: usize,
    /// The name of the list that is being read.
    name: String,
}

pub type Visit<'a> = &'a mut dyn FnMut(&Row) -> Result<(), ReadError>;

impl Format {
    /// Visits the rows that start within the next `bytes` of a text whose lines end in `\n`.
    pub fn scan(
        &self,
        text: &str,
        cursor: &mut Cursor,
        bytes: usize,
        visit: Visit,
    ) -> Result<(), ReadError> {
        let visit: Visit = &mut |row| if row.is_decoration() { Ok(()) } else { visit(row) };
        let rest = &text[cursor.offset..];
        if let Self::Delimited(delimiter) = *self {
            return scan_delimited(rest, delimiter, cursor, bytes, visit);
        }
        let end = cursor.offset.saturating_add(bytes);
        let mut row = Row::default();
        for line in rest.split_inclusive('\n') {
            cursor.offset += line.len();
            cursor.lines += 1;
            row.line = cursor.lines;
            if let Self::List(list) = self {
                list.scan_line(line.trim(), &mut cursor.name, &mut row, visit)?;
            } else if let Self::Spaced(spans) = self {
                aligned::split(line.trim_end(), spans, &mut row.fields);
                visit(&row)?;
            }
            if cursor.offset >= end {
                break;
            }
        }
        Ok(())
    }

    /// The first rows, to guess from. A fault in the text ends them, and is met again later.
    pub fn first_rows(&self, head: &str) -> Vec<Row> {
        const ENOUGH: usize = 300;
        let mut rows = Vec::new();
        let _ = self.scan(head, &mut Cursor::default(), usize::MAX, &mut |row| {
            rows.push(row.clone());
            if rows.len() < ENOUGH { Ok(()) } else { Err(ReadError::TooManyValues) }
        });
        rows
    }
}

fn scan_delimited(
    text: &str,
    delimiter: u8,
    cursor: &mut Cursor,
    bytes: usize,
    visit: Visit,
) -> Result<(), ReadError> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::Any(b'\n'))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut row = Row::default();
    let (mut start, mut lines) = (0, 0);
    while start < bytes {
        // Text in memory, cut at ASCII bytes, has no way to fail.
        if !reader.read_record(&mut row.fields).unwrap_or(false) {
            start = text.len();
            break;
        }
        let position = reader.position();
        let (end, lines_after) = (position.byte() as usize, position.line() as usize - 1);
        let raw = &text[start..end];
        let empty_lines = raw.bytes().take_while(|&byte| byte == b'\n').count();
        row.line = cursor.lines + lines + empty_lines + 1;
        if lines_after > lines + empty_lines + 1 && has_stray_quote(raw, delimiter) {
            return Err(ReadError::OpenQuote(row.line));
        }
        visit(&row)?;
        (start, lines) = (end, lines_after);
    }
    cursor.offset += start;
    cursor.lines += lines;
    Ok(())
}

/// Whether a record spans lines only because a quote was left open, which would swallow rows.
fn has_stray_quote(record: &str, delimiter: u8) -> bool {
    let pieces: Vec<&str> = record.split('"').collect();
    let follows_well = |after: &&str| {
        after.bytes().next().is_none_or(|byte| [delimiter, b'\n', b' '].contains(&byte))
    };
    pieces.len().is_multiple_of(2) || !pieces.iter().step_by(2).skip(1).all(follows_well)
}
