//! Charts and exports, for JavaScript.

pub mod chart;
#[cfg(feature = "lab")]
mod examples;

use crate::chart::{Subject, View, checks, density, difference, distance};
use crate::export::csv::{CsvKind, csv};
use crate::export::methods::methods;
use crate::export::table::{Table, TableKind, table};
use crate::number::chance;
use crate::result::{Comparison, PairResult, Verdict};
use crate::settings::Tolerance;
use chart::Chart;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A probability in percent, which never reads as a certainty.
#[wasm_bindgen(js_name = formatChance)]
pub fn format_chance(probability: f64) -> String {
    chance(probability)
}

/// The part of a pair's result that depends on the tolerance.
#[derive(Serialize, Tsify)]
pub struct Judgement {
    verdict: Verdict,
    probability: f64,
    mcse: f64,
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
        self.view = view.to_rust()?;
        Ok(())
    }

    /// Returns each pair's new judgement.
    #[wasm_bindgen(js_name = setTolerance)]
    pub fn set_tolerance(
        &mut self,
        tolerance: Ts<Tolerance>,
    ) -> Result<Vec<Ts<Judgement>>, JsError> {
        self.result.set_tolerance(tolerance.to_rust()?)?;
        let judgement = |&PairResult { verdict, probability, mcse, ref sentence, .. }| {
            Judgement { verdict, probability, mcse, sentence: sentence.clone() }.into_ts()
        };
        Ok(self.result.pairs.iter().map(judgement).collect::<Result<_, _>>()?)
    }

    /// About the same tolerance for the pair in focus, in the other units.
    #[wasm_bindgen(js_name = convertedTolerance)]
    pub fn converted_tolerance(&self) -> Result<Option<Ts<Tolerance>>, JsError> {
        let convert = |pair| distance::converted(self.result.tolerance(), pair).into_ts();
        Ok(self.subject().pair().map(convert).transpose()?)
    }

    #[wasm_bindgen(js_name = pairsShown)]
    pub fn pairs_shown(&self) -> Vec<usize> {
        self.subject().pairs().map(|(index, _)| index).collect()
    }

    pub fn densities(&self) -> Chart {
        density::plot(self.subject()).into()
    }

    pub fn distance(&self) -> Option<Chart> {
        distance::plot(self.subject()).map(Chart::from)
    }

    pub fn difference(&self) -> Option<Chart> {
        difference::densities(self.subject()).map(Chart::from)
    }

    pub fn quantiles(&self) -> Option<Chart> {
        difference::quantiles(self.subject()).map(Chart::from)
    }

    #[wasm_bindgen(js_name = checkTitles)]
    pub fn check_titles(&self) -> Vec<String> {
        checks::plots(self.subject()).into_iter().map(|plot| plot.title).collect()
    }

    pub fn check(&self, index: usize) -> Option<Chart> {
        checks::plots(self.subject()).into_iter().nth(index).map(Chart::from)
    }

    pub fn table(&self, kind: Ts<TableKind>) -> Result<Ts<Table>, JsError> {
        Ok(table(self.subject(), kind.to_rust()?).into_ts()?)
    }

    pub fn csv(&self, kind: Ts<CsvKind>) -> Result<String, JsError> {
        Ok(csv(&self.result, kind.to_rust()?))
    }

    pub fn methods(&self) -> String {
        methods(&self.result)
    }
}
