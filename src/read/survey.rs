//! The first pass over a table: what each column holds.

use super::cell::{Cell, is_censored, is_text};
use super::decimal::Evidence;
use super::label::{is_absent, key};
use super::rows::Row;
use super::table::Table;
use super::words::is_one_of;
use std::collections::BTreeMap;

/// A column with more distinct cells than this is not offered as a filter.
const MAX_LEVELS: usize = 300;
/// Past this many cells of a column, only some are examined.
const FULLY_EXAMINED: usize = 2000;
const SUMMARIES: &str = "total totals grandtotal sum mean average avg median sd std stdev se sem \
    min max count n summe gesamt mittelwert moyenne";
const MAX_SUMMARY_ROWS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub filled: usize,
    pub last_line: usize,
    /// How often each cell occurs, until there are too many.
    levels: BTreeMap<String, usize>,
    absent_levels: usize,
    /// Counts among the cells examined.
    pub numbers: usize,
    pub texts: usize,
    pub dates: usize,
    pub censored: usize,
    /// The first text that has a digit, and so may have been meant as a number.
    pub near_miss: Option<String>,
    pub wholes: usize,
    /// Whole numbers that are one more than the number above them.
    pub steps: usize,
    /// Numbers that are no less than the number above them.
    pub rises: usize,
    pub has_spaced_number: bool,
    pub first: f64,
    pub least: f64,
    pub greatest: f64,
    previous: f64,
    pub evidence: Evidence,
}

impl Profile {
    fn add(&mut self, text: &str, line: usize, table: &Table) {
        self.filled += 1;
        self.last_line = line;
        if self.levels.len() <= MAX_LEVELS {
            match self.levels.get_mut(text) {
                Some(count) => *count += 1,
                None => {
                    self.levels.insert(text.to_owned(), 1);
                    self.absent_levels += usize::from(is_absent(text));
                }
            }
        }
        if self.filled > FULLY_EXAMINED && self.filled % 4096 >= 128 {
            return;
        }
        match table.read(text) {
            Cell::Number(number) => {
                let x = number.point.or(number.comma).unwrap_or_default();
                if self.numbers == 0 {
                    (self.first, self.least, self.greatest) = (x, x, x);
                }
                (self.least, self.greatest) = (self.least.min(x), self.greatest.max(x));
                self.steps += usize::from(self.numbers > 0 && x == self.previous + 1.0);
                self.rises += usize::from(self.numbers > 0 && x >= self.previous);
                self.previous = x;
                self.numbers += 1;
                self.has_spaced_number |= number.unit.is_none() && text.contains(' ');
                self.wholes += usize::from(x.fract() == 0.0);
                self.evidence.add(number, text, line);
            }
            Cell::Text => {
                self.texts += 1;
                self.censored += usize::from(is_censored(text));
                if self.near_miss.is_none() && text.contains(|c: char| c.is_ascii_digit()) {
                    self.near_miss = Some(text.to_owned());
                }
                self.dates += usize::from(is_date(text));
            }
            _ => {}
        }
    }

    /// The distinct cells, unless they are too many to list.
    pub fn levels(&self) -> Option<impl Iterator<Item = &String>> {
        (self.levels.len() <= MAX_LEVELS).then(|| self.levels.keys())
    }

    /// How often each label occurs, however it is spelled.
    fn labels(&self) -> BTreeMap<String, usize> {
        let mut labels = BTreeMap::new();
        for (level, count) in self.levels.iter().filter(|level| !is_absent(level.0)) {
            *labels.entry(key(level)).or_default() += count;
        }
        labels
    }

    /// How many different cells there are, or a lower bound if they are many.
    pub fn distinct(&self) -> usize {
        self.levels.len() - self.absent_levels
    }

    /// Whether cells recur, as labels do and names do not.
    pub fn repeats(&self) -> bool {
        let labels = self.labels();
        2 * labels.values().filter(|&&count| count > 1).sum::<usize>() >= labels.values().sum()
    }
}

/// Such as 2024-05-03, 3/5/24, 3 May 2024 or 14:05.
fn is_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let parts = || {
        text.split(['-', '/', '.', ':', ' ', ',', 'T', 'Z', '+']).filter(|part| !part.is_empty())
    };
    let digits = parts().filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).count();
    let has_month = parts().any(|part| part.get(..3).is_some_and(|start| is_one_of(start, MONTHS)));
    digits >= 3 || digits == 2 && (has_month || text.contains(':'))
}

pub struct Survey {
    pub columns: Vec<Profile>,
    pub rows: usize,
    /// The latest rows, if they are totals, means or footnotes. Those that end the table are not data.
    pub summaries: Vec<Row>,
    last_line: usize,
}

impl Survey {
    pub fn new(table: &Table) -> Self {
        let columns = vec![Profile::default(); table.header.names.len()];
        Self { columns, rows: 0, summaries: Vec::new(), last_line: 0 }
    }

    pub fn add(&mut self, row: &Row, table: &Table) {
        let first = row.cells().find(|cell| !cell.is_empty()).unwrap_or_default();
        // A word that recurs is a label.
        let recurs = || {
            self.columns[0].levels.contains_key(first)
                || self.summaries.iter().any(|other| other.cell(0) == first)
        };
        let is_summary = self.rows > 0
            && first.len() < 12
            && first.bytes().all(|byte| byte.is_ascii_alphabetic() || b" :.".contains(&byte))
            && !recurs()
            && is_one_of(&first.replace([' ', ':', '.'], ""), SUMMARIES);
        // A footnote such as “Source: lab 3, 2024” would otherwise give a value.
        let is_footnote = row.line > self.last_line + 1
            && row.width() > 1
            && self.columns[0].numbers > self.columns[0].texts
            && is_text(row.cell(0))
            && !is_censored(row.cell(0));
        if (is_summary || is_footnote) && self.summaries.len() < MAX_SUMMARY_ROWS {
            return self.summaries.push(row.clone());
        }
        for held in std::mem::take(&mut self.summaries) {
            self.profile(&held, table);
        }
        self.profile(row, table);
    }

    fn profile(&mut self, row: &Row, table: &Table) {
        (self.rows, self.last_line) = (self.rows + 1, row.line);
        if table.is_misaligned(row) {
            return;
        }
        for (column, text) in self.columns.iter_mut().zip(row.cells()) {
            if !text.is_empty() {
                column.add(text, row.line, table);
            }
        }
    }
}
