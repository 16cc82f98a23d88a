//! A comparison's stages, for `www/engine/compare.ts`. Jobs and plans travel between workers as bytes.

use super::convert::{parse_groups, parse_settings};
use crate::compare::result::Comparison;
use crate::compare::{Feed, Record, run};
use crate::estimator::job::Job;

use crate::settings::Settings;
use js_sys::{Date, Float32Array, Uint8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Fewer draws a chain than this are not worth showing.
const LEAST_SHOWN: usize = 10;

fn bytes(value: &impl Serialize) -> Result<Uint8Array, JsError> {
    Ok(Uint8Array::from(postcard::to_allocvec(value)?.as_slice()))
}

#[wasm_bindgen(js_name = defaultSettings, unchecked_return_type = "Required<Settings>")]
pub fn default_settings() -> Result<JsValue, JsError> {
    Ok(Settings::default().into_ts()?.into())
}

#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|error| JsError::new(&error.to_string()))
}

#[wasm_bindgen(js_name = runJob)]
pub fn run_job(job: &[u8]) -> Result<Uint8Array, JsError> {
    bytes(&postcard::from_bytes::<Job>(job)?.run())
}

/// Holds the data and the draws of one comparison.
#[wasm_bindgen]
pub struct Run {
    run: run::Run,
    record: Option<Record>,
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Group[]")] groups: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    ) -> Result<Run, JsError> {
        Ok(Self {
            run: run::Run::new(parse_groups(groups)?, parse_settings(&settings)?)?,
            record: None,
        })
    }

    pub fn sketch(&self) -> Result<Option<Ts<Comparison>>, JsError> {
        Ok(self.run.sketch().map(|sketch| sketch.into_ts()).transpose()?)
    }

    /// Takes the fits of the last jobs, if there were any, and gives the next jobs.
    pub fn jobs(&mut self, fits: Vec<Uint8Array>) -> Result<Vec<Uint8Array>, JsError> {
        if !fits.is_empty() {
            self.run.accept_fits(
                fits.iter()
                    .map(|fit| postcard::from_bytes(&fit.to_vec()))
                    .collect::<Result<_, _>>()?,
            );
        }
        self.run.jobs().iter().map(bytes).collect()
    }

    /// The plan for the chains.
    pub fn start(&mut self) -> Result<Uint8Array, JsError> {
        bytes(self.record.insert(self.run.start()?).plan())
    }

    pub fn chains(&self) -> usize {
        self.record.as_ref().map_or(0, |record| record.plan().chains)
    }

    pub fn accept(&mut self, chain: usize, chunk: &[f32]) {
        self.record.iter_mut().for_each(|record| record.accept(chain, chunk));
    }

    /// Ends the run, or gives the thinning with which the chains must go on.
    pub fn conclude(&mut self) -> Option<Vec<usize>> {
        self.record.as_mut()?.conclude()
    }

    /// The result so far, once every chain has given some draws.
    pub fn summary(&self) -> Result<Option<Ts<Comparison>>, JsError> {
        let record = self
            .record
            .as_ref()
            .filter(|record| record.draws() >= LEAST_SHOWN * record.plan().chains);
        Ok(record.map(|record| self.run.summary(record).into_ts()).transpose()?)
    }
}

#[wasm_bindgen]
pub struct Chain(Feed);

#[wasm_bindgen]
impl Chain {
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &[u8], index: usize) -> Result<Chain, JsError> {
        Ok(Self(Feed::new(postcard::from_bytes(plan)?, index)))
    }

    /// The draws of about the next `milliseconds`, or nothing once the chain is done.
    pub fn advance(&mut self, milliseconds: f64) -> Option<Float32Array> {
        let deadline = Date::now() + milliseconds;
        self.0.advance(&mut || Date::now() >= deadline).map(Float32Array::from)
    }

    pub fn extend(&mut self, thinning: Vec<usize>) {
        self.0.extend(thinning);
    }
}
