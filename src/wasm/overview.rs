//! An overview, for `www/engine/overview.ts`.

use super::convert::parse_settings;
use super::read::{Reader, parse};
use super::schedule::export_schedule;
use crate::overview::{self, Overview};
use crate::read::Outcomes;
use crate::schedule::Dispatcher;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Shares the table of the reader that made it, and holds the columns' answers.
#[wasm_bindgen]
pub struct OverviewRun {
    dispatcher: Dispatcher<overview::Run>,
}

export_schedule!(OverviewRun, OverviewExecutor, overview::Run);

#[wasm_bindgen]
impl Reader {
    pub fn overview(
        &self,
        outcomes: Ts<Outcomes>,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    ) -> Result<OverviewRun, JsError> {
        let run =
            overview::Run::new(self.0.share()?, parse(outcomes)?, parse_settings(&settings)?)?;
        Ok(OverviewRun { dispatcher: Dispatcher::new(run) })
    }
}

#[wasm_bindgen]
impl OverviewRun {
    /// The list so far.
    pub fn summary(&self) -> Result<Ts<Overview>, JsError> {
        Ok(self.dispatcher.schedule.summary().into_ts()?)
    }

    pub fn csv(&self) -> String {
        overview::csv(&self.dispatcher.schedule.summary())
    }
}
