//! Charts and exports, for JavaScript.

pub mod chart;
#[cfg(feature = "lab")]
mod examples;
mod outline;

use crate::chart::thumbnail::{self, Thumbnail};
use crate::chart::{ChartKind, Subject, View, checks, conversion, tolerance};
use crate::export::csv::{CsvKind, csv};
use crate::export::methods::methods;
use crate::export::table::{TableKind, TextTable, table};
use crate::number::chance;
use crate::result::{Comparison, Criterion, Gauge, PairResult, Reason, Verdict};
use crate::settings::Tolerance;
use crate::words::limits::limits;
use crate::words::terms::unit_of;
use crate::words::verdict::describe_in;
use chart::Chart;
use outline::{LimitKey, Outline, outline};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A probability in percent, which never reads as a certainty.
#[wasm_bindgen(js_name = formatChance)]
pub fn format_chance(probability: f64) -> String {
    chance(probability)
}

/// The part of a pair's result that depends on the tolerance, or on the unit in the label.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    verdict: Verdict,
    probability: f64,
    mcse: f64,
    reason: Reason,
    criteria: Vec<Criterion>,
    decided_by: Gauge,
    headline: String,
    sentence: String,
}

/// A result, held for drawing. The charts of a pair are missing if there is none.
#[wasm_bindgen]
pub struct Figure {
    result: Comparison,
    view: View,
}

impl Figure {
    fn subject(&self) -> Subject<'_> {
        Subject { result: &self.result, view: &self.view }
    }
}

#[wasm_bindgen]
impl Figure {
    #[wasm_bindgen(constructor)]
    pub fn new(result: Ts<Comparison>) -> Result<Self, JsError> {
        Ok(Self { result: result.to_rust()?, view: View::default() })
    }

    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, view: Ts<View>) -> Result<(), JsError> {
        let before = std::mem::replace(&mut self.view, view.to_rust()?);
        if before.label != self.view.label {
            describe_in(&mut self.result, unit_of(&self.view.label));
        }
        Ok(())
    }

    /// Without a tolerance, judges by the default. Returns the tolerance that now holds.
    #[wasm_bindgen(js_name = setTolerance)]
    pub fn set_tolerance(
        &mut self,
        tolerance: Option<Ts<Tolerance>>,
    ) -> Result<Ts<Tolerance>, JsError> {
        self.result.set_tolerance(tolerance.map(|it| it.to_rust()).transpose()?)?;
        describe_in(&mut self.result, unit_of(&self.view.label));
        Ok(self.result.tolerance().into_ts()?)
    }

    /// One for each pair.
    pub fn judgements(&self) -> Result<Vec<Ts<Judgement>>, JsError> {
        let judgement = |pair: &PairResult| {
            let PairResult { verdict, probability, mcse, reason, decided_by, .. } = *pair;
            let (headline, sentence) = (pair.headline.clone(), pair.sentence.clone());
            let criteria = pair.criteria.clone();
            Judgement {
                verdict,
                probability,
                mcse,
                reason,
                criteria,
                decided_by,
                headline,
                sentence,
            }
            .into_ts()
        };
        Ok(self.result.pairs.iter().map(judgement).collect::<Result<_, _>>()?)
    }

    /// About the same tolerance for the pair in focus, with a limit of another kind; by default in SD.
    #[wasm_bindgen(js_name = convertedTolerance)]
    pub fn converted_tolerance(
        &self,
        key: Option<Ts<LimitKey>>,
    ) -> Result<Option<Ts<Tolerance>>, JsError> {
        let gauge = key.map(|key| key.to_rust()).transpose()?.map_or(Gauge::Shift, Gauge::from);
        let convert = |contrast| conversion::converted(contrast, gauge).into_ts();
        Ok(self.subject().contrast().map(convert).transpose()?)
    }

    #[wasm_bindgen(js_name = pairsShown)]
    pub fn pairs_shown(&self) -> Vec<usize> {
        self.subject().pairs().map(|(index, _)| index).collect()
    }

    pub fn outline(&self) -> Result<Ts<Outline>, JsError> {
        Ok(outline(self.subject()).into_ts()?)
    }

    pub fn chart(&self, kind: Ts<ChartKind>) -> Result<Option<Chart>, JsError> {
        Ok(kind.to_rust()?.plot(self.subject()).map(Chart::from))
    }

    /// The curve of the outline's limit at `index`.
    #[wasm_bindgen(js_name = toleranceChart)]
    pub fn tolerance_chart(&self, index: usize) -> Option<Chart> {
        let limit = *limits(self.subject().contrast()?).get(index)?;
        tolerance::plot(self.subject(), limit).map(Chart::from)
    }

    #[wasm_bindgen(js_name = checkTitles)]
    pub fn check_titles(&self) -> Vec<String> {
        checks::plots(self.subject()).into_iter().map(|plot| plot.title).collect()
    }

    pub fn check(&self, index: usize) -> Option<Chart> {
        checks::plots(self.subject()).into_iter().nth(index).map(Chart::from)
    }

    pub fn table(&self, kind: Ts<TableKind>) -> Result<Ts<TextTable>, JsError> {
        Ok(table(self.subject(), kind.to_rust()?).into_ts()?)
    }

    pub fn csv(&self, kind: Ts<CsvKind>) -> Result<String, JsError> {
        Ok(csv(self.subject(), kind.to_rust()?))
    }

    /// Of every sample.
    pub fn thumbnail(&self) -> Result<Ts<Thumbnail>, JsError> {
        let subject = self.subject();
        Ok(thumbnail::of(subject, &Vec::from_iter(subject.samples())).into_ts()?)
    }

    pub fn methods(&self) -> String {
        methods(self.subject())
    }
}
