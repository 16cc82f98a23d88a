//! Which format a text has, judged by its first lines.

use super::aligned;
use super::cell::{is_number, is_text};
use super::format::{Cursor, Format};
use super::header::{Header, usual_width};
use super::list::List;
use super::row::Row;
use crate::read::options::Separator;

/// In order of preference, since a comma or a space is often part of a cell.
const SEPARATORS: [Separator; 5] =
    [Separator::Tab, Separator::Semicolon, Separator::Bar, Separator::Comma, Separator::Space];

/// The text as a table with one separator.
struct Trial<'a> {
    separator: Separator,
    format: Format,
    header: Header<'a>,
    body: Vec<Row<'a>>,
}

impl<'a> Trial<'a> {
    fn new(head: &'a str, separator: Separator) -> Self {
        let with = |format: Format| {
            let rows = format.first_rows(head);
            let header = Header::find(&rows, None);
            let is_data = |row: &&Row| !row.is_comment(header.names.len());
            let body = rows[header.skip..].iter().filter(is_data).cloned().collect();
            (Self { separator, format, header, body }, rows)
        };
        let (trial, rows) = with(match separator {
            Separator::Tab => Format::Delimited(b'\t'),
            Separator::Semicolon => Format::Delimited(b';'),
            Separator::Bar => Format::Delimited(b'|'),
            Separator::Comma => Format::Delimited(b','),
            Separator::Space => Format::Spaced(Vec::new()),
        });
        if separator != Separator::Space || trial.regular_share() == 1.0 && trial.is_titled() {
            return trial;
        }
        // The line above the numbers may be a header whose names have spaces, or a title.
        let above = trial.header.skip.checked_sub(1).map(|i| rows[i].clone());
        let with_above: Vec<Row> = above.into_iter().chain(trial.body.iter().cloned()).collect();
        let spans = [&with_above, &trial.body].map(|rows| aligned::spans(head, rows));
        let lined_up = spans.into_iter().map(|spans| with(Format::Spaced(spans)).0);
        lined_up.fold(trial, |best, other| if other.score() > best.score() { other } else { best })
    }

    fn regular_share(&self) -> f64 {
        let width = usual_width(&self.body);
        let is_regular = |row: &&Row| match &self.format {
            Format::Spaced(spans) if spans.is_empty() => row.fields.len() == width,
            _ => row.fields.len() <= width.max(self.header.names.len()),
        };
        self.body.iter().filter(is_regular).count() as f64 / self.body.len().max(1) as f64
    }

    /// Whether a header of several names fits the rows.
    fn is_titled(&self) -> bool {
        let names = self.header.names.len();
        let is_phrase = self.separator == Separator::Comma
            && self
                .header
                .row
                .as_ref()
                .is_some_and(|row| row.fields.iter().skip(1).all(|name| name.starts_with(' ')))
            && !self.body.iter().any(|row| {
                row.fields
                    .iter()
                    .any(|cell| cell.starts_with(' ') || cell.contains('.') || is_text(cell))
            });
        let widest = self.body.iter().map(|row| row.fields.len()).max().unwrap_or(0);
        let is_filled = self.header.row.as_ref().is_some_and(|row| row.fields.len() > 1);
        is_filled
            && !is_phrase
            && usual_width(&self.body) <= names
            && (widest >= names || widest > 1 && self.separator != Separator::Space)
    }

    /// The right separator leaves the most digits in whole numbers, in regular rows under a header.
    fn score(&self) -> f64 {
        let split = self.body.iter().filter(|row| row.fields.len() > 1).count();
        if split == 0 {
            return 0.0;
        }
        let is_titled = self.is_titled();
        let cells = self.body.iter().flat_map(Row::cells);
        let digits: usize = cells.filter(|cell| is_number(cell)).map(str::len).sum();
        // A table of words has no digits to show, so under headings each split row counts as one.
        let (digits, header) = if is_titled { (digits.max(split), 8.0) } else { (digits, 1.0) };
        // A tab is hardly ever part of a cell. But one that separates cells is in the headings too.
        let has_tab = |row: &Row| row.cells().any(|cell| cell.contains('\t'));
        let tabbed = self.body.iter().filter(|row| has_tab(row)).count();
        let may_be_stray = is_titled && !self.header.row.as_ref().is_some_and(has_tab);
        let excused = if may_be_stray { self.body.len() / 2 } else { 0 };
        let header = if tabbed > excused { 0.1 } else { header };
        let spaces = if self.separator == Separator::Space { 0.6 } else { 1.0 };
        (digits as f64 + 0.5) * header * spaces * self.regular_share()
    }

    /// Whether the separator only breaks up a list, or the numbers of a single column.
    fn is_list(&self, head: &str, list: List) -> bool {
        if self.is_titled() {
            return false;
        }
        let rows = &self.body;
        let width = usual_width(rows);
        if self.separator == Separator::Tab && rows.len() > 1 {
            return rows.iter().all(|row| row.width() < 2);
        }
        let has_labels = (0..width.min(100))
            .any(|i| 2 * rows.iter().filter(|row| is_text(row.cell(i))).count() > rows.len());
        let items = Format::List(list).first_rows(head);
        let numbers: Vec<usize> =
            items.iter().filter(|row| is_number(row.cell(0))).map(|row| row.line).collect();
        let is_one_a_line =
            2 * numbers.len() > items.len() && numbers.windows(2).all(|pair| pair[0] < pair[1]);
        let is_wrapped = rows.len() <= width
            || self.regular_share() < 1.0
            || self.separator == Separator::Comma
                && rows.iter().rev().skip(1).all(|row| row.width() < row.fields.len())
            || rows.last().is_some_and(|row| row.fields.len() < width);
        let is_ragged = self.format != Format::Spaced(Vec::new())
            && rows.is_sorted_by(|a, b| a.width() >= b.width())
            && rows.iter().filter(|row| row.width() < rows[0].width()).count() > 1;
        let index = |row: &Row| row.cell(0).parse::<f64>().ok();
        let is_indexed = width == 2
            && rows.len() > 2
            && rows
                .windows(2)
                .take(2)
                .all(|pair| index(&pair[0]).is_some_and(|i| index(&pair[1]) == Some(i + 1.0)));
        let is_padded = is_ragged && rows.iter().all(|row| row.fields.len() == width);
        rows.len() < 2
            || is_one_a_line && !is_padded && !self.header.is_in_doubt
            || !is_ragged && (width < 2 || !has_labels && !is_indexed && is_wrapped)
    }
}

/// Excel's first line `sep=;`.
fn declared(head: &str) -> Option<Format> {
    match head.lines().next()?.trim_matches('"').strip_prefix("sep=")?.as_bytes() {
        &[delimiter] => Some(Format::Delimited(delimiter)),
        _ => None,
    }
}

/// A table whose headings are followed by a stray quotation mark, which reading it will name.
fn cut_off(head: &str) -> Option<Format> {
    b"\t;,".map(Format::Delimited).into_iter().find(|format| {
        let mut is_headed = false;
        let scanned = format.scan(head, &mut Cursor::default(), usize::MAX, &mut |row| {
            is_headed |= row.fields.len() > 1 && row.cells().all(is_text);
            Ok(())
        });
        is_headed && scanned.is_err()
    })
}

pub fn format(head: &str, separator: Option<Separator>) -> Format {
    if let Some(separator) = separator {
        return Trial::new(head, separator).format;
    }
    if let Some(format) = declared(head) {
        return format;
    }
    let list = List::guess(head);
    if !head.trim().contains('\n') {
        return Format::List(list);
    }
    let mut best: Option<(f64, Trial)> = None;
    for separator in SEPARATORS {
        let trial = Trial::new(head, separator);
        let score = trial.score();
        if score > best.as_ref().map_or(0.0, |best| best.0) {
            best = Some((score, trial));
        }
    }
    match best {
        Some((_, trial)) if !trial.is_list(head, list) => trial.format,
        _ => cut_off(head).unwrap_or(Format::List(list)),
    }
}
