//! Warnings are returned values.

use serde::{Deserialize, Serialize};

/// Something that was skipped, assumed or found odd.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Note<Code> {
    /// A stable name for programs, such as `"rounded"`.
    pub code: Code,
    pub message: String,
}

impl<Code> Note<Code> {
    pub fn new(code: impl Into<Code>, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }
}
