//! What may be true, and what is to be sampled from it.

use super::Obstacle;
use super::copula::Copula;
use super::marginal::Marginal;
use crate::data::Group;
use crate::effects::Design;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One possible truth.
#[derive(Serialize, Deserialize)]
pub struct Scenario {
    /// Two; or one, against a fixed value.
    pub marginals: Vec<Marginal>,
    pub copula: Copula,
}

/// How the values of a study hang together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StudyLayout {
    pub design: Design,
    /// Whether each unit is in both groups.
    pub shares_units: bool,
    pub values_per_unit: usize,
    pub unit_name: Option<String>,
}

pub struct Prospect {
    /// Equally probable.
    pub scenarios: Vec<Arc<Scenario>>,
    pub layout: StudyLayout,
    /// Whether no value can be negative. A single one would take away the ratio of a whole study.
    pub is_nonnegative: bool,
    /// The pilot's groups, with their units numbered from zero; without a pilot, empty groups.
    pub groups: Vec<Group>,
    /// Where the scenarios come from, as it ends the words "drawn from".
    pub origin: String,
    pub plausibility: Option<f64>,
    /// What is known to stand in the way before any study is simulated.
    pub obstacle: Option<Obstacle>,
}
