//! A named list of numbers: what the reader gives and a comparison takes.

use crate::floats::Floats;
use serde::{Deserialize, Serialize};

/// `ids`, `counts` and `weights` have one entry for each of `values`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Group {
    pub name: String,
    pub values: Floats,
    /// The unit that each value belongs to. An id in two groups pairs them; an id repeated within
    /// a group nests its values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ids: Option<Floats>,
    /// What one unit is called, such as "patient".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id_name: Option<String>,
    /// How often each value occurred.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counts: Option<Floats>,
    /// Each value's survey weight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<Floats>,
    /// Whether the values are a series in time, in the order given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub serial: Option<bool>,
    /// The words that the values stand for, by ascending value. No is 0 and yes is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub levels: Option<Vec<Level>>,
    /// Whether the levels are categories without an order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nominal: Option<bool>,
    /// The values that are known only to lie beyond a limit. In `values` they stand at that limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub censored: Option<Vec<Censored>>,
    /// How many of the group's cells held no value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Level {
    pub value: f64,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Below,
    Above,
}

/// `count` values that lie on one side of `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Censored {
    pub limit: f64,
    pub side: Side,
    pub count: usize,
}

impl Group {
    pub fn new(name: impl Into<String>, values: Vec<f64>) -> Self {
        Self { name: name.into(), values: Floats(values), ..Self::default() }
    }

    /// How many values it has, with the counts written out.
    pub fn size(&self) -> usize {
        self.counts.as_ref().map_or(self.values.len(), |counts| counts.iter().sum::<f64>() as usize)
    }
}
