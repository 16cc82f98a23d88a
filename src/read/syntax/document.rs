//! One input whose format is known, and whose rows are yet to be read.

use super::cell::is_text;
use super::format::{Cursor, Format};
use super::header::Header;
use super::layout::{Doubt, Hints, Layout, Likelihood, Origin, Sink, Skip};
use super::list::List;
use super::records::Records;
use super::row::{Row, bare};
use super::text::{self, head};
use super::{by_row, json, sniff, tools, units};
use crate::read::error::ReadError;
use crate::read::options::{HeaderChoice, InputFacts, MAX_COLUMNS, TableOptions};
use memchr::memchr_iter;

/// The text that one step reads.
const STEP_BYTES: usize = 1 << 20;

pub struct Document {
    pub layout: Layout,
    body: Body,
}

enum Body {
    Records(Records),
    Lines(Lines),
}

struct Lines {
    text: String,
    format: Format,
    /// Why the lines before the cursor's start are not looked at.
    preamble: Option<Skip>,
    cursor: Cursor,
    /// The rows that are yet to come before the data, last first.
    above: Vec<Skip>,
    /// The header's cells, which files that were joined repeat.
    header: Vec<String>,
}

impl Document {
    pub fn new(
        utf8: Vec<u8>,
        input: &InputFacts,
        options: &TableOptions,
    ) -> Result<Self, ReadError> {
        let mut text = text::from_utf8(utf8)?;
        text::check_is_data(head(&text))?;
        if input.stored.is_none() {
            if let Some(document) = Self::of_records(&text)? {
                return Ok(document);
            }
            tools::printed::check_is_whole(&mut text)?;
        }
        Self::of_lines(text, input, options)
    }

    fn of_records(text: &str) -> Result<Option<Self>, ReadError> {
        let (origin, output) = if json::opens(text) {
            let unit = units::find(text, false);
            let bare = unit.map(|unit| units::remove(text, unit, false));
            let output = json::with_documents(bare.as_deref().unwrap_or(text), |documents| {
                tools::from_json(documents).unwrap_or_else(|| {
                    let records = json::records(documents)?;
                    Ok(tools::Output { records, hints: Hints::default(), unit })
                })
            })?;
            (Origin::Json, Some(output))
        } else {
            (Origin::Text, tools::from_text(text).transpose()?)
        };
        Ok(output.map(|output| Self::of_output(origin, output)))
    }

    fn of_output(origin: Origin, tools::Output { records, hints, unit }: tools::Output) -> Self {
        let layout = Layout { hints, unit, ..Layout::new(origin, records.names.clone(), true) };
        Self { layout, body: Body::Records(records) }
    }

    fn of_lines(
        mut text: String,
        input: &InputFacts,
        options: &TableOptions,
    ) -> Result<Self, ReadError> {
        let origin = if input.stored.is_some() { Origin::Sheet } else { Origin::Text };
        // A statistics package's table has its names in the first row.
        let is_dataset = input.stored.as_ref().is_some_and(|stored| stored.sheet.is_none());
        let wanted = options.header.or(is_dataset.then_some(HeaderChoice::Line(1)));
        let (preamble, lines) = match wanted {
            Some(HeaderChoice::Line(line)) => (Skip::Title, line.saturating_sub(1)),
            _ => match List::titles(head(&text)) {
                0 => (Skip::Comment, text::opening_comments(&text)),
                titles => (Skip::Title, titles),
            },
        };
        let start =
            |text: &str| text.split_inclusive('\n').take(lines).map(str::len).sum::<usize>();
        let guess = |text: &str| format_of(head(&text[start(text)..]), origin, wanted, options);
        let (mut format, mut doubt) = guess(&text);
        let spaced = matches!(format, Format::Spaced(_));
        let unit = units::find(&text[start(&text)..], spaced);
        if let Some(unit) = unit {
            text = units::remove(&text, unit, spaced);
            (format, doubt) = guess(&text);
        }
        let cursor = Cursor::at(start(&text), lines);
        let rows = format.first_rows(head(&text[cursor.offset..]));
        if let (Some(HeaderChoice::Line(line)), []) = (wanted, &rows[..]) {
            return Err(ReadError::NoLine(line));
        }
        let given = |names: &[&str]| Header {
            names: names.iter().map(|&name| name.to_owned()).collect(),
            ..Header::default()
        };
        let mut header = match &format {
            Format::List(list) if list.named => given(&["group", "value"]),
            Format::List(list) if list.code => given(&["value"]),
            _ => Header::find(&rows, wanted),
        };
        let all_rows = || format.rows(&text, cursor.clone());
        if let Some(output) = tools::from_table(&header.names, &rows[header.skip..], &all_rows) {
            return Ok(Self::of_output(origin, output?));
        }
        let hints = tools::amend(&mut header, &rows);
        if header.names.len() > MAX_COLUMNS {
            return Err(ReadError::TooManyColumns);
        }
        let role = |row: &Row| match &header.row {
            // What follows the header, such as a row of units, is more of it.
            Some(names) if names.line <= row.line => Skip::Header,
            _ => Skip::Title,
        };
        let above = rows[..header.skip].iter().map(role).rev().collect();
        let worded = header.row.iter().filter(|row| row.cells().any(is_text));
        let cells = worded.flat_map(|row| &row.fields).map(|&cell| cell.to_owned()).collect();
        let layout = Layout {
            list: if let Format::List(list) = format { Some(list) } else { None },
            delimiter: if let Format::Delimited(byte) = format { Some(byte) } else { None },
            doubt: doubt.or(header.is_in_doubt.then_some(Doubt::Header)),
            unit,
            hints,
            ..Layout::new(origin, header.names, header.row.is_some())
        };
        let lines = Lines { text, format, preamble: Some(preamble), cursor, above, header: cells };
        Ok(Self { layout, body: Body::Lines(lines) })
    }

    /// Whether there are several columns or groups. Bare numbers between spaces are one sample.
    pub fn is_table(&self) -> bool {
        let Body::Lines(Lines { text, format, .. }) = &self.body else { return true };
        let rows = format.first_rows(head(text));
        match format {
            Format::List(list) => {
                let rows = format.rows(text, Cursor::default()).unwrap_or_default();
                let mut names =
                    rows.iter().filter(|row| row.fields.len() > 1).map(|row| row.cell(0));
                list.named && names.next().is_some_and(|first| names.any(|name| name != first))
            }
            Format::Delimited(b'\t') => self.layout.names.len() > 1,
            _ => self.layout.names.len() > 1 && rows.iter().any(|row| row.cells().any(is_text)),
        }
    }

    /// About how many rows there are, if nearly every column has a cell in each.
    pub fn dense_rows(&self) -> usize {
        let Body::Lines(Lines { text, .. }) = &self.body else { return 0 };
        let head = head(text);
        let rows = (memchr_iter(b'\n', head.as_bytes()).count() + 1) as f64 * text.len() as f64
            / head.len() as f64;
        (rows as usize).min(text.len() / self.layout.names.len().max(1))
    }

    /// Sends on the next rows, and returns the share that is done.
    pub fn advance(&mut self, sink: &mut impl Sink) -> Result<f64, ReadError> {
        match &mut self.body {
            Body::Records(records) => records.pour(sink).map(|()| 1.0),
            Body::Lines(lines) => lines.advance(self.layout.names.len(), sink),
        }
    }
}

impl Lines {
    fn advance(&mut self, width: usize, sink: &mut impl Sink) -> Result<f64, ReadError> {
        let Self { text, format, preamble, cursor, above, header } = self;
        if let Some(why) = preamble.take() {
            let lines = text[..cursor.offset].lines().zip(1..).filter(|it| !it.0.trim().is_empty());
            lines.for_each(|(text, line)| sink.skip(&Row { line, fields: vec![text] }, why));
        }
        format.scan(text, cursor, STEP_BYTES, &mut |row| {
            let why = match above.pop() {
                Some(why) => why,
                None if row.fields == *header => Skip::Header,
                None if row.is_comment(width) => Skip::Comment,
                None if format.is_misaligned(row, width) => Skip::Misaligned,
                None => {
                    let cells = row.fields[..width.min(row.fields.len())].iter();
                    return sink.row(row.line, cells.map(|field| bare(field)).enumerate());
                }
            };
            sink.skip(row, why);
            Ok(())
        })?;
        Ok(if cursor.offset < text.len() { cursor.offset as f64 / text.len() as f64 } else { 1.0 })
    }
}

fn format_of(
    head: &str,
    origin: Origin,
    header: Option<HeaderChoice>,
    options: &TableOptions,
) -> (Format, Option<Doubt>) {
    let table = || match origin {
        Origin::Sheet => Format::Delimited(b'\t'),
        _ => sniff::format(head, options.separator),
    };
    let is_told =
        options.separator.is_some() || header.is_some_and(|it| it != HeaderChoice::Present(false));
    if is_told && options.by_row != Some(true) {
        return (table(), None);
    }
    if let Some(list) = List::evident(head).filter(|list| !list.code || origin == Origin::Text) {
        return (Format::List(list), None);
    }
    let Some((list, lines)) = List::by_row(head) else { return (table(), None) };
    match options.by_row.map_or_else(|| by_row::are_groups(&lines), Likelihood::from) {
        Likelihood::Yes => (Format::List(list), None),
        Likelihood::Even => (table(), Some(Doubt::ByRow)),
        Likelihood::No => (table(), None),
    }
}
