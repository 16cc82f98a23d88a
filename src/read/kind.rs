//! What a column is for: a measurement, a label, an ID or a date.

use super::report::ColumnKind;
use super::survey::{Profile, Survey};
use super::table::Table;
use super::words::is_one_of;
use crate::settings::MAX_GROUPS;

const ID_WORDS: &str = "id ids uuid idx rowid rownames unnamed # zip zipcode postcode phone";
/// These also name samples and quantities, so the numbers must be in order too.
const COUNTER_WORDS: &str = "index row no nr obs subject participant patient case record \
    respondent replicate rep trial";
const DATE_WORDS: &str = "date datetime timestamp year yr month jahr datum ano año année fecha";
const CLOCK_WORDS: &str = "time t day week hour frame";

/// The words of a name such as `subject_id` or `SubjectID`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() || c == '#' { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether a name ends in one of the words: `patient_id` is an ID, but `patient_age` is not.
pub fn is_called(name: &str, list: &str) -> bool {
    let words = words(name);
    let is_rate = words.iter().any(|word| word == "per");
    let mut words = words.iter().rev().skip_while(|word| is_one_of(word, "number num code name"));
    !is_rate && words.next().is_some_and(|word| is_one_of(word, list))
}

impl Profile {
    fn is_whole(&self) -> bool {
        self.wholes == self.numbers
    }

    fn is_within(&self, least: f64, greatest: f64) -> bool {
        self.least >= least && self.greatest <= greatest
    }

    /// Whether `count` is at least so many tenths of the moves from one number to the next.
    fn is_mostly(&self, count: usize, tenths: usize) -> bool {
        self.numbers > 1 && 10 * count >= tenths * (self.numbers - 1)
    }

    /// A few stray words, or any number of cells like `<0.5`, do not make a column text.
    fn is_text(&self) -> bool {
        let words = self.texts - self.censored;
        self.numbers == 0
            || self.numbers < words && (self.distinct() <= MAX_GROUPS || 4 * self.numbers < words)
    }
}

fn is_date(name: &str, index: usize, column: &Profile) -> bool {
    let is_calendar = column.is_within(1800.0, 2200.0)
        || column.is_within(190_001.0, 210_012.0)
        || column.is_whole() && column.is_within(1.0, 12.0);
    let is_serial = column.least > 20_000.0 && !is_called(name, "year yr month");
    let is_compact = column.is_whole()
        && column.is_within(19_500_101.0, 20_501_231.0)
        && column.greatest - column.least < 200_000.0;
    let is_clock = index == 0
        && is_called(name, CLOCK_WORDS)
        && column.numbers >= 8
        && column.is_mostly(column.rises, 10);
    is_called(name, DATE_WORDS) && (is_calendar || is_serial) || is_compact || is_clock
}

/// The kind that a column's name and cells show, short of being a bare row number.
fn kind(table: &Table, index: usize, column: &Profile) -> ColumnKind {
    let name = &table.header.names[index];
    let is_id = is_called(name, ID_WORDS) || words(name).first().is_some_and(|word| word == "id");
    let may_count = is_called(name, COUNTER_WORDS);
    let is_ordered =
        column.is_mostly(column.steps, 6) || column.is_mostly(column.rises, 9) && index == 0;
    let is_numbered =
        words(name).last().is_some_and(|word| is_one_of(word, "number num code no nr"))
            && words(name).len() > 1;
    let is_row_name = index == 0 && table.header.row.is_some() && table.header.is_unnamed(0);
    if column.numbers + column.texts == 0 {
        ColumnKind::Empty
    } else if column.is_text() && 2 * column.dates > column.texts {
        ColumnKind::Date
    } else if column.is_text() {
        if is_id { ColumnKind::Id } else { ColumnKind::Text }
    } else if table.header.names.len() == 1 {
        ColumnKind::Number
    } else if is_date(name, index, column) {
        ColumnKind::Date
    } else if column.is_whole()
        && (is_id || is_row_name || may_count && (is_ordered || is_numbered))
    {
        ColumnKind::Id
    } else {
        ColumnKind::Number
    }
}

pub fn kinds(table: &Table, survey: &Survey) -> Vec<ColumnKind> {
    let columns = &survey.columns;
    let mut kinds: Vec<_> =
        columns.iter().enumerate().map(|(i, column)| kind(table, i, column)).collect();
    let numeric: Vec<usize> =
        (0..kinds.len()).filter(|&i| kinds[i] == ColumnKind::Number).collect();
    let counts_up = |i: usize| columns[i].is_whole() && columns[i].is_mostly(columns[i].steps, 9);
    // A column that counts up numbers the rows, if another is measured. A short one may do so by chance.
    if numeric.iter().any(|&i| !counts_up(i)) {
        let has_fractions = numeric.iter().any(|&i| !columns[i].is_whole());
        let enough = if table.header.row.is_none() && has_fractions { 3 } else { 8 };
        for i in numeric {
            let is_leading = i == 0 && columns[i].first <= 1.0;
            if counts_up(i) && columns[i].numbers >= if is_leading { enough } else { 20 } {
                kinds[i] = ColumnKind::Id;
            }
        }
    }
    kinds
}
