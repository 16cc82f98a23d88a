//! The classroom lab, for JavaScript.

use super::figure::chart::Chart;
use crate::lab::fit::method_name;
use crate::lab::report::{Card, Fact, Report};
use crate::lab::state::{Limit, State};
use crate::lab::truth::{Choice, choices};
use crate::lab::{Board, board};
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
    Ok(state.to_rust()?.settled()?.into_ts()?)
}

#[wasm_bindgen(js_name = runLabJob)]
pub fn run_lab_job(state: Ts<State>, job: usize) -> Result<Vec<u8>, JsError> {
    Ok(board(state.to_rust()?)?.run(job)?)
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
    board: Box<dyn Board>,
    /// As last outlined.
    report: Report,
}

#[wasm_bindgen]
impl LabBoard {
    #[wasm_bindgen(constructor)]
    pub fn new(state: Ts<State>) -> Result<Self, JsError> {
        Ok(Self { board: board(state.to_rust()?)?, report: Report::default() })
    }

    #[wasm_bindgen(getter)]
    pub fn jobs(&self) -> usize {
        self.board.jobs()
    }

    pub fn accept(&mut self, job: usize, outcome: &[u8]) -> Result<(), JsError> {
        Ok(self.board.accept(job, outcome)?)
    }

    /// Reports on the outcomes so far.
    pub fn outline(&mut self) -> Result<Ts<Outline>, JsError> {
        self.report = self.board.report();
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
