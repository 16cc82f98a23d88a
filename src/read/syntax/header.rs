//! Where a table starts, and what its columns are called.

use super::cell::{Cell, census, is_censored, is_number, is_text};
use super::layout::{Likelihood, is_side_note};
use super::numbered;
use super::row::{Row, unescaped};
use super::units::UNITS;
use crate::read::options::{HeaderChoice, MAX_COLUMNS};
use crate::read::words::is_one_of;
use std::collections::BTreeSet;

/// The header is looked for among this many rows.
const MOST_TITLES: usize = 150;

#[derive(Clone, Debug, Default)]
pub struct Header<'a> {
    /// One for each column. Some may be empty, or the same.
    pub names: Vec<String>,
    /// The row that holds the names, if there is one.
    pub row: Option<Row<'a>>,
    /// How many rows come before the data.
    pub skip: usize,
    /// Whether the first row of data may as well be the names.
    pub is_in_doubt: bool,
}

/// The most common number of cells; of two as common, the greater.
pub fn usual_width(rows: &[Row]) -> usize {
    let widths: Vec<usize> = rows.iter().map(|row| row.fields.len()).collect();
    let times = |width| widths.iter().filter(|&&other| other == width).count();
    widths.iter().copied().max_by_key(|&width| (times(width), width)).unwrap_or(0)
}

/// The first rows, and which columns hold numbers in the later of them.
struct Sample<'a> {
    rows: &'a [Row<'a>],
    width: usize,
    numeric: Vec<usize>,
    textual: Vec<usize>,
}

impl<'a> Sample<'a> {
    fn new(rows: &'a [Row<'a>]) -> Self {
        let has_number = |row: &&Row| row.cells().any(is_number);
        let mut data: Vec<Row> = rows.iter().filter(has_number).cloned().collect();
        let width = if data.is_empty() { usual_width(rows) } else { usual_width(&data) };
        data.retain(|row| !row.is_comment(width));
        let columns = data.iter().map(Row::width).max().unwrap_or(0).min(200);
        let (mut numeric, mut textual) = (Vec::new(), Vec::new());
        let middle = data.get(data.len().saturating_sub(1) / 2).map_or(0, |row| row.line);
        let is_later =
            |row: &&Row| row.line >= middle && row.fields.len() >= width && !row.is_comment(width);
        let later: Vec<&Row> = rows
            .iter()
            .filter(is_later)
            .filter(|_| width > 1 && 2 * data.len() <= rows.len())
            .collect();
        let mut follows_gap = false;
        for i in 0..columns {
            let (numbers, texts) = census(data.iter().map(|row| row.cell(i)));
            follows_gap |= !numeric.is_empty() && rows.iter().all(|row| row.cell(i).is_empty());
            if follows_gap && is_side_note(numbers + texts, data.len()) {
                continue;
            }
            // In a table of words, the few rows that have a number do not show what is usual.
            let (later_numbers, later_texts) = census(later.iter().map(|row| row.cell(i)));
            if numbers > texts && (later_numbers > later_texts || later_texts == 0) {
                numeric.push(i);
            } else if texts > 0 {
                textual.push(i);
            }
        }
        Self { rows, width, numeric, textual }
    }

    /// The numbers and the texts that a row has where numbers belong.
    fn census(&self, row: &Row) -> (usize, usize) {
        census(self.numeric.iter().map(|&i| row.cell(i)))
    }

    fn has_known_label(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let is_data = |other: &&Row| self.census(other).0 > 0;
        self.textual.iter().filter(|&&i| !row.cell(i).is_empty()).any(|&i| {
            self.rows[index + 1..].iter().filter(is_data).any(|other| other.cell(i) == row.cell(i))
        })
    }

    /// A first row with words above the numbers is no data, even if another of its words recurs
    /// as a label: `treatment,score` above `treatment,27.8`.
    fn reads_as_names(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let recurs = |&i: &usize| self.rows[index + 1..].iter().any(|it| it.cell(i) == row.cell(i));
        let is_first = self.rows[..index].iter().all(|other| other.width() < row.width());
        let is_word = |i: &&usize| is_text(row.cell(**i));
        is_first
            && matches!(self.census(row), (0, 1..))
            && !self.numeric.iter().filter(is_word).any(recurs)
    }

    fn is_data(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let (numbers, texts) = self.census(row);
        let is_censored = self.numeric.iter().any(|&i| is_censored(row.cell(i)));
        let is_all_missing = row.cells().all(|cell| !is_text(cell));
        !row.is_comment(self.width)
            && (numbers > 0 && texts == 0
                || is_all_missing
                || is_censored && self.numeric.len() == 1
                || (numbers > 0 || row.fields.len() >= self.width)
                    && self.has_known_label(index)
                    && !self.reads_as_names(index))
    }

    /// How many different names a row could give the columns; none if it is too short for that.
    fn names_in(&self, index: usize) -> usize {
        let row = &self.rows[index];
        let names: BTreeSet<&str> = row.cells().filter(|cell| !cell.is_empty()).collect();
        let is_long_enough = row.fields.len() + 1 >= self.width
            && (row.width() > 1 || self.numeric.len() + self.textual.len() <= 1);
        let is_alone_on_line = self.rows.get(index + 1).is_none_or(|next| next.line > row.line);
        let are_units = names.iter().all(|name| name.starts_with(['(', '[', '<']));
        // A name may be a whole number, such as a dose, but not a measurement.
        let has_names = self.census(row).0 == 0
            || self.census(row).1 > 0
                && self
                    .numeric
                    .iter()
                    .filter_map(|&i| Cell::of(row.cell(i)).number())
                    .all(|number| number.whole().is_some());
        if has_names && is_long_enough && is_alone_on_line && !are_units && !self.is_data(index) {
            names.len()
        } else {
            0
        }
    }

    /// Whether a row that has numbers where numbers belong is headings, such as years or doses.
    fn is_numbered_header(&self, index: usize) -> Likelihood {
        if self.has_known_label(index) {
            return Likelihood::No;
        }
        numbered::is_header(&self.rows[index], &self.rows[index + 1..], &self.numeric)
    }

    /// Whether the first column counts the rows, so that `#` is its name.
    fn is_counter_column(&self) -> bool {
        self.rows.windows(2).any(|pair| pair[0].cell(0) == "1" && pair[1].cell(0) == "2")
    }

    /// NumPy writes its header as a comment.
    fn is_commented_header(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let names = row.fields.len() - usize::from(row.cell(0) == "#");
        row.cell(0).starts_with('#') && self.width > 1 && names == self.width
    }

    /// In a table of words, the first full row is the header, unless all its cells recur.
    fn locate_among_words(&self) -> (Option<usize>, usize) {
        let is_full = |row: &Row| {
            row.fields.len() == self.width
                && row.width() >= self.width.min(2)
                && !row.is_comment(self.width)
        };
        let Some(first) = self.rows.iter().position(is_full).filter(|_| self.rows.len() > 1) else {
            return (None, 0);
        };
        let recurs = |(i, cell)| self.rows[first + 1..].iter().any(|row| row.cell(i) == cell);
        let is_data = self.rows[first].cells().enumerate().all(recurs)
            && self.rows[first + 1..].iter().any(|row| row.fields != self.rows[first].fields);
        if is_data { (None, first) } else { (Some(first), first + 1) }
    }

    /// The header's place, if there is one, and the first data row's.
    fn locate(&self) -> (Option<usize>, usize) {
        let (mut header, mut most) = (None, 0);
        let mut start = None;
        for (i, row) in self.rows.iter().enumerate().take(MOST_TITLES) {
            let numbers_rows = row.cell(0) == "#"
                && row.fields.len() == self.width
                && header.is_none()
                && self.is_counter_column();
            if row.is_comment(self.width) && !numbers_rows || row.cell(0).starts_with("sep=") {
                continue;
            }
            let is_no_name = |cell| is_censored(cell) || cell == "%" || is_one_of(cell, UNITS);
            let is_under_header = header.is_some()
                && (self.census(row).0 > 0
                    || self.numeric.iter().any(|&i| is_no_name(row.cell(i))));
            let names = if is_under_header { 0 } else { self.names_in(i) };
            let follows_gap = i > 0 && row.line > self.rows[i - 1].line + 1;
            // Details above a table, such as `Rows,344`, can look like data until the header comes.
            let overrules = names > 1 && (follows_gap && names >= most || names > most);
            if names > 0 && (start.is_none() && (names >= most || follows_gap) || overrules) {
                (header, most, start) = (Some(i), names, None);
            } else if self.is_data(i) || self.census(row).0 > self.census(row).1 {
                start.get_or_insert(i);
                let may_be_title = i == 0 && row.width() < self.width.min(2)
                    || is_text(row.cell(0)) && !self.has_known_label(i);
                if self.is_data(i) && !may_be_title || i > 20 {
                    break;
                }
            }
        }
        match (header, start) {
            (Some(header), _) => (Some(header), header + 1),
            (None, Some(start)) if self.is_numbered_header(start) == Likelihood::Yes => {
                (Some(start), start + 1)
            }
            (None, Some(start)) if start > 0 && self.is_commented_header(start - 1) => {
                (Some(start - 1), start)
            }
            (None, start) => (None, start.unwrap_or(0)),
        }
    }
}

impl<'a> Header<'a> {
    /// `wanted` overrules the guess. If it is a line, the rows start there.
    pub fn find(rows: &[Row<'a>], wanted: Option<HeaderChoice>) -> Self {
        let sample = Sample::new(rows);
        let found =
            if sample.numeric.is_empty() { sample.locate_among_words() } else { sample.locate() };
        let (place, skip) = match (wanted, found) {
            (Some(HeaderChoice::Line(_)), _) if !rows.is_empty() => (Some(0), 1),
            (Some(HeaderChoice::Present(true)), (None, start)) if start < rows.len() => {
                (Some(start), start + 1)
            }
            (Some(HeaderChoice::Present(false)), (Some(place), _)) => (None, place),
            _ => found,
        };
        let body = &rows[skip..];
        let row = place.map(|i| rows[i].clone());
        let mut names: Vec<String> =
            row.iter().flat_map(Row::cells).take(MAX_COLUMNS + 1).map(unescaped).collect();
        if names.len() > sample.width && names[0] == "#" {
            names.remove(0);
        } else if let Some(first) = names.first_mut().filter(|first| first.starts_with("# ")) {
            first.drain(..2);
        }
        if row.is_none() {
            let is_data = |row: &&Row| !row.is_comment(sample.width) && census(row.cells()).0 > 0;
            let widest = body.iter().filter(is_data).map(|row| row.fields.len()).max();
            names.resize(widest.unwrap_or(1).min(MAX_COLUMNS + 1), String::new());
        } else if names.len() + 1 == sample.width && has_row_names(body, sample.width) {
            names.insert(0, String::new());
        }
        let is_in_doubt = wanted.is_none()
            && place.is_none()
            && skip < rows.len()
            && sample.is_numbered_header(skip) == Likelihood::Even;
        Self { names, row, skip, is_in_doubt }
    }
}

/// R writes no name above its row names, which are distinct, and are text or rising whole numbers.
fn has_row_names(body: &[Row], width: usize) -> bool {
    let names = || body.iter().map(|row| row.cell(0));
    let numbers: Option<Vec<u64>> = names().map(|name| name.parse().ok()).collect();
    body.iter().any(|row| row.width() == width)
        && names().collect::<BTreeSet<_>>().len() == body.len()
        && (names().all(is_text) || numbers.is_some_and(|numbers| numbers.is_sorted()))
}
