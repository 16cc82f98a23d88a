//! The classroom lab, for JavaScript.

use super::convert::in_plain_words;
use super::figure::chart::Chart;
use super::schedule::export_schedule;
use crate::lab::board::{Trial, report, trials};
use crate::lab::fit::method_name;
use crate::lab::report::{Card, Fact, Report};
use crate::lab::state::{Limit, State};
use crate::lab::truth::{Choice, choices};
use crate::schedule::{Batch, Dispatcher};
use crate::settings::Method;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What the lab's controls offer.
#[derive(Serialize, Tsify)]
pub struct Offer {
    defaults: State,
    limits: Vec<Limit>,
    populations: Vec<Choice>,
    methods: Vec<(Method, &'static str)>,
}

#[wasm_bindgen(js_name = labOffer)]
pub fn lab_offer() -> Result<Ts<Offer>, JsError> {
    use Method::{Auto, Dpm, Fourier, Kde, Series};
    let defaults = State::default();
    let limits = defaults.limits().map(|limit| limit.1).to_vec();
    let methods = [Fourier, Dpm, Kde, Series, Auto].map(|it| (it, method_name(it))).to_vec();
    Ok(Offer { defaults, limits, populations: choices(), methods }.into_ts()?)
}

#[wasm_bindgen(js_name = settleLab)]
pub fn settle_lab(state: Ts<State>) -> Result<Ts<State>, JsError> {
    let state = state.to_rust().map_err(|error| JsError::new(&in_plain_words(&error)))?;
    Ok(state.settled()?.into_ts()?)
}

/// A report without its charts.
#[derive(Serialize, Tsify)]
pub struct Outline {
    summary: Vec<String>,
    facts: Vec<Fact>,
    cards: Vec<Card>,
}

/// Collects the outcomes of an experiment's jobs.
#[wasm_bindgen]
pub struct LabBoard {
    state: State,
    dispatcher: Dispatcher<Batch<Trial>>,
    /// As last outlined.
    report: Report,
}

export_schedule!(LabBoard, LabExecutor, Batch<Trial>);

#[wasm_bindgen]
impl LabBoard {
    #[wasm_bindgen(constructor)]
    pub fn new(state: Ts<State>) -> Result<Self, JsError> {
        let state = state.to_rust()?.settled()?;
        Ok(Self { dispatcher: Dispatcher::new(trials(&state)), state, report: Report::default() })
    }

    #[wasm_bindgen(getter)]
    pub fn jobs(&self) -> usize {
        self.dispatcher.schedule.outputs().len()
    }

    #[wasm_bindgen(getter)]
    pub fn done(&self) -> usize {
        self.dispatcher.schedule.outputs().iter().flatten().count()
    }

    /// Reports on the outcomes so far.
    pub fn outline(&mut self) -> Result<Ts<Outline>, JsError> {
        self.report = report(&self.state, self.dispatcher.schedule.outputs())?;
        let Report { summary, facts, cards, .. } = &self.report;
        Ok(Outline { summary: summary.clone(), facts: facts.clone(), cards: cards.clone() }
            .into_ts()?)
    }

    pub fn chart(&self, card: usize, time: f64) -> Option<Chart> {
        self.report.cards.get(card).map(|card| card.plot(time).into())
    }

    pub fn csv(&self) -> String {
        self.report.csv.clone()
    }
}
