//! The bytes in which tasks and outcomes travel between threads.

use serde::{Deserialize, Serialize};
use thiserror::Error;

#[derive(Clone, Debug, Error, PartialEq)]
#[error("A message between two workers is damaged: {0}.")]
pub struct MessageError(String);

impl MessageError {
    pub fn new(cause: impl std::fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

pub fn encode(message: &impl Serialize) -> Result<Vec<u8>, MessageError> {
    postcard::to_vec(message).map_err(MessageError::new)
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, MessageError> {
    postcard::from_bytes(bytes).map_err(MessageError::new)
}
