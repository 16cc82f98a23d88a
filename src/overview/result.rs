//! What an overview returns.

use crate::chart::thumbnail::Thumbnail;
use crate::effects::Design;
use crate::interval::Interval;
use crate::read::SkipReason;
use crate::result::Verdict;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(target_arch = "wasm32", tsify(hashmap_as_object, missing_as_null))]
pub struct Overview {
    /// Those that are done, the most different first.
    pub columns: Vec<OverviewColumn>,
    pub skipped: Vec<OverviewSkipped>,
    /// The names of the groups.
    pub groups: Vec<String>,
    /// "5 of 50 columns differ".
    pub headline: String,
    /// What is compared with what, and how the rest of the columns came out.
    pub sentence: String,
    /// What the reader assumed of every column.
    pub notes: Vec<String>,
    /// How the list was made, for a report.
    pub methods: String,
    /// How many columns there will be.
    pub total: usize,
    /// False for the lists that `onUpdate` gets on the way.
    pub done: bool,
}

/// A column, or the rows that have one label of the split.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OverviewColumn {
    pub name: String,
    #[serde(flatten)]
    pub finding: Finding,
    /// What the reader assumed or left out in this column alone.
    pub notes: Vec<String>,
    /// The options of `read` that give its groups.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "TableOptions"))]
    pub options: Value,
}

/// The answer for one column. Among several groups, it is that of the most different pair.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub verdict: Verdict,
    /// That the tolerance holds.
    pub probability: f64,
    /// The group whose values are credibly higher, among this many columns.
    pub higher: Option<String>,
    pub headline: String,
    pub sentence: String,
    /// The effect in a few words, of the later group against the earlier or the control.
    pub change: String,
    /// The gap in multiples of the tolerance, by the measure that makes it the greatest.
    pub size: Option<Interval>,
    /// That measure's limit, such as "0.5 SD".
    pub tolerance: String,
    /// For one population, adjusted for the number of columns.
    pub p_value: f64,
    /// Absent if the values could not be compared.
    pub pair: Option<FindingPair>,
    /// Absent if no cell is missing.
    pub missing: Option<MissingShares>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct FindingPair {
    pub a: String,
    pub b: String,
    pub n: (usize, usize),
    pub design: Design,
    /// What `difference` and `ratio` are of, such as "mean".
    pub statistic: String,
    /// a − b.
    pub difference: Option<Interval>,
    /// a ÷ b.
    pub ratio: Option<Interval>,
    pub picture: Thumbnail,
}

/// The shares of missing cells in the two groups where they lie farthest apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MissingShares {
    pub groups: (String, String),
    pub shares: (f64, f64),
}

impl MissingShares {
    pub(super) fn of(&self, group: &str) -> Option<f64> {
        let both = [(&self.groups.0, self.shares.0), (&self.groups.1, self.shares.1)];
        both.into_iter().find(|it| it.0 == group).map(|it| it.1)
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OverviewSkipped {
    pub name: String,
    pub reason: SkipReason,
    pub explanation: String,
}
