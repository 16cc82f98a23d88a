//! A named list of numbers: what the reader gives and a comparison takes.

use crate::floats::Floats;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Group {
    pub name: String,
    pub values: Floats,
}

impl Group {
    pub fn new(name: impl Into<String>, values: Vec<f64>) -> Self {
        Self { name: name.into(), values: Floats(values) }
    }
}
