//! Warnings are returned values.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Something that was skipped, assumed or found odd.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Note {
    /// A stable name for programs, such as `"rounded"`.
    pub code: String,
    pub message: String,
}

impl Note {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), message: message.into() }
    }
}
