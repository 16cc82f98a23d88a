//! The reader, for JavaScript.

use crate::read::{
    self, InputFacts, Labels, MAX_FILE_BYTES, Outcomes, Reading, Rows, TableOptions,
};
use crate::settings::MAX_GROUPS;
use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../engine/decode.js")]
extern "C" {
    #[wasm_bindgen(js_name = toUtf8)]
    fn to_utf8(content: &JsValue, encoding: &str) -> Uint8Array;
}

#[wasm_bindgen(js_name = maxFileBytes)]
pub fn max_file_bytes() -> usize {
    MAX_FILE_BYTES
}

#[wasm_bindgen(js_name = maxComparedGroups)]
pub fn max_compared_groups() -> usize {
    MAX_GROUPS
}

/// Whether a paste has columns or several groups, unlike the one list that a box takes.
#[wasm_bindgen(js_name = isTable)]
pub fn is_table(text: &str) -> bool {
    read::is_table(text)
}

/// One typed number, with either decimal mark.
#[wasm_bindgen(js_name = parseNumber)]
pub fn parse_number(text: &str) -> Option<f64> {
    read::parse_number(text)
}

/// Why samples in these units cannot be compared, if they cannot.
#[wasm_bindgen(js_name = unitClash)]
pub fn unit_clash(units: Vec<String>) -> Option<String> {
    read::unit_clash(&units)
}

/// Unlike serde-wasm-bindgen, serde_json sees options that are misspelled.
pub(super) fn parse<T: DeserializeOwned + Tsify>(value: Ts<T>) -> Result<T, JsError> {
    let json = js_sys::JSON::stringify(&value.js_value()).map(String::from).unwrap_or_default();
    serde_json::from_str(&json).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line").next().unwrap_or_default();
        JsError::new(&format!("An option of read is not valid: {cause}."))
    })
}

/// ASCII is the same in every encoding that is read, and needs no decoding.
fn utf8(content: &JsValue) -> Vec<u8> {
    match content.dyn_ref().map(Uint8Array::to_vec) {
        Some(bytes) if bytes.is_ascii() => bytes,
        Some(bytes) if str::from_utf8(&bytes).is_err() => to_utf8(content, "windows-1252").to_vec(),
        _ => to_utf8(content, "utf-8").to_vec(),
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Reader(pub(super) read::Reader);

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Refuses options that are not valid.
    pub fn check(&self, options: Ts<TableOptions>) -> Result<(), JsError> {
        parse(options).map(drop)
    }

    /// Refuses a file that is too large, before any of it is loaded.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(&self, bytes: f64) -> Result<(), JsError> {
        Ok(read::Reader::check_size(bytes as usize)?)
    }

    pub fn open(
        &mut self,
        key: u32,
        #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] content: JsValue,
        input: Ts<InputFacts>,
        options: Ts<TableOptions>,
    ) -> Result<(), JsError> {
        Ok(self.0.open(key, utf8(&content), parse(input)?, &parse(options)?)?)
    }

    pub fn advance(&mut self) -> Result<f64, JsError> {
        Ok(self.0.advance()?)
    }

    pub fn keep(&mut self, keys: &[u32]) {
        self.0.keep(keys);
    }

    pub fn read(
        &mut self,
        keys: &[u32],
        options: Ts<TableOptions>,
    ) -> Result<Ts<Reading>, JsError> {
        Ok(self.0.read(keys, &parse(options)?)?.into_ts()?)
    }

    pub fn rows(&self, input: usize, start: usize, count: usize) -> Result<Ts<Rows>, JsError> {
        Ok(self.0.rows(input, start, count)?.into_ts()?)
    }

    pub fn labels(&self, column: &str, search: &str, limit: usize) -> Result<Ts<Labels>, JsError> {
        Ok(self.0.labels(column, search, limit)?.into_ts()?)
    }

    pub fn outcomes(&self) -> Result<Ts<Outcomes>, JsError> {
        Ok(self.0.outcomes()?.into_ts()?)
    }
}
