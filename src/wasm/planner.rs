//! Planning a sample size, for `www/engine/sample-size.ts`.

use super::convert::{parse_groups, parse_options, parse_settings};
use super::figure::chart::Chart;
use super::schedule::export_schedule;
use crate::planner::chart::ChanceChart;
use crate::planner::{self, Basis, SampleSize};
use crate::schedule::Dispatcher;
use js_sys::Array;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Planner {
    dispatcher: Dispatcher<planner::Planner>,
}

export_schedule!(Planner, PlannerExecutor, planner::Planner);

#[wasm_bindgen]
impl Planner {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Group[] | Assumptions")] basis: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Aim")] aim: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    ) -> Result<Planner, JsError> {
        let basis = match Array::is_array(&basis) {
            true => Basis::Pilot(parse_groups(basis)?),
            false => Basis::Assumed(parse_options(&basis, &Default::default())?),
        };
        let aim = parse_options(&aim, &Default::default())?;
        let planner = planner::Planner::new(basis, aim, &parse_settings(&settings)?)?;
        Ok(Self { dispatcher: Dispatcher::new(planner) })
    }

    /// Nothing if it would rest on no more than `known` studies.
    pub fn advice(&self, known: Option<usize>) -> Result<Option<Ts<SampleSize>>, JsError> {
        let planner = Some(&self.dispatcher.schedule).filter(|it| Some(it.studies()) > known);
        Ok(planner.map(|planner| planner.advice().into_ts()).transpose()?)
    }
}

/// Nothing before the first studies have come.
#[wasm_bindgen(js_name = chanceChart)]
pub fn chance_chart(advice: Ts<ChanceChart>) -> Result<Option<Chart>, JsError> {
    Ok(advice.to_rust()?.plot().map(Chart::from))
}
