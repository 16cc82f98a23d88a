//! A comparison and its settings, for `www/engine/compare.ts`.

use super::convert::{parse_groups, parse_settings};
use super::schedule::export_schedule;
use crate::compare;
use crate::result::Comparison;
use crate::schedule::Dispatcher;
use crate::settings::Settings;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Throws if `compare` would refuse these settings.
#[wasm_bindgen(js_name = checkSettings)]
pub fn check_settings(
    #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
) -> Result<(), JsError> {
    Ok(parse_settings(&settings)?.validate()?)
}

#[wasm_bindgen(js_name = defaultSettings, unchecked_return_type = "Required<Settings>")]
pub fn default_settings() -> Result<JsValue, JsError> {
    Ok(Settings::default().into_ts()?.into())
}

#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|error| JsError::new(&error.to_string()))
}

/// Holds the data and the draws of one comparison.
#[wasm_bindgen]
pub struct Run {
    dispatcher: Dispatcher<compare::Run>,
}

export_schedule!(Run, RunExecutor, compare::Run);

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Group[]")] groups: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    ) -> Result<Run, JsError> {
        let run = compare::Run::new(parse_groups(groups)?, parse_settings(&settings)?)?;
        Ok(Self { dispatcher: Dispatcher::new(run) })
    }

    pub fn sketch(&self) -> Result<Option<Ts<Comparison>>, JsError> {
        Ok(self.dispatcher.schedule.sketch()?.map(|sketch| sketch.into_ts()).transpose()?)
    }

    /// The result so far, once every chain has given some draws.
    pub fn summary(&self) -> Result<Option<Ts<Comparison>>, JsError> {
        Ok(self.dispatcher.schedule.summary().map(|result| result.into_ts()).transpose()?)
    }
}
