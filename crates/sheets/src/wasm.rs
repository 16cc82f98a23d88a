//! The edge to JavaScript.

use crate::Sheet;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn convert(bytes: &[u8], name: Option<String>, limit: usize) -> Result<Ts<Sheet>, JsError> {
    Ok(crate::convert(bytes, name.as_deref(), limit)?.into_ts()?)
}
