//! The classroom lab, for JavaScript.

use super::convert::in_plain_words;
use super::figure::chart::Chart;
use super::schedule::export_schedule;
use crate::lab::board::Board;
use crate::lab::fit::method_name;
use crate::lab::report::{Card, Fact, Report};
use crate::lab::state::{Limit, State};
use crate::lab::truth::{Choice, choices};
use crate::schedule::Dispatcher;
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
    dispatcher: Dispatcher<Board>,
    /// As last outlined.
    report: Report,
}

export_schedule!(LabBoard, LabExecutor, Board);

#[wasm_bindgen]
impl LabBoard {
    #[wasm_bindgen(constructor)]
    pub fn new(state: Ts<State>) -> Result<Self, JsError> {
        let state = state.to_rust()?.settled()?;
        Ok(Self { dispatcher: Dispatcher::new(Board::new(state)), report: Report::default() })
    }

    /// Comes before `begin`, if an earlier run was stopped.
    pub fn resume(&mut self) {
        self.dispatcher.schedule.resume();
    }

    #[wasm_bindgen(getter)]
    pub fn jobs(&self) -> usize {
        self.dispatcher.schedule.jobs()
    }

    #[wasm_bindgen(getter)]
    pub fn done(&self) -> usize {
        self.dispatcher.schedule.done()
    }

    /// Reports on the outcomes so far.
    pub fn outline(&mut self) -> Result<Ts<Outline>, JsError> {
        self.report = self.dispatcher.schedule.report()?;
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
