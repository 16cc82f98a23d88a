//! Long vectors of numbers, which JavaScript sees as a `Float64Array`.

use std::ops::Deref;

/// A `Vec<f64>` that crosses the wasm edge in one copy (see `wasm::convert`).
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(not(target_arch = "wasm32"), derive(serde::Serialize, serde::Deserialize))]
pub struct Floats(pub Vec<f64>);

impl Deref for Floats {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl FromIterator<f64> for Floats {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}
