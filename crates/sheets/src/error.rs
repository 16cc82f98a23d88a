//! Why a file cannot be read.

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("Unpacked, the file is larger than the limit of {} MB.", .0 >> 20)]
    TooLarge(usize),
    #[error(
        "This is not a workbook that can be read: it may be damaged, protected by a password, or \
         another kind of file. Save the data as CSV or .xlsx."
    )]
    Unreadable,
    #[error("The sheet cannot be read: {0}.")]
    Damaged(String),
    #[error("The Stata file cannot be read: {0}.")]
    Stata(#[from] dta::stata::dta::dta_error::DtaError),
    #[error("There is no sheet “{name}”. The sheets are “{}”.", known.join("”, “"))]
    NoSheet { name: String, known: Vec<String> },
}

pub fn damaged(cause: impl ToString) -> SheetError {
    SheetError::Damaged(cause.to_string())
}
