//! A comparison's stages, for `www/engine/compare.ts`. Jobs and plans travel between workers as bytes.

use super::convert::{parse_groups, parse_settings};
use crate::compare::result::Comparison;
use crate::compare::{Feed, Record, run};
use crate::estimator::job::Job;
use crate::sampling::plan::Plan;
use crate::settings::Settings;
use js_sys::{Date, Float32Array, Uint8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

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

/// Holds the data and the draws of one comparison, and the chains that share its thread.
#[wasm_bindgen]
pub struct Run {
    run: run::Run,
    /// Both are there once it has started.
    record: Option<Record>,
    chains: Option<Chains>,
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Group[]")] groups: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    ) -> Result<Run, JsError> {
        let run = run::Run::new(parse_groups(groups)?, parse_settings(&settings)?)?;
        Ok(Self { run, record: None, chains: None })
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

    /// Returns the number of chains.
    pub fn start(&mut self) -> Result<usize, JsError> {
        let plan = self.run.start()?;
        self.record = Some(Record::new(plan.clone()));
        Ok(self.chains.insert(Chains::of(plan)).feeds.len())
    }

    /// For the chains on other threads.
    pub fn plan(&self) -> Result<Uint8Array, JsError> {
        bytes(&self.chains.as_ref().ok_or_else(|| JsError::new("The run has not started."))?.plan)
    }

    /// Advances a chain here, so that its draws need not travel. Returns false once it is done.
    pub fn advance(&mut self, chain: usize, milliseconds: f64) -> bool {
        let (Some(chains), Some(record)) = (&mut self.chains, &mut self.record) else {
            return false;
        };
        let Some(chunk) = chains.chunk(chain, milliseconds) else { return false };
        record.accept(chain, chunk);
        true
    }

    pub fn accept(&mut self, chain: usize, chunk: &[f32]) {
        self.record.iter_mut().for_each(|record| record.accept(chain, chunk));
    }

    /// Ends the run, or gives the thinning with which the chains on other threads must go on.
    pub fn conclude(&mut self) -> Option<Vec<usize>> {
        let thinning = self.record.as_mut()?.conclude()?;
        self.chains.as_mut()?.extend(thinning.clone());
        Some(thinning)
    }

    /// The result so far, once every chain has given some draws.
    pub fn summary(&self) -> Result<Option<Ts<Comparison>>, JsError> {
        let record = self.record.as_ref().filter(|record| record.is_worth_showing());
        Ok(record.map(|record| self.run.summary(record).into_ts()).transpose()?)
    }
}

/// Those chains of a run that one thread is asked to advance. They share one copy of the plan.
#[wasm_bindgen]
pub struct Chains {
    plan: Plan,
    feeds: Vec<Option<Feed>>,
}

impl Chains {
    fn of(plan: Plan) -> Self {
        Self { feeds: (0..plan.chains).map(|_| None).collect(), plan }
    }

    fn chunk(&mut self, chain: usize, milliseconds: f64) -> Option<&[f32]> {
        let deadline = Date::now() + milliseconds;
        let feed = self.feeds[chain].get_or_insert_with(|| Feed::new(self.plan.clone(), chain));
        feed.advance(&mut || Date::now() >= deadline)
    }
}

#[wasm_bindgen]
impl Chains {
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &[u8]) -> Result<Chains, JsError> {
        Ok(Self::of(postcard::from_bytes(plan)?))
    }

    /// A chain's draws of about the next `milliseconds`, or nothing once it is done.
    pub fn advance(&mut self, chain: usize, milliseconds: f64) -> Option<Float32Array> {
        self.chunk(chain, milliseconds).map(Float32Array::from)
    }

    pub fn extend(&mut self, thinning: Vec<usize>) {
        self.feeds.iter_mut().flatten().for_each(|feed| feed.extend(thinning.clone()));
    }
}
