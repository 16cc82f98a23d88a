//! What the syntax stage finds out about an input, and where it sends the rows.

use super::list::List;
use super::row::Row;
use crate::read::error::ReadError;
use crate::read::label::make_distinct;
use crate::read::report::Reason;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    Text,
    /// A table that a program stored, written with tabs.
    Sheet,
    Json,
}

/// How the cells bear on a reading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likelihood {
    Yes,
    Even,
    No,
}

impl From<bool> for Likelihood {
    fn from(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }
}

/// A second reading of the text that is about as likely as the one taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// The first row of data may be headings.
    Header,
    /// The rows may be the groups, rather than the columns.
    ByRow,
}

/// What a known format says of its columns.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub value: Option<usize>,
    /// Names what was measured: the groups of one input, and the split of several.
    pub subject: Option<usize>,
    /// Columns that get no role unless they are asked for.
    pub ignored: Vec<usize>,
    /// For each column, the title that it shares with its replicates.
    pub titles: Vec<String>,
    /// The column in which a summary row has its name.
    pub summary: Option<usize>,
    /// What the format is, for a note.
    pub remark: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub origin: Origin,
    /// Distinct, and none is empty.
    pub names: Vec<String>,
    /// Whether the names come from the input.
    pub is_headed: bool,
    pub list: Option<List>,
    pub delimiter: Option<u8>,
    /// The unit that was taken off the numbers.
    pub unit: Option<&'static str>,
    pub hints: Hints,
    pub doubt: Option<Doubt>,
}

impl Layout {
    pub fn new(origin: Origin, mut names: Vec<String>, is_headed: bool) -> Self {
        for (i, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
            *name = placeholder(i);
        }
        make_distinct(names.iter_mut());
        Self { origin, names, is_headed, ..Self::default() }
    }

    /// Whether the input gives this column a name.
    pub fn is_named(&self, column: usize) -> bool {
        self.is_headed && self.names[column] != placeholder(column)
    }
}

/// Whether so many cells, beyond an empty column, are a note beside a table of so many rows.
pub fn is_side_note(cells: usize, rows: usize) -> bool {
    cells < 5 && 2 * cells < rows
}

pub fn placeholder(column: usize) -> String {
    format!("Column {}", column + 1)
}

/// Why a row is not data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skip {
    Title,
    Header,
    Comment,
    Misaligned,
    Summary,
}

impl Skip {
    /// None for a row that nobody would take for data.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::Misaligned => Some(Reason::Misaligned),
            Self::Summary => Some(Reason::Summary),
            _ => None,
        }
    }
}

/// Takes an input's rows, in order.
pub trait Sink {
    /// A row of data: cells, each with its column.
    fn row<'a>(
        &mut self,
        line: usize,
        cells: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<(), ReadError>;

    fn skip(&mut self, row: &Row, why: Skip);
}
