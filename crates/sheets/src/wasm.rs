//! The edge to JavaScript.

use crate::Sheet;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn convert(
    bytes: &[u8],
    name: Option<String>,
    keeps_hidden: bool,
    limit: usize,
) -> Result<Ts<Sheet>, JsError> {
    Ok(crate::convert(bytes, name.as_deref(), keeps_hidden, limit)?.into_ts()?)
}
