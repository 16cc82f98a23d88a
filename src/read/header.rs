//! Where a table starts, and what its columns are called.

use super::cell::{Cell, census, is_censored, is_text};
use super::label::make_distinct;
use super::options::MAX_COLUMNS;
use super::rows::Row;
use super::units::UNITS;
use super::words::is_one_of;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub names: Vec<String>,
    /// The row that holds the names, if there is one.
    pub row: Option<Row>,
    /// How many rows come before the data.
    pub skip: usize,
    /// Those of them that are not the header.
    pub titles: Vec<Row>,
}

/// The most common number of cells; of two as common, the greater.
pub fn usual_width(rows: &[Row]) -> usize {
    let widths: Vec<usize> = rows.iter().map(|row| row.fields.len()).collect();
    let times = |width| widths.iter().filter(|&&other| other == width).count();
    widths.iter().copied().max_by_key(|&width| (times(width), width)).unwrap_or(0)
}

/// The first rows, and which columns hold numbers in the later of them.
struct Sample<'a> {
    rows: &'a [Row],
    width: usize,
    numeric: Vec<usize>,
    textual: Vec<usize>,
}

impl<'a> Sample<'a> {
    fn new(rows: &'a [Row]) -> Self {
        let has_number = |row: &&Row| row.cells().any(|cell| Cell::of(cell).number().is_some());
        let mut data: Vec<Row> = rows.iter().filter(has_number).cloned().collect();
        let width = if data.is_empty() { usual_width(rows) } else { usual_width(&data) };
        data.retain(|row| !row.is_comment(width));
        let columns = data.iter().map(Row::width).max().unwrap_or(0).min(200);
        let (mut numeric, mut textual) = (Vec::new(), Vec::new());
        for i in 0..columns {
            let (numbers, texts) = census(data.iter().map(|row| row.cell(i)));
            if numbers > texts {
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

    fn is_data(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let (numbers, texts) = self.census(row);
        let is_censored = self.numeric.iter().any(|&i| is_censored(row.cell(i)));
        let is_all_missing = row.cells().all(|cell| !is_text(cell));
        !row.is_comment(self.width)
            && (numbers > 0 && texts == 0
                || is_all_missing
                || is_censored && self.numeric.len() == 1
                || (numbers > 0 || row.fields.len() >= self.width) && self.has_known_label(index))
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
                && row
                    .cells()
                    .filter_map(|cell| Cell::of(cell).number())
                    .all(|number| number.whole().is_some());
        if has_names && is_long_enough && is_alone_on_line && !are_units && !self.is_data(index) {
            names.len()
        } else {
            0
        }
    }

    /// Names such as years or doses: rising whole numbers above numbers of another kind.
    fn is_numbered_header(&self, index: usize) -> bool {
        let whole = |row: &Row, i| Cell::of(row.cell(i)).number().and_then(|number| number.whole());
        let names: Option<Vec<f64>> =
            self.numeric.iter().map(|&i| whole(&self.rows[index], i)).collect();
        let Some(names) = names.filter(|names| names.len() > 1 && names.is_sorted_by(|a, b| a < b))
        else {
            return false;
        };
        let is_year = |x: f64| (1900.0..2100.0).contains(&x);
        let are_years = names.iter().all(|&x| is_year(x));
        let below = &self.rows[index + 1..];
        let is_alike = |row: &Row, i| whole(row, i).is_some_and(|x| !are_years || is_year(x));
        below.len() >= 4
            && !self.has_known_label(index)
            && self
                .numeric
                .iter()
                .all(|&i| 5 * below.iter().filter(|row| is_alike(row, i)).count() <= below.len())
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

    /// The header's place, if there is one, and the first data row's.
    fn locate(&self) -> (Option<usize>, usize) {
        let (mut header, mut most) = (None, 0);
        let mut start = None;
        for (i, row) in self.rows.iter().enumerate().take(100) {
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
            (None, Some(start)) if self.is_numbered_header(start) => (Some(start), start + 1),
            (None, Some(start)) if start > 0 && self.is_commented_header(start - 1) => {
                (Some(start - 1), start)
            }
            (None, start) => (None, start.unwrap_or(0)),
        }
    }
}

impl Header {
    /// `wanted` overrules the guess of whether there is a header.
    pub fn find(rows: &[Row], wanted: Option<bool>) -> Self {
        let sample = Sample::new(rows);
        let found = if sample.numeric.is_empty() {
            // Without numbers there is nothing to read, but the message should name the columns.
            let first =
                rows.iter().position(|row| row.fields.len() == sample.width && rows.len() > 1);
            (first, first.map_or(0, |i| i + 1))
        } else {
            sample.locate()
        };
        let (place, skip) = match (wanted, found) {
            (Some(true), (None, start)) if start < rows.len() => (Some(start), start + 1),
            (Some(false), (Some(place), _)) => (None, place),
            _ => found,
        };
        let body = &rows[skip..];
        let row = place.map(|i| rows[i].clone());
        let mut names: Vec<String> =
            row.iter().flat_map(Row::cells).take(MAX_COLUMNS + 1).map(str::to_owned).collect();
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
        let titles = (0..skip).filter(|&i| Some(i) != place).map(|i| rows[i].clone()).collect();
        Self { names: completed(names), row, skip, titles }
    }

    /// A header that needs no guess, in the first row or in none.
    pub fn given(names: &[&str], row: Option<&Row>) -> Self {
        let names = completed(names.iter().map(|&name| name.to_owned()).collect());
        Self { names, row: row.cloned(), skip: usize::from(row.is_some()), titles: Vec::new() }
    }

    pub fn is_unnamed(&self, column: usize) -> bool {
        self.names[column] == placeholder(column)
    }
}

fn completed(mut names: Vec<String>) -> Vec<String> {
    for (i, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
        *name = placeholder(i);
    }
    make_distinct(names.iter_mut());
    names
}

pub fn placeholder(column: usize) -> String {
    format!("Column {}", column + 1)
}

/// R writes no name above its row names, which are distinct, and are text or rising whole numbers.
fn has_row_names(body: &[Row], width: usize) -> bool {
    let names = || body.iter().map(|row| row.cell(0));
    let numbers: Option<Vec<u64>> = names().map(|name| name.parse().ok()).collect();
    body.iter().any(|row| row.width() == width)
        && names().collect::<BTreeSet<_>>().len() == body.len()
        && (names().all(is_text) || numbers.is_some_and(|numbers| numbers.is_sorted()))
}
