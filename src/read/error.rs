//! Why an input cannot be read.

use super::options::{MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_LABELS};
use crate::settings::MAX_VALUES;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("There is nothing to read: the input is empty.")]
    Empty,
    #[error("This is not a text file or a workbook. Save the data as CSV or .xlsx.")]
    Binary,
    #[error(
        "This is an SPSS file. In SPSS or PSPP, export it as CSV or .xlsx with the value labels \
         saved in place of the codes, and list its missing codes in `missing`."
    )]
    Spss,
    #[error("This is an HTML or XML document, not a table. Save the data as CSV or .xlsx.")]
    Markup,
    #[error("The input is larger than the limit of {} MB.", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("There are more values than the limit of {} million.", MAX_VALUES / 1_000_000)]
    TooManyValues,
    #[error("The table has more than {} million cells.", MAX_CELLS / 1_000_000)]
    TooManyCells,
    #[error("The table has more than {MAX_COLUMNS} columns.")]
    TooManyColumns,
    #[error(
        "The group column has more than {MAX_LABELS} labels. Choose another, or name the groups."
    )]
    TooManyLabels,
    #[error("A quotation mark on line {0} is never closed.")]
    OpenQuote(usize),
    #[error("This print-out is cut short: it shows only {0}. Save the data to a file instead.")]
    CutShort(String),
    #[error("This output of {0} has no times of single runs.")]
    NoRuns(&'static str),
    #[error("There is no row on line {0} to take the headings from.")]
    NoLine(usize),
    #[error("The JSON cannot be read: {0}.")]
    Json(String),
    #[error("There is no column {name}. The columns are {known}.")]
    NoColumn { name: String, known: String },
    #[error("There is no group {name}. The groups are {known}.")]
    NoGroup { name: String, known: String },
    #[error("Choose one value column with a group column, or several value columns without one.")]
    ValuesAndGroup,
    #[error("Several columns of counts need either one value column or one group column.")]
    Counts,
}
