//! The reader, for JavaScript.

use crate::read::{self, MAX_FILE_BYTES, Origin, Reading, TableOptions};
use crate::settings::MAX_GROUPS;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = maxFileBytes)]
pub fn max_file_bytes() -> usize {
    MAX_FILE_BYTES
}

#[wasm_bindgen(js_name = maxComparedGroups)]
pub fn max_compared_groups() -> usize {
    MAX_GROUPS
}

#[wasm_bindgen]
pub struct Reader(read::Reader);

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new(files: Vec<String>, options: Ts<TableOptions>) -> Result<Self, JsError> {
        // Unlike serde-wasm-bindgen, serde_json sees options that are misspelled.
        let json =
            js_sys::JSON::stringify(&options.js_value()).map(String::from).unwrap_or_default();
        let options = serde_json::from_str(&json).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.split(" at line").next().unwrap_or_default();
            JsError::new(&format!("An option of read is not valid: {cause}."))
        })?;
        Ok(Self(read::Reader::new(files, options)))
    }

    pub fn open(&mut self, size: f64, is_sheet: bool) -> Result<(), JsError> {
        Ok(self.0.open(size as usize, if is_sheet { Origin::Sheet } else { Origin::Text })?)
    }

    pub fn push(&mut self, utf8: &[u8]) -> Result<(), JsError> {
        self.0.push(str::from_utf8(utf8)?);
        Ok(())
    }

    pub fn advance(&mut self) -> Result<f64, JsError> {
        Ok(self.0.advance()?)
    }

    pub fn finish(&mut self) -> Result<Ts<Reading>, JsError> {
        Ok(self.0.finish()?.into_ts()?)
    }
}
