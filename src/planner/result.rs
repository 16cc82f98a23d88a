//! What a plan returns.

use super::Goal;
use crate::effects::Design;
use crate::floats::Floats;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SampleSize {
    /// Values, pairs or units in each group; with `more`, those to be added. `null` if none will do.
    #[cfg_attr(target_arch = "wasm32", serde(serialize_with = "or_null"))]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number | null"))]
    pub n: Option<usize>,
    /// Where 90% of such simulations would put `n`.
    pub interval: Option<(usize, usize)>,
    /// Of the goal at `n`; without one, at the greatest size that was tried.
    pub chance: f64,
    /// Why there is no `n`.
    pub obstacle: Option<Obstacle>,
    pub goal: Goal,
    pub power: f64,
    pub more: bool,
    /// With a pilot and one verdict as the goal: the probability that this verdict is the true one.
    /// The chances are those given that it is.
    pub plausibility: Option<f64>,
    pub design: Design,
    pub values_per_unit: usize,
    pub curve: ChanceCurve,
    /// How many were simulated.
    pub studies: usize,
    /// From 0 to 1.
    pub progress: f64,
    /// False for the estimates that `onUpdate` gets on the way.
    pub done: bool,
    pub headline: String,
    pub sentence: String,
    /// The plan and its method, to paste into a protocol.
    pub protocol: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// The difference lies at or very near the tolerance.
    AtTolerance,
    /// The other verdict is the true one, or neither group is higher; or very probably so.
    OtherVerdict,
    /// It would take more than can be simulated.
    TooMany,
    /// The tolerance is on a ratio or a statistic that these data do not have.
    NoRatio,
}

/// The chance of each ending against the size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChanceCurve {
    /// Ascending.
    pub n: Floats,
    /// These two are empty where the goal is `higher`, and that is empty elsewhere.
    pub similar: Floats,
    pub different: Floats,
    pub higher: Floats,
    /// The 90% band of the goal's chance, from the error of the simulation.
    pub lower: Floats,
    pub upper: Floats,
    /// What `n` counts.
    pub label: String,
}

/// JavaScript gets `null`, and not `undefined`.
#[cfg(target_arch = "wasm32")]
fn or_null<S: serde::Serializer>(n: &Option<usize>, serializer: S) -> Result<S::Ok, S::Error> {
    let value = n.map_or(wasm_bindgen::JsValue::NULL, Into::into);
    serde_wasm_bindgen::preserve::serialize(&value, serializer)
}
