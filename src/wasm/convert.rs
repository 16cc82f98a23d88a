//! Conversions that serde-wasm-bindgen does not make by itself.

use crate::floats::Floats;
use js_sys::Float64Array;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const FLOATS: &str = "export type Floats = Float64Array;";

impl Serialize for Floats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&Float64Array::from(&self[..]), serializer)
    }
}

impl<'de> Deserialize<'de> for Floats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value: JsValue = serde_wasm_bindgen::preserve::deserialize(deserializer)?;
        Ok(Self(value.dyn_into().unwrap_or_else(|list| Float64Array::new(&list)).to_vec()))
    }
}
